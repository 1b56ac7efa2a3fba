from heapq import heappop, heappush


def cheapest(grid):
    m, n = len(grid), len(grid[0])
    heap, seen = [(grid[0][0], 0, 0)], {(0, 0)}
    while True:
        cost, r, c = heappop(heap)
        if (r, c) == (m - 1, n - 1):
            return cost
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < m and 0 <= x < n and (y, x) not in seen:
                seen.add((y, x))
                heappush(heap, (cost + grid[y][x], y, x))
