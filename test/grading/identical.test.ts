import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { openOutcomeStore } from '../../judge/classroom/outcome-store.ts';
import { contentOf } from '../../judge/files/content.ts';
import { verbatim } from '../../judge/messages/message.ts';
import { folderOf } from '../support/folder.ts';
import { gradeScript, WRONG_ANSWER } from './scripted.ts';

const students = ['ann', 'bo', 'cy', 'di'];
const groups = [{ name: 'all', points: 100, scoring: 'each' }];

function storeAt(folder: string) {
  const executor = { machine: { cpu: 'none' }, toolchain: async () => ({ installation: '1' }) };
  const session = { settings: { languages: {}, allowances: {}, libraries: [] }, executor };
  return openOutcomeStore(join(folder, 'outcomes.log'), session, { reads: true, writes: true });
}

const verdictsOf = ({ results }) =>
  results.map(({ cases, message }) => message ?? cases.map(({ verdict }) => verdict).join(' '));

it.each([1, 3])(
  'runs identical hand-ins once with %i jobs, and stores the outcomes for each student',
  async (slots) => {
    const folder = folderOf();
    const script = { acts: [{ sample: true }, { afterMs: 5 }, WRONG_ANSWER], groups, slots };
    const { report, jobs } = await gradeScript({ ...script, students, outcomeStore: storeAt(folder) });
    expect([jobs.length, verdictsOf(report)]).toEqual([3, students.map(() => 'AC AC WA')]);
    const later = await gradeScript({ ...script, students: ['di'], outcomeStore: storeAt(folder) });
    expect([later.jobs.length, later.verdicts]).toEqual([0, 'AC AC WA']);
  },
);

it('builds a source with an error once', async () => {
  const build = vi.fn(async () => ({ compileError: verbatim('no') }));
  const outcomeStore = storeAt(folderOf());
  const { report } = await gradeScript({ acts: [{}], students, slots: 2, executor: { build }, outcomeStore });
  expect([build.mock.calls.length, report.results.map(({ message }) => message)]).toEqual([1, Array(4).fill('no')]);
});

it('passes no JE on', async () => {
  const { jobs } = await gradeScript({ acts: [{}, { fails: 'x' }], students, outcomeStore: storeAt(folderOf()) });
  expect(jobs).toHaveLength(1 + students.length);
});

it("keeps the points that a student has earned, whatever a classmate's run gives now", async () => {
  const folder = folderOf();
  await gradeScript({ acts: [{}], students: ['bo'], outcomeStore: storeAt(folder) });
  const { report } = await gradeScript({ acts: [WRONG_ANSWER], students, outcomeStore: storeAt(folder) });
  expect(verdictsOf(report)).toEqual(['WA', 'AC', 'WA', 'WA']);
});

it('runs the same text under another name, which a program can see and a message may quote', async () => {
  let count = 0;
  const readSource = () => {
    const entry = `${count++ % 2}.ts`;
    return { language: 'typescript', entry, files: { [entry]: contentOf('') }, libraries: [] };
  };
  const { jobs } = await gradeScript({ acts: [{}], students, readSource, outcomeStore: storeAt(folderOf()) });
  expect(jobs).toHaveLength(2);
});
