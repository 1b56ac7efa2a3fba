def minutes(grid):
    cells = {(r, c): value for r, row in enumerate(grid) for c, value in enumerate(row)}
    for minute in range(len(cells) + 1):
        fresh = [cell for cell in cells if cells[cell] == 1]
        if not fresh:
            return minute
        before = dict(cells)
        for r, c in fresh:
            if 2 in map(before.get, [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]):
                cells[r, c] = 2
    return -1
