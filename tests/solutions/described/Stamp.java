class Solution {
    public void stamp(char[][] board, String word, List<Integer> at, long far) {
        int r = at.get(0), c = at.get(1);
        for (char letter : word.toCharArray()) {
            if (r < board.length && c < board[0].length) board[r][c] = letter;
            if (far > (1L << 40)) r++; else c++;
        }
    }
}
