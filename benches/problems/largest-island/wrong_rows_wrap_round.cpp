class Solution {
    bool land[52 * 50] = {};

    int sink(int at) {
        if (!land[at]) return 0;
        land[at] = false;
        return 1 + sink(at - 1) + sink(at + 1) + sink(at - 50) + sink(at + 50);
    }

public:
    int largest(vector<vector<int>>& grid) {
        for (int r = 0; r < grid.size(); r++)
            for (int c = 0; c < grid[r].size(); c++) land[(r + 1) * 50 + c] = grid[r][c];
        int best = 0;
        for (int at = 50; at < 51 * 50; at++) best = max(best, sink(at));
        return best;
    }
};
