var longest = function (grid) {
  const known = new Map();
  const rise = (r, c) => {
    const key = `${r}${c}`;
    if (known.has(key)) return known.get(key);
    let best = 0;
    for (const [y, x] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
      if (grid[y]?.[x] > grid[r][c]) best = Math.max(best, rise(y, x));
    }
    known.set(key, best + 1);
    return best + 1;
  };
  return Math.max(...grid.flatMap((row, r) => row.map((_, c) => rise(r, c))));
};
