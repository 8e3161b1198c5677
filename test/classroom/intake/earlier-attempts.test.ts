import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf, readText, writeFiles } from '../../support/folder.ts';
import { judge } from '../../support/judge.ts';
import { RIGHT, sumProblem } from '../../support/sum.ts';
import { zipOf } from '../../support/zip.ts';
import { codeAt, read, TWO } from './read.ts';

const onBlackboard = (day: number, name: string) => `HW_7_attempt_2026-03-0${day}-10-00-00_${name}`;
const onBrightspace = (day: number, name: string) => `7-70 - Ann Lee - Mar ${day}, 2026 1000 AM/${name}`;

it.each([onBlackboard, onBrightspace])('asks about a problem that only an earlier attempt has: %o', async (at) => {
  const loose = codeAt(at(1, '9663.ts'), at(1, '1799.ts'), at(2, '9663.ts'));
  const zipped = {
    [at(1, 'hw.zip')]: zipOf(codeAt('9663.ts', '1799.ts')),
    [at(2, 'hw.zip')]: zipOf(codeAt('9663.ts')),
  };
  for (const files of [loose, zipped]) {
    const { entries, warnings, attemptOf } = await read(files, TWO);
    expect([entries[7], warnings]).toEqual(['9663.ts ambiguous', []]);
    const [{ name }, ...others] = attemptOf('7', '1799').choices;
    const settled = await read(files, { ...TWO, entryOf: (_id, problem) => (problem === '1799' ? name : undefined) });
    expect([others, settled.entries[7]]).toEqual([[], '9663.ts 1799.ts']);
    expect(settled.submissions[0].submittedAt).toMatch(/^2026-03-02T10:00/);
  }
});

it('offers the newest version first, and a file that names no problem', async () => {
  const files = { ...codeAt(onBlackboard(2, '1799.ts'), onBlackboard(3, '9663.ts')), [onBlackboard(1, 'b.ts')]: '2;' };
  const { attemptOf } = await read(files, TWO);
  expect(attemptOf('7', '1799').choices.map(({ name }) => name)).toEqual(['1799.ts', 'b.ts']);
});

it.each(['9663.ts', 'renamed.ts'])('asks nothing if the earlier attempt has only %s', async (name) => {
  const { entries } = await read(codeAt(onBlackboard(1, name), onBlackboard(2, '9663.ts')), TWO);
  expect(entries[7]).toBe('9663.ts absent');
});

it("builds an earlier entry with its own attempt's helpers, and dates it by that attempt", async () => {
  const files = {
    [onBlackboard(1, 'main.c')]: 'int f(void);\nint main(void) { return f(); }',
    [onBlackboard(1, 'f.c')]: 'int f(void) { return 0; }',
    [onBlackboard(2, 'g.c')]: 'int f(void) { return 1; }',
  };
  const { sourceOf, submissions } = await read(files, { entryOf: () => 'main.c' });
  expect([Object.keys(sourceOf('7').files), submissions[0].submittedAt]).toEqual([
    ['f.c', 'main.c'],
    '2026-03-01T10:00:00',
  ]);
});

it("asks if the last attempt's only file lacks the function, unless it replaces the file that had it", async () => {
  const problems = ['f', 'g'].map((name) => ({ id: `p${name}`, title: name, callee: { kind: 'function', name } }));
  const entriesWith = async (name: string) => {
    const files = { [onBlackboard(1, 'work.py')]: 'def f(): pass', [onBlackboard(2, name)]: 'def g(): pass' };
    return (await read(files, { problems })).entries[7];
  };
  expect([await entriesWith('more.py'), await entriesWith('work.py')]).toEqual([
    'ambiguous more.py',
    'work.py work.py',
  ]);
});

it('asks if the last attempt has only a helper, which the earlier entry then gets', async () => {
  const files = {
    [onBlackboard(1, 'main.c')]: '#include "f.h"\nint main(void) { return f(); }',
    [onBlackboard(1, 'f.h')]: 'int f(void);',
    [onBlackboard(2, 'f.c')]: '#include "f.h"\nint f(void) { return 0; }',
  };
  const { sourceOf, submissions } = await read(files, { entryOf: () => 'main.c' });
  expect([(await read(files)).entries[7], Object.keys(sourceOf('7').files), submissions[0].submittedAt]).toEqual([
    'ambiguous',
    ['f.c', 'f.h', 'main.c'],
    '2026-03-02T10:00:00',
  ]);
});

it('prints a whole line for each way to settle it', async () => {
  const keys = 'submissions: class\nout: out\ndue: 2026-03-01 23:59 UTC\nlatePenalty: 20%\n';
  const root = folderOf({
    ...sumProblem(),
    'hw.yaml': keys,
    [`class/${onBlackboard(1, 'sum.ts')}`]: RIGHT,
    [`class/${onBlackboard(2, 'report.pdf')}`]: '%PDF',
  });
  const { exitCode, stdout } = await judge(root, ['grade', 'hw.yaml']);
  const totals = [];
  for (const line of stdout.match(/(?<=^ +)7: \{.*\}$/gm)) {
    writeFiles(root, { 'hw.yaml': `${keys}students:\n  ${line}\n` });
    expect((await judge(root, ['grade', 'hw.yaml'])).exitCode).toBe(0);
    totals.push(JSON.parse(readText(join(root, 'out/report.json'))).students[0].total);
  }
  expect([exitCode, totals]).toEqual([1, [100, 0]]);
});
