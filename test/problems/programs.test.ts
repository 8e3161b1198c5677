import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { transformSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { loadProblem } from './shipped.ts';

/** Gives what the program prints, on either stream. */
function loadProgram(path) {
  const source = readFileSync(new URL(`../../problems/${path}`, import.meta.url), 'utf8');
  const { code } = transformSync(source, { loader: 'ts', format: 'cjs' });
  const main = compileFunction(code, ['require', 'console', 'process']);
  return (input, ...args) => {
    let printed = '';
    const print = (line) => {
      printed += `${line}\n`;
    };
    const load = (name) => (name === 'node:fs' ? { readFileSync: () => input } : createRequire(import.meta.url)(name));
    main(load, { log: print, error: print }, { argv: ['node', path, ...args] });
    return printed;
  };
}

describe.each([
  { id: '9663', largest: 14, invalid: ['', '0\n', '15\n', '08\n', '8', '8 \n', '8\n\n'] },
  {
    id: '1799',
    largest: 10,
    invalid: ['', '0\n', '11\n', '1\n', '1\n2\n', '1\n1 \n', '1\n1 1\n', '1\n1\n1\n', '1\n1'],
  },
])('the programs of $id', ({ id, largest, invalid }) => {
  const problem = loadProblem(id);
  const [generate, faultOf] = [loadProgram(problem.generator), loadProgram(problem.validator)];

  test('generate valid inputs of every N, the same each time', () => {
    const inputs = () => Array.from({ length: 100 }, (_, index) => generate('', '7', String(index + 1)));
    expect(inputs()).toEqual(inputs());
    expect(
      inputs()
        .map((input) => faultOf(input))
        .join(''),
    ).toBe('');
    expect(new Set(inputs().map((input) => Number.parseInt(input, 10))).size).toBe(largest);
  });

  test('accept every shipped case', () => {
    expect(problem.cases.map(({ input }) => faultOf(`${input.trimEnd()}\n`)).join('')).toBe('');
  });

  test.each(invalid)('refuse %j', (input) => {
    expect(faultOf(input)).toMatch(/expected|must/);
  });
});
