class Solution {
public:
    vector<vector<int>> updateMatrix(vector<vector<int>>& mat) {
        int m = mat.size(), n = mat[0].size();
        int* above = new int[n];
        for (int c = 0; c < n; c++) above[c] = 20000;
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++)
                mat[r][c] *= min(above[c], above[c + 1]) + 1;
        return mat;
    }
};
