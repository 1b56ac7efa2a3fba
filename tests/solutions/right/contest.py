m, n = map(int, input().split())
grid = [input().split() for _ in range(m)]
far = [[0 if cell == "0" else m + n for cell in row] for row in grid]
for step in (1, -1):
    for r in range(m)[::step]:
        for c in range(n)[::step]:
            for y, x in ((r - step, c), (r, c - step)):
                if 0 <= y < m and 0 <= x < n:
                    far[r][c] = min(far[r][c], far[y][x] + 1)
for row in far:
    print(*row)
