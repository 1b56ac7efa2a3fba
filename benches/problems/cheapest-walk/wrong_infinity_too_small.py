from heapq import heappop, heappush


def cheapest(grid):
    m, n = len(grid), len(grid[0])
    best = [[99999] * n for _ in range(m)]
    best[0][0] = grid[0][0]
    heap = [(grid[0][0], 0, 0)]
    while heap:
        cost, r, c = heappop(heap)
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < m and 0 <= x < n and cost + grid[y][x] < best[y][x]:
                best[y][x] = cost + grid[y][x]
                heappush(heap, (best[y][x], y, x))
    return best[-1][-1]
