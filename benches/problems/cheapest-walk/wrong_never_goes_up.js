var cheapest = function (grid) {
  const n = grid[0].length;
  let cost = grid[0].map((_, c) => (c ? Infinity : 0));
  for (const row of grid) {
    cost = cost.map((above, c) => above + row[c]);
    for (let c = 1; c < n; c++) cost[c] = Math.min(cost[c], cost[c - 1] + row[c]);
    for (let c = n - 2; c >= 0; c--) cost[c] = Math.min(cost[c], cost[c + 1] + row[c]);
  }
  return cost[n - 1];
};
