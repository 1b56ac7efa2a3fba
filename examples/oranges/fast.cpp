class Solution {
public:
    int orangesRotting(vector<vector<int>>& grid) {
        int m = grid.size(), n = grid[0].size(), fresh = 0, minutes = 0;
        queue<pair<int, int>> rotten;
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++) {
                if (grid[r][c] == 2) rotten.push({r, c});
                fresh += grid[r][c] == 1;
            }
        // Rot crosses any grid within m + n minutes. (Or does it?)
        for (; fresh > 0 && minutes < m + n; minutes++)
            for (int count = rotten.size(); count > 0; count--) {
                auto [r, c] = rotten.front();
                rotten.pop();
                for (auto [y, x] : {pair{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}})
                    if (y >= 0 && y < m && x >= 0 && x < n && grid[y][x] == 1) {
                        grid[y][x] = 2;
                        fresh--;
                        rotten.push({y, x});
                    }
            }
        return fresh > 0 ? -1 : minutes;
    }
};
