import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mistakes, parseBoard, singleCellMistakes, solve } from './mistakes-1799.ts';
import { failures, loadProblem, loadSolution } from './shipped.ts';

const { cases, reference } = loadProblem('1799');
const samples = cases.filter(({ sample }) => sample === 'true');
const everyCell = loadSolution('1799', 'every-cell.ts');
const colourSplit = loadSolution('1799', 'colour-split.ts');
const matching = loadSolution('1799', 'matching.ts');

describe('the cases', () => {
  test('are square boards of zeros and ones', () => {
    for (const { name, input } of cases) {
      const size = Number.parseInt(input, 10);
      expect(input, name).toMatch(new RegExp(`^${size}\n([01]( [01]){${size - 1}}\n){${size}}$`));
    }
  });

  test('open the large group with the full board, so that a slow search times out only once', () => {
    expect(parseBoard(cases.find(({ group }) => group === 'large').input).cells).toHaveLength(100);
  });
});

describe('the solutions', () => {
  test.each([reference, 'colour-split.ts'])('%s agrees with every answer', (name) => {
    expect(failures(loadSolution('1799', name), cases)).toEqual([]);
  });

  test('every-cell.ts passes the two smaller groups', () => {
    const smaller = cases.filter(({ group }) => group !== 'large');
    expect(failures(everyCell, smaller)).toEqual([]);
  });

  test('greedy.ts passes the sample, but not every case', () => {
    const greedy = loadSolution('1799', 'greedy.ts');
    expect(samples.map(({ input }) => greedy(input))).toEqual(['7']);
    expect(failures(greedy, cases)).not.toEqual([]);
  });

  test.each([
    { name: 'every-cell.ts', run: everyCell, largestSize: 6 },
    { name: 'colour-split.ts', run: colourSplit, largestSize: 10 },
  ])('$name agrees with matching.ts on random boards up to N = $largestSize', ({ run, largestSize }) => {
    const agrees = fc.property(boards(largestSize), (input) => run(input) === matching(input));
    fc.assert(agrees, { seed: 1799, numRuns: 200 });
  });
});

describe('the mistakes', () => {
  const killers = (mutant, among) => failures((input) => mutant(parseBoard(input)), among);
  // A single cell is all four corners at once, and would kill mutants that it says little about.
  const largerCases = cases.filter(({ input }) => parseBoard(input).size > 1);

  test('start from a solver that is right', () => {
    expect(killers(({ cells }) => solve(cells), cases)).toEqual([]);
  });

  test.each(Object.entries(mistakes))('a case kills: %s', (_name, mutant) => {
    expect(killers(mutant, largerCases)).not.toEqual([]);
  });

  test.each(Object.entries(singleCellMistakes))('a case kills: %s', (_name, mutant) => {
    expect(killers(mutant, cases)).not.toEqual([]);
  });
});

/** Inputs from empty to full: each board draws its own density. */
function boards(largestSize) {
  return fc.tuple(fc.integer({ min: 1, max: largestSize }), fc.nat(10)).chain(([size, tenths]) => {
    const line = (item) => fc.array(item, { minLength: size, maxLength: size });
    const cell = fc.nat(9).map((roll) => (roll < tenths ? 1 : 0));
    return line(line(cell)).map((rows) => `${size}\n${rows.map((row) => row.join(' ')).join('\n')}\n`);
  });
}
