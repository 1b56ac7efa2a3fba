from functools import cache


def longest(grid):
    m, n = len(grid), len(grid[0])

    @cache
    def rise(r, c):
        best = 0
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < m and 0 <= x < n and grid[y][x] > grid[r][c]:
                best = max(best, rise(y, x))
        return best + 1

    return max(rise(r, c) for r in range(m) for c in range(n))
