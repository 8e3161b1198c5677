import { expect, it } from 'vitest';
import { zipFeedback } from '../../judge/classroom/publish/feedback-zip.ts';
import type { Student } from '../../judge/model/class/class.ts';
import type { Report } from '../../judge/model/report/report.ts';
import { aStudent } from '../reporters/class/fixtures.ts';

async function zipFor(layout: string, paths: Record<string, string[]>, changes: Record<string, Partial<Student>> = {}) {
  const files = Object.entries(paths).flatMap(([student, own]) => own.map((path) => ({ path, student })));
  const students = Object.keys(paths).map((id) => aStudent(id, { marks: [], ...changes[id] }));
  const report = { complete: true, results: [], problems: [], students, assignment: { layout, files } };
  const { warnings, bytes = Buffer.alloc(0) } = await zipFeedback(report as unknown as Report, { lang: 'en' });
  // Each name stands 46 bytes into its header in the central directory.
  const names = [...bytes.toString('hex').matchAll(/504b0102/g)].map(({ index }) => {
    const at = index / 2;
    return bytes.toString('utf8', at + 46, at + 46 + bytes.readUInt16LE(at + 28));
  });
  return { bytes, names, warnings };
}

it.each([
  ['moodle', '11', 'wrap/김 민수_11_assignsubmission_file/a.py', '김 민수_11_assignsubmission_file/feedback.html'],
  ['moodle', '11', 'A_B_11_assignsubmission_file_a.py', 'A B_11_assignsubmission_file_/feedback.html'],
  ['moodle', '11', 'Owls_7_assignsubmission_onlinetext/a.html', 'Owls_7_assignsubmission_file/feedback.html'],
  ['canvas', '101', 'aa_LATE_101_9001_work.zip/b_1_2_c.py', 'aa_LATE_101_9001_feedback.txt'],
  ['canvas', '101', 'team_2_101_9001_a.py', 'team_no2_101_9001_feedback.txt'],
  ['canvas', 'anon_aB3xZ', 'LATE_anon_aB3xZ_9001_a.py', 'LATE_anon_aB3xZ_9001_feedback.txt'],
])("names %s's page for %s, who handed in %s", async (layout, id, path, name) => {
  expect((await zipFor(layout, { [id]: [path], absent: [] })).names).toEqual([name]);
});

it('gives a team one page on its newest file, with the same bytes each time', async () => {
  const own = ['owls_101_10002_b.py', 'owls_101_9001_a.py'];
  const first = await zipFor('canvas', { 101: own, 102: own });
  expect(first.names).toEqual(['owls_101_10002_feedback.txt']);
  expect((await zipFor('canvas', { 101: own, 102: own })).bytes).toEqual(first.bytes);
});

it("shows no member's own comment to the team, and warns of each page that is left out", async () => {
  const own = ['owls_101_9001_a.py'];
  const paths = { 101: own, 102: own, 103: ['cy_103_link.html'] };
  const { names, warnings } = await zipFor('canvas', paths, { 102: { comment: 'Do more.' } });
  expect(names).toEqual([]);
  expect(warnings).toEqual([expect.stringMatching(/101, 102.*differ/), expect.stringMatching(/for 103/)]);
});
