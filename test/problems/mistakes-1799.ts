// The mistakes people make on 1799, each as a function from a board to the answer that it would print.

/** Reads an input into its size and its allowed cells. */
export function parseBoard(input) {
  const [size, ...values] = input.trim().split(/\s+/).map(Number);
  const cells = values.flatMap((value, index) => {
    const [row, column] = [Math.floor(index / size), index % size];
    return value === 1 ? { index, row, column, rising: row + column, falling: row - column } : [];
  });
  return { size, cells };
}

/** The right answer for these cells, so that each mutant holds its one mistake and no other. */
export function solve(cells) {
  const bishopOn = new Map();
  const place = (rising, tried) =>
    cells.some((cell) => {
      if (cell.rising !== rising || tried.has(cell.falling)) return false;
      tried.add(cell.falling);
      const rival = bishopOn.get(cell.falling);
      if (rival && !place(rival.rising, tried)) return false;
      bishopOn.set(cell.falling, cell);
      return true;
    });
  for (const rising of new Set(cells.map((cell) => cell.rising))) place(rising, new Set());
  return bishopOn.size;
}

const attacks = (a, b) => a.rising === b.rising || a.falling === b.falling;
const conflicts = (cell, cells) => cells.filter((other) => attacks(cell, other)).length;
const colour = (cell) => cell.rising % 2;

/** Always takes the free cell of least cost; reading order breaks ties. */
const greedy = (cost) => (board) => {
  let bishops = 0;
  for (let free = board.cells; free.length > 0; bishops++) {
    const costs = free.map((cell) => cost(cell, board, free));
    const bishop = free[costs.indexOf(Math.min(...costs))];
    free = free.filter((cell) => !attacks(bishop, cell));
  }
  return bishops;
};

const greedyOrders = {
  'row by row': greedy((cell) => cell.index),
  'from the last cell back': greedy((cell) => -cell.index),
  'column by column': greedy((cell) => cell.column),
  'by rising diagonals': greedy((cell) => cell.rising),
  'by falling diagonals': greedy((cell) => cell.falling),
  'from the rim inwards': greedy(({ row, column }, { size }) =>
    Math.min(row, column, size - 1 - row, size - 1 - column),
  ),
  'fewest conflicts first, counted once': greedy((cell, { cells }) => conflicts(cell, cells)),
  'fewest conflicts first, counted afresh': greedy((cell, _board, free) => conflicts(cell, free)),
  'emptiest diagonal first': greedy((cell, _board, free) =>
    Math.min(...['rising', 'falling'].map((way) => free.filter((other) => other[way] === cell[way]).length)),
  ),
};

/** Never looks at the cells that `isLost` picks; `last` is the number of the last row. */
function without(isLost) {
  return ({ size, cells }) => solve(cells.filter((cell) => !isLost(cell, size - 1)));
}

function colourByFlatIndex({ cells }) {
  return solve(cells.filter(({ index }) => index % 2 === 0)) + solve(cells.filter(({ index }) => index % 2 === 1));
}

/** Cuts each diagonal at its zeros, and names each piece after its top cell. */
function zerosAsWalls({ cells }) {
  const top = (cell, way) => {
    const above = cells.find((other) => other.row === cell.row - 1 && other[way] === cell[way]);
    return above ? top(above, way) : cell.index;
  };
  return solve(cells.map((cell) => ({ rising: top(cell, 'rising'), falling: top(cell, 'falling') })));
}

export const mistakes = {
  ...Object.fromEntries(Object.entries(greedyOrders).map(([order, mutant]) => [`greedy, ${order}`, mutant])),
  'the best of all those greedy orders': (board) => Math.max(...Object.values(greedyOrders).map((run) => run(board))),
  'colouring by flat index': colourByFlatIndex,
  'one colour counted twice': ({ cells }) => 2 * solve(cells.filter((cell) => colour(cell) === 0)),
  'only the first colour counted': without((cell) => colour(cell) === 1),
  'only the second colour counted': without((cell) => colour(cell) === 0),
  'zeros taken for walls': zerosAsWalls,
  // An end diagonal is a single corner cell, so losing one is losing the other.
  'the top left corner, or first rising diagonal, left out': without((cell) => cell.rising === 0),
  'the bottom right corner, or last rising diagonal, left out': without((cell, last) => cell.rising === 2 * last),
  'the top right corner, or first falling diagonal, left out': without((cell, last) => cell.falling === -last),
  'the bottom left corner, or last falling diagonal, left out': without((cell, last) => cell.falling === last),
};

export const singleCellMistakes = {
  'N = 1 always gives 1': ({ size, cells }) => (size === 1 ? 1 : solve(cells)),
  'a full board always gives 2N − 2': ({ size, cells }) => (cells.length === size ** 2 ? 2 * size - 2 : solve(cells)),
};
