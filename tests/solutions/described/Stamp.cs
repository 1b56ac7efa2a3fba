public class Solution {
    public void Stamp(char[][] board, string word, IList<int> at, long far) {
        int r = at[0], c = at[1];
        foreach (char letter in word) {
            if (r < board.Length && c < board[0].Length) board[r][c] = letter;
            if (far > (1L << 40)) r++; else c++;
        }
    }
}
