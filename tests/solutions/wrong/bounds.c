int snakesAndLadders(int** board, int boardSize, int* boardColSize) {
    int total = 0;
    for (int col = 0; col <= boardColSize[0]; col++)
        total += board[0][col];
    return total;
}
