def longest(grid):
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    length = {}
    for r, c in sorted(cells, key=cells.get):
        near = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
        lower = [length[at] for at in near if at in cells and cells[at] < cells[r, c]]
        length[r, c] = 1 + max(lower, default=0)
    return max(length.values())
