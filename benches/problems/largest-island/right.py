def largest(grid):
    m, n = len(grid), len(grid[0])

    def sink(r, c):
        if not (0 <= r < m and 0 <= c < n and grid[r][c]):
            return 0
        grid[r][c] = 0
        return 1 + sink(r + 1, c) + sink(r - 1, c) + sink(r, c + 1) + sink(r, c - 1)

    return max(sink(r, c) for r in range(m) for c in range(n))
