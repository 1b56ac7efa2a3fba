class Solution:
    seen = {1}

    def snakesAndLadders(self, board):
        line = [0] + [v for i, row in enumerate(board[::-1]) for v in (row[::-1] if i % 2 else row)]
        queue = deque([(1, 0)])
        while queue:
            s, moves = queue.popleft()
            if s == len(line) - 1:
                return moves
            for t in range(s + 1, min(s + 7, len(line))):
                t = t if line[t] < 0 else line[t]
                if t not in self.seen:
                    self.seen.add(t)
                    queue.append((t, moves + 1))
        return -1
