#include "../stdafx.h"
namespace lc542 {
// too slow
class Solution {
public:
    vector<vector<int>> updateMatrix(vector<vector<int>>& mat) { return mat; }
};

class Solution {
public:
    vector<vector<int>> updateMatrix(vector<vector<int>>& mat) {
        int m = mat.size(), n = mat[0].size();
        queue<pair<int, int>> q;
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++)
                if (mat[r][c]) mat[r][c] = -1; else q.push({r, c});
        cout << "zeros: " << q.size() << endl;
        for (; !q.empty(); q.pop()) {
            auto [r, c] = q.front();
            for (auto [y, x] : {pair{r + 1, c}, {r - 1, c}, {r, c + 1}, {r, c - 1}})
                if (y >= 0 && x >= 0 && y < m && x < n && mat[y][x] < 0) mat[y][x] = mat[r][c] + 1, q.push({y, x});
        }
        return mat;
    }
};
}

int main() {
    int n;
    cin >> n;
}
