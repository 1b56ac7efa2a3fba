Console.WriteLine(Solution.UpdateMatrix(new[] { new[] { 0 } }).Length);

static class Solution
{
    public static int[][] UpdateMatrix(int[][] mat)
    {
        int m = mat.Length, n = mat[0].Length;
        int At(int r, int c) => r < 0 || c < 0 || r >= m || c >= n ? 20000 : mat[r][c];
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++)
                if (mat[r][c] > 0) mat[r][c] = 1 + Math.Min(At(r - 1, c), At(r, c - 1));
        for (int r = m - 1; r >= 0; r--)
            for (int c = n - 1; c >= 0; c--)
                mat[r][c] = Math.Min(mat[r][c], 1 + Math.Min(At(r + 1, c), At(r, c + 1)));
        return mat;
    }
}
