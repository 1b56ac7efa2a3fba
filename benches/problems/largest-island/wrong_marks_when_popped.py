def largest(grid):
    m, n, best = len(grid), len(grid[0]), 0
    for start in range(m * n):
        stack, size = [divmod(start, n)] if grid[start // n][start % n] else [], 0
        while stack:
            r, c = stack.pop()
            grid[r][c] = 0
            size += 1
            for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= y < m and 0 <= x < n and grid[y][x]:
                    stack.append((y, x))
        best = max(best, size)
    return best
