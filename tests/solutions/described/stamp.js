var stamp = function (board, word, [r, c], far) {
  for (const letter of word) {
    if (board[r]?.[c] === undefined) return;
    board[r][c] = letter;
    far > 2 ** 40 ? r++ : c++;
  }
};
