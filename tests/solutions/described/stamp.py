def stamp(board, word, at, far):
    r, c = at
    for letter in word:
        if r < len(board) and c < len(board[0]):
            board[r][c] = letter
        r, c = (r + 1, c) if far > 2**40 else (r, c + 1)
