const [n, ...cells] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const edges = Array.from({ length: 2 * n }, () => []);
cells.forEach((allowed, index) => {
  const [row, column] = [Math.floor(index / n), index % n];
  if (allowed) edges[row + column].push(row - column + n);
});

const owner = new Map();
function claim(diagonal, seen) {
  for (const other of edges[diagonal]) {
    if (seen.has(other)) continue;
    seen.add(other);
    if (!owner.has(other) || claim(owner.get(other), seen)) return owner.set(other, diagonal);
  }
  return false;
}

console.log(edges.filter((_, diagonal) => claim(diagonal, new Set())).length);
