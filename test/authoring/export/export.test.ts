import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LINES_VALIDATOR } from '../../../judge/authoring/adapter/adapter.ts';
import { writeExportFolder } from '../../../judge/authoring/export/folder.ts';
import { kattisFormat } from '../../../judge/authoring/export/kattis/kattis.ts';
import { checkOutput } from '../../../judge/checkers/registry.ts';
import { contentOf, derivedContent } from '../../../judge/files/content.ts';
import { folderOf, readText } from '../../support/folder.ts';
import { judge, reportOf } from '../../support/judge.ts';
import { needs } from '../../support/requirements.ts';
import { LIMITS, problemOf } from '../import/imported.ts';

const N = "const n = Number(require('fs').readFileSync(0, 'utf8'));\n";
const PLAIN = { 'problems/p.yaml': LIMITS, 'testcases/p.yaml': 'cases: [{ input: 1, output: 1 }]' };
const SUBTASKS = {
  'problems/p.yaml': `${LIMITS}reference: right.ts
generator: p/make.ts
checker: { program: p/check.ts, protocol: testlib }
groups:
  - { name: small, points: 20, validator: { program: p/most.ts, args: 10 } }
  - { name: medium, points: 30, includes: [small] }
  - { name: large, points: 50, scoring: each, includes: [medium] }
expect:
  capped.ts: { verdict: WA, score: 87.5 }
`,
  'problems/p/make.ts': 'console.log(process.argv[2]);',
  'problems/p/most.ts': `${N}process.exit(n <= Number(process.argv[2]) ? 0 : 1);`,
  'problems/p/check.ts': `const at = (i: number) => require('fs').readFileSync(process.argv[i], 'utf8').trim();
await 'A top-level await makes this an ES module.';
if (at(3) === 'crash') throw new Error('broken');
if (at(3) === 'half') console.error('points 0.5');
process.exit(at(3) === 'half' ? 7 : at(3) === at(4) ? 0 : 1);`,
  'testcases/p.yaml': `cases:
  - { group: small, sample: true, input: 1, output: 1 }
  - { group: small, input: 5, output: 5 }
  - { group: medium, generate: 50 }
  - { group: large, input: 500, output: 500 }
`,
  'solutions/p/right.ts': `${N}console.log(n);`,
  'solutions/p/capped.ts': `${N}console.log(Math.min(n, 50));`,
};

describe('judge export kattis', () => {
  it.runIf(needs('python3')).each([
    ['legacy', 'output_validators/validator', 'score.txt', '15.0\n'],
    ['2025-09', 'output_validator', 'score_multiplier.txt', '0.5\n'],
  ])('writes a %s package that runs as Kattis calls it, and comes back alike', async (version, checker, file, half) => {
    const root = folderOf(SUBTASKS);
    // The programs must reach the package also when their builds are in the cache.
    await judge(root, ['run']);
    expect((await judge(root, ['export', 'kattis', 'p', '--format-version', version])).exitCode).toBe(0);
    const cwd = join(root, 'p');
    const stem = `data/secret/2-medium/3`;
    expect(readText(cwd, `${stem}.ans`)).toBe('50\n');
    const accepted = version === 'legacy' ? ['right.js', 'right.ts'] : ['right.ts'];
    expect(readdirSync(join(cwd, 'submissions/accepted'))).toEqual(accepted);
    const codeOf = async (program: string, args: string[], input: string) =>
      (await execa(`./${program}/run`, args, { cwd, input, reject: false })).exitCode;
    const feedback = folderOf();
    const checked = ['50', '51', 'crash', 'half'].map((output) =>
      codeOf(checker, [`${stem}.in`, `${stem}.ans`, `${output === 'half' ? feedback : folderOf()}/`, '30'], output),
    );
    const validated = [['most'], ['other']].map((args) => codeOf('input_validators/most', args, '50'));
    expect(await Promise.all([...checked, ...validated])).toEqual([42, 43, 1, 42, 43, 42]);
    expect(readText(feedback, file)).toBe(half);

    const other = folderOf();
    expect((await judge(other, ['import', 'kattis', cwd])).exitCode).toBe(0);
    const { exitCode, results } = await reportOf(other);
    expect([exitCode, ...results.map(({ verdict, score }) => `${verdict} ${score}`)]).toEqual([0, 'AC 100', 'WA 87.5']);
    const { groups, expectedScores, cases } = problemOf(other, 'p');
    expect(groups.map(({ validators }) => validators?.map(({ args }) => args))[0]).toEqual([['10']]);
    expect([cases.length, ...(expectedScores?.values() ?? [])]).toEqual([5, 87.5]);
  });

  it.runIf(needs('python3'))('has an output validator that agrees with the lines checker', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r'), maxLength: 3 }).map((end) => `a${end}`);
    const pairs = fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 8 });
    const cwd = folderOf({
      'lines.py': LINES_VALIDATOR,
      ...Object.fromEntries(pairs.map(([, answer], at) => [at, answer])),
    });
    const runs = pairs.map(([input], at) =>
      execa('python3', ['lines.py', '', `${at}`, '.'], { cwd, input, reject: false }),
    );
    const verdicts = pairs.map(([output, answer]) =>
      checkOutput({ kind: 'lines' }, contentOf(output), contentOf(answer)),
    );
    const codes = verdicts.map(({ verdict }) => (verdict === 'AC' ? 42 : 43));
    expect((await Promise.all(runs)).map(({ exitCode }) => exitCode)).toEqual(codes);
    expect(new Set(codes).size).toBe(2);
  });

  it.each([
    ['prompts', { 'problems/p.yaml': `${LIMITS}ignorePrompts: true` }],
    ['whole MB', { 'problems/p.yaml': 'limits: { time: 1s, memory: 128MB, output: 100KB }' }],
    ['"argv"', { 'testcases/p.yaml': 'cases: [{ argv: [a], output: 1 }]' }],
    [
      'is a function',
      { 'problems/p.yaml': `${LIMITS}function: f`, 'testcases/p.yaml': 'cases: [{ args: [], returns: 1 }]' },
    ],
  ])('refuses what would change its meaning: %s', (words, files) => {
    expect(
      kattisFormat()
        .findObstacles(problemOf(folderOf({ ...PLAIN, ...files }), 'p'))
        .join(),
    ).toContain(words);
  });
});

describe('judge export tests', () => {
  it('replaces an earlier export only with --force, and never the workspace', async () => {
    const root = folderOf({ ...PLAIN, 'out/9.in': '', 'out/notes.txt': '' });
    const exportTo = (...args: string[]) => judge(root, ['export', 'tests', 'p', '--out', ...args]);
    const [taken, own] = await Promise.all([exportTo('out'), exportTo('testcases', '--force')]);
    expect([taken.stderr, own.stderr]).toEqual([expect.stringContaining('--force'), expect.stringContaining('mix')]);
    expect((await exportTo('out', '--force')).stderr).toContain('notes.txt');
    expect(readdirSync(join(root, 'out'))).toEqual(['1.in', '1.out', 'notes.txt']);
  });

  it('replaces a package in the other format, and keeps an edited file of it out of Git', async () => {
    const root = folderOf({});
    const write = (...paths) =>
      writeExportFolder(
        join(root, 'out'),
        new Map(paths.map((path) => [path, contentOf('x')])),
        kattisFormat().ownEntries,
      );
    write('statement/problem.en.md', 'output_validator/lines.py');
    writeFileSync(join(root, 'out/statement/problem.en.md'), 'edited');
    expect(() => write('statement/problem.en.md')).toThrow('edited by hand');
    expect(write('problem_statement/problem.en.tex')).toEqual([expect.stringMatching(/^Moved 1 earlier file /)]);
    expect(readdirSync(join(root, 'out'))).toEqual(['problem_statement']);
    expect(readText(root, 'out.kept/statement/problem.en.md')).toBe('edited');
    await execa('git', ['init'], { cwd: root });
    expect((await execa('git', ['status', '--short'], { cwd: root })).stdout).toBe('?? out/');
  });

  it('attaches no starter that copies a right solution or a hidden case', async () => {
    const root = folderOf({
      'problems/p.yaml': `${LIMITS}starter: [p/copy.js, p/data.txt, p/start.js]`,
      'problems/p/copy.js': '// Start here.\r\nconsole.log(7);\r\n',
      'problems/p/data.txt': '1 2 3\n',
      'problems/p/start.js': 'console.log();',
      'testcases/p.yaml': 'cases: [{ input: 1 2 3, output: 7 }]',
      'solutions/p/right.js': 'console.log(7);',
    });
    await judge(root, ['export', 'kattis', 'p', '--out', 'out', '--format-version', '2025-09']);
    expect(readdirSync(join(root, 'out/attachments'))).toEqual(['start.js']);
  });

  it('changes nothing if a file cannot be written', () => {
    const root = folderOf({ '1.in': 'old' });
    const broken = derivedContent(contentOf(''), () => {
      throw new Error('full');
    });
    const files = new Map(Object.entries({ '1.in': contentOf('new'), '1.out': broken }));
    for (const folder of [root, join(root, 'new')])
      expect(() => writeExportFolder(folder, files, /\.in$/)).toThrow('full');
    expect([readdirSync(root), readText(root, '1.in')]).toEqual([['1.in'], 'old']);
  });
});
