class Solution(object):
    def snakesAndLadders(self, board):
        n = len(board)
        moves = {1: 0}
        queue = collections.deque([1])
        while queue:
            s = queue.popleft()
            if s == n * n:
                return moves[s]
            for t in xrange(s + 1, min(s + 6, n * n) + 1):
                r, c = (t - 1) / n, (t - 1) % n
                v = board[n - 1 - r][n - 1 - c if r % 2 else c]
                t = t if v == -1 else v
                if t not in moves:
                    moves[t] = moves[s] + 1
                    queue.append(t)
        return -1
