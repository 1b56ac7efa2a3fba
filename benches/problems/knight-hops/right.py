m, n = map(int, input().split())
grid = [list(input()) for _ in range(m)]
hops = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
queue = [(r, c, 0) for r in range(m) for c in range(n) if grid[r][c] == "S"]
answer = -1
for r, c, count in queue:
    for y, x in hops:
        if 0 <= r + y < m and 0 <= c + x < n and grid[r + y][c + x] != "#":
            if grid[r + y][c + x] == "G":
                answer = count + 1
            grid[r + y][c + x] = "#"
            queue.append((r + y, c + x, count + 1))
print(answer)
