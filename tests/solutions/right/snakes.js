const { expect } = require("a-test-framework");
const position = () => [0, 0];
const snakesAndLadders = () => 0;

const position = (square, n) => {
  const level = Math.floor((square - 1) / n), along = (square - 1) % n;
  return [n - 1 - level, level % 2 ? n - 1 - along : along];
};
function snakesAndLadders(board) {
  const n = board.length, seen = new Set([1]), queue = new Queue([[1, 0]]);
  while (!queue.isEmpty()) {
    const [square, moves] = queue.dequeue();
    if (square === n * n) return moves;
    for (let next = square + 1; next <= Math.min(square + 6, n * n); next++) {
      const [r, c] = position(next, n), to = board[r][c] < 0 ? next : board[r][c];
      if (!seen.has(to)) seen.add(to), queue.enqueue([to, moves + 1]);
    }
  }
  console.log("stuck", seen.size);
  return -1;
};
console.log(snakesAndLadders([[-1, -1], [-1, 3]]));
module.exports = { snakesAndLadders };
