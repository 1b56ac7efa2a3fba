def largest(grid):
    land = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell}
    best = 0
    while land:
        island = [land.pop()]
        for r, c in island:
            near = {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & land
            land -= near
            island += near
        best = max(best, len(island))
    return best
