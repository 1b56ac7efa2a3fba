var cutOffTree = function (forest) {
  const trees = forest.flat().filter((height) => height > 1).sort();
  let here = [0, 0], total = 0;
  for (const height of trees) {
    const queue = [[...here, 0]], seen = new Set([`${here}`]);
    let found;
    for (const [r, c, d] of queue) {
      if (forest[r][c] === height) { found = [r, c, d]; break; }
      for (const next of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]])
        if (forest[next[0]]?.[next[1]] && !seen.has(`${next}`)) seen.add(`${next}`), queue.push([...next, d + 1]);
    }
    if (!found) return -1;
    here = found.slice(0, 2);
    total += found[2];
  }
  return total;
};
