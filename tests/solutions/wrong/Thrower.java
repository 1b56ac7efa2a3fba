package tries;

class Solution {
    public int snakesAndLadders(int[][] board) {
        System.out.println("size " + board.length);
        if (board.length == 2) return 1;
        return board[board.length][0];
    }
}
