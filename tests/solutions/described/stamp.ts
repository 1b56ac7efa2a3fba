function stamp(board: string[][], word: string, [r, c]: number[], far: number): void {
  for (const letter of word) {
    if (board[r]?.[c] === undefined) return;
    board[r][c] = letter;
    far > 2 ** 40 ? r++ : c++;
  }
}
