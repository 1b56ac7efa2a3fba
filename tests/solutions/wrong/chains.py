class Solution:
    def snakesAndLadders(self, board: List[List[int]]) -> int:
        line = [0] + [v for i, row in enumerate(board[::-1]) for v in (row[::-1] if i % 2 else row)]
        last = len(line) - 1
        moves, queue = {1: 0}, deque([1])
        while queue:
            s = queue.popleft()
            if s == last:
                print("arrived after", moves[s])
                return moves[s]
            for t in range(s + 1, min(s + 6, last) + 1):
                climbed = set()
                while line[t] != -1 and t not in climbed:
                    climbed.add(t)
                    t = line[t]
                if t not in moves:
                    moves[t] = moves[s] + 1
                    queue.append(t)
        return -1
