m, n = map(int, input().split())
grid = [input() for _ in range(m)]
best = 0
for top in range(m):
    for left in range(n):
        for side in range(1, min(m - top, n - left) + 1):
            if all("#" not in row[left : left + side] for row in grid[top : top + side]):
                best = max(best, side)
print(best)
