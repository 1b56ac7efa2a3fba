def updateMatrix(mat):
    m, n = len(mat), len(mat[0])

    def toward(dr, dc):
        @lru_cache(None)
        def go(r, c):
            if not (0 <= r < m and 0 <= c < n):
                return inf
            return mat[r][c] and 1 + min(go(r + dr, c), go(r, c + dc))
        return go

    ways = [toward(dr, dc) for dr in (1, -1) for dc in (1, -1)]
    return [[min(go(r, c) for go in ways) for c in range(n)] for r in range(m)]
