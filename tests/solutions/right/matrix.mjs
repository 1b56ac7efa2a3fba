import assert from "node:assert";

export default function updateMatrix(mat) {
  const out = mat.map((row) => new Int32Array(row.length).fill(-1));
  const heap = new MinPriorityQueue({ priority: (cell) => cell[2] });
  const zeros = new PriorityQueue((a, b) => b[0] - a[0]);
  mat.forEach((row, r) => row.forEach((cell, c) => cell || zeros.enqueue([r, c, 0])));
  while (zeros.size()) heap.enqueue(zeros.dequeue());
  while (heap.size()) {
    const [r, c, d] = heap.dequeue().element;
    if (out[r]?.[c] !== -1) continue;
    out[r][c] = d;
    for (const [y, x] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) heap.enqueue([y, x, d + 1]);
  }
  assert(out.length);
  return out;
}
