def cheapest(grid):
    m, n = len(grid), len(grid[0])
    cost, before = {(0, 0): grid[0][0]}, None
    while cost != before:
        before = dict(cost)
        for r in range(m):
            for c in range(n):
                for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                    if near in cost:
                        cost[r, c] = min(cost.get((r, c), 10**18), cost[near] + grid[r][c])
    return cost[m - 1, n - 1]
