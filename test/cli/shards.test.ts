import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { mergeShards } from '../../judge/model/report/merge-shards.ts';
import type { Report } from '../../judge/model/report/report.ts';
import { faultsOf, folderOf, readText, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { READ, RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';

const PROBLEM = sumProblem({}, SUM_CASES.slice(0, 1));
const VARYING = ['createdAt', 'cpuMs', 'wallMs', 'memoryBytes', 'cached'];
const steady = (report: Report) =>
  JSON.parse(JSON.stringify(report, (key, value) => (VARYING.includes(key) ? 0 : value)));
const shardsOf = (root: string, command: string[], count: number) =>
  Promise.all(Array.from({ length: count }, (_, at) => reportOf(root, [...command, '--shard', `${at + 1}/${count}`])));
const faultOf = (...reports: Report[]) =>
  faultsOf(() => mergeShards(reports.map((report, at) => ({ file: `${at}.json`, report })))).join();

it('merges the shards of a run into what one run gives, and refuses any other set', async () => {
  const root = folderOf({ ...PROBLEM, 'solutions/sum/a.ts': RIGHT, 'solutions/sum/b.ts': WRONG });
  const [first, second, empty] = await shardsOf(root, ['run'], 3);
  expect([first, second, empty].map(({ results, exitCode }) => [results.length, exitCode])).toEqual([
    [1, 0],
    [1, 1],
    [0, 0],
  ]);
  expect(readText(root, 'reports/shard-3-of-3/report.md')).toContain('shard 3/3');
  expect(existsSync(join(root, 'reports/report.json'))).toBe(false);
  const files = [3, 1, 2].map((index) => `reports/shard-${index}-of-3/report.json`);
  const whole = await reportOf(root);
  expect(steady(await reportOf(root, ['report', ...files]))).toEqual(steady(whole));

  const alone = await judge(root, ['report', files[1]]);
  expect([alone.exitCode, alone.stderr]).toEqual([2, expect.stringContaining('2/3, 3/3 are missing')]);
  expect(faultOf(first, second, second, empty)).toContain('2/3 is given twice');
  expect(faultOf(first, second, empty, whole)).toContain('a whole report');
  expect(faultOf(first, { ...second, shard: { work: '', ...second.shard, index: 2, count: 2 } })).toContain('is 1/3');

  const elsewhere = folderOf();
  cpSync(root, elsewhere, { recursive: true });
  const third = () => reportOf(elsewhere, ['run', '--shard', '3/3', '--jobs', '1']);
  expect(faultOf(first, second, await third())).toBe('');
  writeFiles(elsewhere, { 'solutions/sum/b.ts': RIGHT });
  expect(faultOf(first, second, await third())).toContain('different work');
});

it('merges the shards of a class into the folder that one run gives', async () => {
  const copied = `${READ}let total = 0;\nfor (const value of [a, b]) {\n  if (value > 0) total += value;\n  else total -= Math.abs(value);\n}\nconst seen = new Map();\nwhile (seen.size < 3) seen.set(seen.size, total * 2);\nconsole.log(seen.get(0) / 2);\n`;
  const root = folderOf({
    ...PROBLEM,
    'class/s1/a.ts': copied,
    'class/s2/a.ts': copied,
    'class/s3/a.ts': WRONG,
    'class/notes.txt': 'Hello',
    'book.csv': 'Student,ID,Grade\nA,s1,\nB,s2,\nC,s3,\nD,s4,\n',
  });
  const sheet = ['--gradebook', 'book.csv', '--column', 'Grade'];
  const command = ['grade', 'class', '--similarity', '--allow-unconfined', ...sheet];
  const shards = await shardsOf(root, command, 2);
  expect(shards.map(({ students = [] }) => students.map(({ id }) => id).join())).toEqual(['s1,s3', 's2,s4']);
  const home = join(root, 'reports/class-sum');
  expect(readdirSync(join(home, 'shard-1-of-2')).filter((name) => !name.startsWith('report.'))).toEqual([
    '.gitignore',
    '.judge-written.json',
  ]);

  const files = [2, 1].map((index) => join(home, `shard-${index}-of-2/report.json`));
  const merged = await reportOf(root, ['report', ...files, ...sheet, '--out', 'merged']);
  const whole = await reportOf(root, command);
  expect(steady(merged)).toEqual(steady(whole));
  expect([merged.similarity?.pairs.length, merged.assignment?.files.length]).toEqual([1, 4]);
  const pages = readdirSync(join(home, 'feedback')).map((name) => `feedback/${name}`);
  for (const name of ['grades.csv', 'gradebook.csv', 'assignment.json', ...pages])
    expect(readText(root, 'merged', name)).toBe(readText(home, name));
  expect(readText(root, 'merged/.gitignore')).toBe('*\n');

  const over = await judge(root, [...command, '--shard', '1/2', '--out', 'merged']);
  expect([over.exitCode, over.stderr]).toEqual([2, expect.stringContaining('whole class')]);
});

it('fills the rows that the roster links to, and refuses wrong rows without the roster', async () => {
  // Ann's GitHub name is Bob's login.
  const book = 'Name,Student number,Login,Grade\nAnn Lee,20260001,ann,\nBob Kim,20260002,bob,\n';
  const roster = 'GitHub,Student number,Name\nbob,20260001,Ann Lee\n';
  const root = folderOf({ ...PROBLEM, 'class/bob/sum.ts': RIGHT, 'book.csv': book, 'roster.csv': roster });
  await shardsOf(root, ['grade', 'class', '--allow-unconfined', '--roster', 'roster.csv'], 1);
  const merge = ['report', 'reports/class-sum/shard-1-of-1/report.json', '--gradebook', 'book.csv'];
  await judge(root, merge);
  expect(readText(root, 'reports/class-sum/gradebook.csv')).toBe(book.replace('ann,', '$&100.00'));
  rmSync(join(root, 'roster.csv'));
  const { exitCode, stderr } = await judge(root, merge);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('"Bob Kim" here, but "Ann Lee"')]);
});

it.each([
  ['run --shard 0/3', 'such as 1/3'],
  ['run --shard 4/3', 'such as 1/3'],
  ['grade class --shard 1/0', 'such as 1/3'],
  ['run --shard 1/2 --watch', 'cannot be used with'],
  ['grade class --shard 1/2 --student s1', 'cannot be used with'],
])('refuses %s', async (command, words) => {
  const { exitCode, stderr } = await judge(folderOf(PROBLEM), command.split(' '));
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(words)]);
});
