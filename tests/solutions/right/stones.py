class Stones:
    @staticmethod
    def minimum_moves(grid):
        spare = [(r, c) for r in range(3) for c in range(3) for _ in range(grid[r][c] - 1)]
        empty = [(r, c) for r in range(3) for c in range(3) if not grid[r][c]]

        @cache
        def best(left):
            if not left:
                return 0
            r, c = empty[len(left) - 1]
            return min(abs(r - y) + abs(c - x) + best(left[:i] + left[i + 1:]) for i, (y, x) in enumerate(left))

        return best(tuple(spare))


if __name__ == "__main__":
    assert Stones.minimum_moves([[1, 1, 0], [1, 1, 1], [1, 2, 1]]) == 3
