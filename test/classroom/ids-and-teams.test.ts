import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readIntake } from '../../judge/classroom/intake/intake.ts';
import { createMemberFinder } from '../../judge/classroom/members.ts';
import { joinSheets, readOwnerFacts } from '../../judge/classroom/sheets/join/join.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { aStudent } from '../reporters/class/fixtures.ts';
import { folderOf } from '../support/folder.ts';
import { inEnglish } from '../support/words.ts';
import { read } from './intake/read.ts';

const A = 'print(1)\n';
const B = 'print(2)\n';

interface Given {
  readonly roster?: string;
  readonly gradebook?: string;
  readonly teams?: string;
  readonly rosterId?: string;
  readonly entries?: Record<string, string>;
}

async function open(download: Record<string, string>, { roster, gradebook, entries = {}, ...rest }: Given) {
  const root = folderOf({ 'roster.csv': roster, 'book.csv': gradebook });
  const named = (name: string) => ({ path: join(root, name), shownAs: name });
  const files = {
    input: { path: folderOf(download), shownAs: 'in' },
    roster: roster ? named('roster.csv') : undefined,
    gradebook: gradebook ? named('book.csv') : undefined,
    column: 'HW1',
    skip: [],
    ...rest,
  };
  const intake = await readIntake(files.input.path, {
    problems: [{ id: 'sum', title: 'Sum' }],
    kinds: languagesOf({ languages: {} }),
    entryOf: (id) => entries[id],
    lookUpOwners: (owners) => readOwnerFacts(files, owners),
    signal: new AbortController().signal,
  });
  onTestFinished(intake.close);
  const joined = joinSheets(files, intake, false);
  const work = joined.members.map(({ id, submission }) => {
    const attempt = submission?.attempts.get('sum');
    const what = attempt?.state === 'found' ? attempt.path : (attempt?.state ?? 'absent');
    return [id, submission?.late ? `${what} late` : what];
  });
  return { ...joined, work: Object.fromEntries(work), find: createMemberFinder(joined.members) };
}

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,HW1 (77)
Points Possible,,,,,100
"Lee, Ann",101,20260001,ann,X,
"Kim, Bob",102,20260002,bob,X,
"Oh, Cy",103,20260003,cy,X,
`;

describe('ids', () => {
  it("finds a student by any id, and prefers the download's", async () => {
    const roster = 'id,name,username,email\ns1,Ann,s2,home@x.org\ns2,Bob,bob,home@x.org\ns3,Cy,007,';
    const { find } = await open({ 's1/sum.py': A, 's2/sum.py': A }, { roster, rosterId: 'id' });
    expect(['s2', 'BOB', '7', 'nobody', ''].map((id) => find(id)?.id)).toEqual([
      's2',
      's2',
      's3',
      undefined,
      undefined,
    ]);
    expect(() => find('home@x.org')).toThrow(/s1 Ann and s2 Bob/);
  });

  it('asks which of sum.py and sum2.py counts, unless one is a helper', async () => {
    const download = { 's1/sum.py': A, 's1/sum2.py': B, 's2/sum.py': 'import sum2', 's2/sum2.py': B };
    const { work } = await open(download, { roster: 'id\ns1\ns2' });
    expect(work).toEqual({ s1: 'ambiguous', s2: 's2/sum.py' });
  });

  it('takes an entry under any id', async () => {
    const download = { 'leeann_101_9001_a.py': A, 'leeann_101_9002_b.py': B };
    const { work } = await open(download, { gradebook: CANVAS, entries: { 20260001: 'b.py' } });
    expect(work[101]).toBe('leeann_101_9002_b.py');
  });

  it.each([undefined, 'GitHub'])('fills the rows that the roster links to, with --roster-id %s', async (rosterId) => {
    // Ann's GitHub name is Bob's login.
    const roster = 'GitHub,Student number,Name\nbob,20260001,Ann Lee\nocto,20260002,Bob Kim';
    const download = { 'bob/sum.py': A, 'octo/sum.py': B, '20260003/sum.py': A };
    const { gradebook, find, members } = await open(download, { roster, gradebook: CANVAS, rosterId });
    expect(['101', 'bob', '20260002'].map((id) => find(id)?.id)).toEqual(['bob', 'bob', 'octo']);
    const filled = gradebook?.fill(
      members.map(({ id }, n) => aStudent(id, { status: 'graded', total: 10 * n, maxTotal: 100 })),
    );
    expect(filled?.bytes.toString()).toBe(CANVAS.replace('ann,X,', '$&10.00').replace(/(?<=bob,X,).*/s, '20.00\n'));
    expect(inEnglish(filled?.warnings)).toEqual([expect.stringMatching(/links 20260003.* to no row/)]);
  });

  it("does not trust the download's ids just because the gradebook has them all", async () => {
    const download = { 'bob/sum.py': A };
    const given = (roster: string) => open(download, { roster, gradebook: CANVAS });
    const { gradebook } = await given('GitHub,Student number,Name\nbob,20260001,Ann Lee');
    const filled = gradebook?.fill([aStudent('bob', { status: 'graded', total: 10, maxTotal: 100 })]);
    expect(filled?.bytes.toString()).toBe(CANVAS.replace(/(?<=ann,X,).*/s, '10.00\n'));
    await expect(given('GitHub,Student number\nbob,20260001')).rejects.toThrow(/line 4 of book.csv .* but line 3/);
    const { warnings } = await given('GitHub,Name\nbob,Ann Lee');
    expect(inEnglish(warnings)).toEqual([expect.stringContaining('"Kim, Bob" here, but "Ann Lee" in roster.csv')]);
  });

  it('refuses two links that disagree', async () => {
    const roster = 'GitHub,Student number,Login\ng1,20260001,bob\ng2,20260002,ann';
    await expect(open({ 'g1/sum.py': A, 'g2/sum.py': A }, { roster, gradebook: CANVAS })).rejects.toThrow(
      /line 3 of book.csv by "SIS User ID", but line 4/,
    );
  });

  it('reads when the work was handed in', async () => {
    const blackboard = await read({
      'HW_ann_attempt_2026-03-01-10-00-00_sum.py': A,
      'HW_ann_attempt_2026-03-02-01-02-03_sum.py': A,
    });
    expect(blackboard.submissions[0]?.submittedAt).toBe('2026-03-02T01:02:03');
    const metadata = `submission_1:
  :submitters:
  - :sid: '7'
  :created_at: 2026-03-01 23:59:01.123456000 -08:00
  :history:
  - :created_at: 2026-02-01 00:00:00.000000000 Z
`;
    const gradescope = await read({ 'submission_metadata.yml': metadata, 'submission_1/sum.py': A });
    expect(gradescope.submissions[0]?.submittedAt).toBe('2026-03-01T23:59:01-08:00');
  });
});

describe('teams', () => {
  const roster = 'Student number,Name,Group\n20260001,Ann Lee,Owls\n20260002,Bob Kim,owls\n20260003,Cy Oh,';
  const given = { roster, gradebook: CANVAS, teams: 'Group' };
  const LATE = 'owls_LATE_101_9001_sum.py';
  const OTHER = 'kimbob_102_9002_sum.py';

  it('shares a hand-in and its lateness, but only when asked', async () => {
    const { work, warnings } = await open({ [LATE]: A }, given);
    expect(work).toEqual({ 101: `${LATE} late`, 102: `${LATE} late`, 103: 'absent' });
    expect(inEnglish(warnings)).toEqual([]);
    expect((await open({ [LATE]: A }, { ...given, teams: undefined })).work[102]).toBe('absent');
  });

  it('takes the earlier of two copies', async () => {
    expect((await open({ [LATE]: A, [OTHER]: A }, given)).work).toEqual({ 101: OTHER, 102: OTHER, 103: 'absent' });
  });

  it('does not choose between different hand-ins until one member has an entry', async () => {
    const download = { [LATE]: A, [OTHER]: B };
    expect((await open(download, given)).work).toMatchObject({ 101: 'ambiguous late', 102: 'ambiguous late' });
    const settled = await open(download, { ...given, entries: { ann: OTHER } });
    expect(settled.work).toMatchObject({ 101: OTHER, 102: OTHER });
  });

  it("shares the lateness in Moodle's worksheet", async () => {
    const sheet = `Identifier,Full name,Status,Pair
Participant 1,Ann,Submitted for grading - 1 day late,P
Participant 2,Bob,No submission,P`;
    const download = { 'Ann_1_assignsubmission_file/sum.py': A };
    const { members, warnings } = await open(download, { roster: sheet, teams: 'Pair' });
    expect(members.map(({ submission }) => submission?.lateSeconds)).toEqual([86_400, 86_400]);
    expect(inEnglish(warnings)).toEqual([]);
  });

  it('refuses a column that is not there', async () => {
    await expect(open({ [LATE]: A }, { ...given, teams: 'Gruop' })).rejects.toThrow(/No column is headed "Gruop"/);
  });
});
