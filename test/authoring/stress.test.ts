import { describe, expect, it } from 'vitest';
import { folderOf, readText } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { READ, RIGHT, sumProblem, WRONG } from '../support/sum.ts';

const MINE = 'solutions/sum/mine.ts';
const SLY = `${READ}console.log(b > 2 ? 0 : a + b);`;

function workspaceWith(solution, spec = {}, files = {}) {
  return folderOf({
    ...sumProblem({ reference: 'right.ts', generator: 'make.ts', validator: 'valid.ts', ...spec }),
    'problems/make.ts': 'console.log(+process.argv[2] % 3, +process.argv[3]);',
    'problems/valid.ts': `${READ}process.exit(a >= 0 && b >= 1 ? 0 : 1);`,
    'solutions/sum/right.ts': RIGHT,
    [MINE]: solution,
    ...files,
  });
}

const stress = (root, ...flags) => reportOf(root, ['stress', MINE, ...flags]);

describe('judge stress', () => {
  it('finds the same failure with any number of workers, and saves it once', async () => {
    const groups = [
      { name: 'small', points: 40 },
      { name: 'large', points: 60 },
    ];
    const cases =
      '# Kept.\ncases:\n  - { group: small, input: 1 1, output: 2 }\n  - { group: large, input: 1000 1, output: 1001 }\n';
    const root = workspaceWith(SLY, { groups }, { 'testcases/sum.yaml': cases });
    const first = await stress(root, '--save', '--jobs', '1');
    expect(first).toMatchObject({ exitCode: 1, failure: { input: '0 3\n', answer: '3\n' }, saved: { group: 'large' } });
    const { stdout } = await judge(root, ['stress', MINE, '--save', '--jobs', '3']);
    expect(stdout).toContain(`judge stress ${MINE} --seed 1 --count ${first.generated}`);
    expect(stdout).toContain('Not saved again');
    expect(readText(root, 'testcases/sum.yaml')).toBe(
      `${cases}  - name: stress\n    group: large\n    input: 0 3\n    output: 3\n`,
    );
    expect((await judge(root, ['run', MINE])).exitCode).toBe(1);
  });

  it('passes a right solution, and skips repeats', async () => {
    const root = workspaceWith(RIGHT, {}, { 'problems/make.ts': 'console.log(1, 2);' });
    expect(await stress(root, '--count', '4')).toMatchObject({ exitCode: 0, generated: 4, distinct: 1, runs: 7 });
  });

  it('edits no input without a validator, and lets a checker program decide', async () => {
    const spec = { validator: undefined, reference: undefined, checker: { program: 'no.ts', protocol: 'kattis' } };
    const root = workspaceWith(WRONG, spec, {
      'problems/no.ts': 'process.exit(43);',
      'problems/make.ts': 'console.log(8, 9);',
    });
    expect((await stress(root)).failure).toMatchObject({ input: '8 9\n', shrinking: 'no-validator' });
  });

  it('stops shrinking in time', async () => {
    const { failure } = await stress(workspaceWith(WRONG), '--shrink-time', '1ms');
    expect(failure.shrinking).toBe('out-of-time');
  });

  it.each([
    ['a CE', 'const = ;', {}, {}, 1, /CE/],
    ['no generator', RIGHT, { generator: undefined }, {}, 2, /Add "generator:/],
    ['no reference', RIGHT, { reference: undefined }, {}, 2, /Add "reference:/],
    [
      'an invalid input',
      RIGHT,
      {},
      { 'problems/make.ts': 'console.log(-1, 0);' },
      3,
      /invalid[\s\S]*arguments were \d+ 1/,
    ],
    [
      'a reference whose thread dies',
      RIGHT,
      {},
      { 'solutions/sum/right.ts': "console.error('Exception in thread Thread-1:');" },
      3,
      /reference .* failed: a thread died/,
    ],
    [
      'a checker that rejects the reference too',
      RIGHT,
      { checker: { program: 'no.ts', protocol: 'kattis' } },
      { 'problems/no.ts': 'process.exit(43);' },
      3,
      /rejects the output of .*right\.ts too/,
    ],
    ['a crashing reference', RIGHT, {}, { 'solutions/sum/right.ts': 'process.exit(9);' }, 3, /reference .* failed/],
  ])('reports %s', async (_, solution, spec, files, code, words) => {
    const { exitCode, stdout, stderr } = await judge(workspaceWith(solution, spec, files), ['stress', MINE]);
    expect(stdout + stderr).toMatch(words);
    expect(exitCode).toBe(code);
  });
});
