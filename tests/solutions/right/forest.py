# My first try at this, after updateMatrix(mat).
class Solution:
    def cutOffTree(self, forest):
        return 0


class Solution(object):
    def cutOffTree(self, forest: List[List[int]]) -> int:
        m, n = len(forest), len(forest[0])
        if forest[0][0] == 0:
            return -1
        trees = sorted((h, r, c) for r, row in enumerate(forest) for c, h in enumerate(row) if h > 1)

        def bfs(start, goal):
            queue, seen = deque([(start, 0)]), {start}
            while queue:
                (r, c), d = queue.popleft()
                if (r, c) == goal:
                    return d
                for nxt in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                    if 0 <= nxt[0] < m and 0 <= nxt[1] < n and nxt not in seen and forest[nxt[0]][nxt[1]]:
                        seen.add(nxt)
                        queue.append((nxt, d + 1))
            return -1

        here, total = (0, 0), 0
        for _, r, c in trees:
            d = bfs(here, (r, c))
            if d < 0:
                return -1
            forest[r][c] = 1
            here, total = (r, c), total + d
        print("total", total)
        return total


print(Solution().cutOffTree([[1, 2, 3], [0, 0, 4], [7, 6, 5]]))
name = input()
