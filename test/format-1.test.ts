import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { type LoggedCase, OutcomeLog } from '../judge/classroom/outcome-log.ts';
import { readJournal } from '../judge/files/journal.ts';
import { packageRoot } from '../judge/files/package.ts';
import type { Report } from '../judge/model/report/report.ts';
import { readGate } from '../judge/regression/hook/gate.ts';
import { readReport } from '../judge/workspace/report-file.ts';
import { repositoryOf } from './regression/repository.ts';
import { folderOf, readText, writeFiles } from './support/folder.ts';
import { JUDGE, reportOf } from './support/judge.ts';
import { needs } from './support/requirements.ts';

const FIXTURES = join(packageRoot, 'test/fixtures/format-1');
const GRADE = 'grade class -p sum -p half --policy policy.yaml --out graded'.split(' ');
const stored: Report = JSON.parse(readText(FIXTURES, 'graded/report.json'));

const runsOf = ({ results }: Report) =>
  results.flatMap(({ student, cases }) =>
    cases.filter(({ cached }) => !cached).map(({ name }) => `${student} ${name}`),
  );
const essenceOf = ({ problems, results, students }: Report) => ({
  problems,
  totals: students?.map(({ id, total, previous }) => [id, total, previous]),
  results: results.map(({ verdict, limits, groups, cases }) => {
    return [verdict, limits, groups, cases.map(({ name, sample, inputHash }) => [name, sample, inputHash])];
  }),
});

it('reads a report whole', () => {
  expect(readReport(join(FIXTURES, 'graded/report.json'))).toEqual(stored);
});

it.runIf(needs('Linux', process.platform === 'linux'))('regrades a folder, and runs only its failures', async () => {
  const root = folderOf();
  cpSync(FIXTURES, root, { recursive: true });
  const regraded = await reportOf(root, GRADE);
  const [half, sum] = stored.problems;
  const problems = [half, { ...sum, samples: [expect.objectContaining({ name: 'sample' })] }];
  expect(essenceOf(regraded)).toEqual({ ...essenceOf(stored), problems });
  expect(runsOf(regraded)).toEqual(['bob negative']);

  // The old keys miss some changes, so an outcome that has been taken over must not be found by them again.
  const log = new OutcomeLog(join(root, 'graded/outcomes.log'), false);
  const olds = [...readJournal<LoggedCase>(join(FIXTURES, 'graded/outcomes.log'))].filter(({ on }) => on);
  expect(olds.map(({ of, on }) => log.entriesOf(of)?.cases.has(on))).toEqual(Array(9).fill(false));

  const again = await reportOf(writeFiles(root, { 'policy.yaml': 'latePenalty: 20%' }), GRADE);
  expect([runsOf(again), again.students?.[1].previous?.total]).toEqual([[], stored.students?.[1].total]);
});

it('guards a push through an installed hook', () => {
  const { top, git, commit } = repositoryOf({
    'problems/sum.yaml': 'limits: { time: 5s, memory: 256MB }',
    'testcases/sum.yaml': 'cases: [{ input: "1", output: "1" }]',
  });
  const gate = readText(FIXTURES, 'hook/judge-pre-push')
    .replace('/path/to/node', `'${process.execPath}'`)
    .replace('/path/to/judge.cjs', `'${JUDGE}'`);
  writeFiles(top, { '.git/judge-pre-push': gate, '.git/hooks/pre-push': readText(FIXTURES, 'hook/pre-push') });
  chmodSync(join(top, '.git/hooks/pre-push'), 0o755);
  expect([...readGate(join(top, '.git/judge-pre-push'))]).toEqual([['', ['--max-slowdown', '2']]]);
  commit({ 'solutions/sum/a.js': 'console.log(2);' });
  expect(git('push', 'origin', 'main')).toMatchObject({ exitCode: 1, all: expect.stringContaining('new failure') });
});
