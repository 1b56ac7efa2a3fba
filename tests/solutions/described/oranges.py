def minutes(grid):
    cells = [(r, c, value) for r, row in enumerate(grid) for c, value in enumerate(row)]
    fresh = {(r, c) for r, c, value in cells if value == 1}
    front = {(r, c) for r, c, value in cells if value == 2}
    elapsed = 0
    while fresh and front:
        near = set()
        for r, c in front:
            near.update([(r - 1, c), (r + 1, c), (r, c + 1), (r, c - 1)])
        front = near & fresh
        fresh -= front
        elapsed += 1
    return -1 if fresh else elapsed
