void stamp(char** board, int boardSize, int* boardColSize, char* word, int* at, int atSize, long long far) {
    for (; *word && at[0] < boardSize && at[1] < boardColSize[0]; at[far > 1LL << 40 ? 0 : 1]++)
        board[at[0]][at[1]] = *word++;
}
