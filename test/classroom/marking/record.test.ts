import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test } from 'vitest';
import { openCourse } from '../../../judge/classroom/course.ts';
import {
  addRubricItem,
  cellIn,
  rereadCourse,
  saveCell,
  saveDecision,
  studentNow,
  writeNote,
} from '../../../judge/classroom/marking/record.ts';
import { readGradeRequest } from '../../../judge/cli/commands/grade/request.ts';
import { openNearestWorkspace } from '../../../judge/cli/locate.ts';
import { languagesOf } from '../../../judge/languages/registry.ts';
import { renderFeedback } from '../../../judge/reporters/html/feedback/page.ts';
import { renderFeedbackText } from '../../../judge/reporters/text/feedback.ts';
import { folderOf, readText } from '../../support/folder.ts';
import { judge } from '../../support/judge.ts';
import { RIGHT, sumProblem } from '../../support/sum.ts';

const BARE = '# Mine\nsubmissions: class\nmanual: { style: 10 }   # tidy\nmarks: marks.csv\n';
const YAML = `${BARE}rubric:\n  magic: { mark: style, points: -1, text: Name it. } # often\n`;
const STYLE = { mark: 'style' };

async function open(sheet, yaml = YAML) {
  const root = folderOf({
    ...sumProblem(),
    'class/ann/sum.ts': RIGHT,
    'class/bo/sum.ts': RIGHT,
    'hw.yaml': yaml,
    'marks.csv': sheet,
  });
  const workspace = openNearestWorkspace({ directory: root });
  const { files, problems } = readGradeRequest({}, join(root, 'hw.yaml'), workspace);
  const course = await openCourse(files, {
    problems,
    kinds: languagesOf(workspace.settings),
    signal: new AbortController().signal,
  });
  onTestFinished(course.close);
  const save = (column, value, seen = '', student = 'ann') => saveCell(course, { student, column, seen, value });
  return { root, course, save, bytes: () => readFileSync(join(root, 'marks.csv')) };
}
const withNotes = (notes, yaml = YAML) => open(`id,style,notes\nann,1.5,"${notes}"\n`, yaml);

test.each([
  ['sum.ts:1 magic', 0.5],
  ['SUM.ts: 1 Magic\r\n\r\nmagic', 0],
  ['sum/sum.ts:2 Magic numbers hurt.', 1.5],
  ['sum.ts:2 ""magic""', 1.5],
])('the notes %j leave a mark of %d', async (notes, score) => {
  expect(studentNow((await withNotes(notes)).course, 'ann', []).manual[0].score).toBe(score);
});

test.each([
  ['sum.ts:1 magci', /"magic"/],
  ['sum.ts:1 Magci', /"magic"/],
  ['sum.ts:1 naming', /names no item/],
  ['sum.ts:1 magic.', /not just the item/],
  ['sum.ts:1 magic; sum.ts:2 magic', /not just the item/],
  ['sum.ts:1 Good. sum.ts:2 magic', /second note/],
  ['sum.ts 1 magic', /does not start with a file/],
  ['sum.ts:1-2 magic', /does not start with a file/],
  ['main.py:1 magic', /names no file/],
  ['sum.ts:3 magic', /from 1 to 2/],
  ['sum.ts:1', /says nothing/],
])('the note %j is refused', async (notes, cause) => {
  await expect(withNotes(notes)).rejects.toMatchObject({
    faults: [{ line: 2, message: expect.stringMatching(cause) }],
  });
});

test("an item's mark must exist", async () => {
  await expect(withNotes('', YAML.replace('mark: style', 'mark: styel'))).rejects.toMatchObject({
    faults: [{ line: 6 }],
  });
});

test("a teacher's own column of notes stays private", async () => {
  const { save, bytes } = await withNotes('came at 11:59', BARE);
  const { course } = await save('notes', 'sum.ts:1 Well put.');
  expect(studentNow(course, 'ann', []).notes).toEqual([{ problem: 'sum', file: 'sum.ts', line: 1, text: 'Well put.' }]);
  expect(`${bytes()}`).toBe('id,style,notes,"line notes"\nann,1.5,"came at 11:59","sum.ts:1 Well put."\n');
});

test('a save adds what is missing, and changes no other byte', async () => {
  const { save, bytes } = await open('Title\r\nid; Style\r\nann; "3"');
  await save(STYLE, '7.5', '', 'bo');
  await save('comment', 'Good');
  expect(`${bytes()}`).toBe('Title\r\nid; Style;comment\r\nann; "3";Good\r\nbo;7,5\r\n');
});

test('a blank sheet is written on the first save', async () => {
  const { save, course } = await open('');
  await save('notes', 'sum.ts:1 magic');
  expect(cellIn(await rereadCourse(course), 'ann', 'notes')).toBe('sum.ts:1 magic');
});

test("another writer's change and an open spreadsheet are respected", async () => {
  const { root, save, bytes } = await open('id,style\nann,3\n');
  expect(await save(STYLE, '5', '4')).toMatchObject({ saved: false, value: '3' });
  await expect(save(STYLE, '11', '3')).rejects.toThrow(/not from 0 to 10/);
  writeFileSync(join(root, '.~lock.marks.csv#'), '');
  await expect(save(STYLE, '5', '3')).rejects.toThrow(/open in a spreadsheet/);
  expect(`${bytes()}`).toBe('id,style\nann,3\n');
});

test('text reads back as it was typed', async () => {
  const { save, course, bytes } = await open('id,style,comment\nann,3,\nbo,,\n');
  let seen = '';
  for (const text of [
    '=1+1',
    '- a\n- b',
    '"quoted"',
    `'"a"`,
    "'=x",
    '1/2',
    '5',
    'a;=b',
    'a, "b"',
    'bo, look\nbo, again',
    '#N/A',
    '한글 😀',
  ]) {
    await save('comment', text, seen);
    seen = cellIn(await rereadCourse(course), 'ann', 'comment');
    expect(seen).toBe(text);
    expect(`${bytes()}`).not.toMatch(/ann,3,"?(=[^"]|-)/);
  }
  for (const text of ['magic', 'magic is bad', 'ok', '"a"', '좋아요']) {
    const line = writeNote({ problem: 'sum', file: 'sum.ts', line: 1, text }, course.marking.rubric, course.members[0]);
    const saved = await save('notes', line, cellIn(await rereadCourse(course), 'ann', 'notes'));
    expect(studentNow(saved.course, 'ann', []).notes[0].text).toBe(text);
  }
});

test.each(['cp949', 'utf-16le', 'utf-16be'])(
  'a sheet in %s keeps its encoding, and loses no character',
  async (encoding) => {
    const sheet = (comment) =>
      iconv.encode(`id,style,comment\nann,3,${comment}\nbo,4,좋아요\n`, encoding, { addBOM: true });
    const { save, course, bytes } = await open(sheet(''));
    await save('comment', '잘했어요');
    expect(bytes()).toEqual(sheet('잘했어요'));
    await save('comment', '😀', '잘했어요');
    const now = await rereadCourse(course);
    expect(['ann', 'bo'].map((id) => cellIn(now, id, 'comment'))).toEqual(['😀', '좋아요']);
  },
);

test.each([
  [YAML, `${YAML}  long: { mark: style, points: -2, text: "a: b, #c" }\n`],
  [BARE, `${BARE}rubric:\n  long: { mark: style, points: -2, text: "a: b, #c" }\n`],
  [`rubric: # none\n${BARE}`, `rubric: # none\n  long: { mark: style, points: -2, text: "a: b, #c" }\n${BARE}`],
  [`rubric: {}\n${BARE}`, `rubric: { long: { mark: style, points: -2, text: "a: b, #c" } }\n${BARE}`],
])('an item is added to %j', async (before, after) => {
  const { root, course } = await open('', before);
  await addRubricItem(course, 'long', { mark: 'style', points: -2, text: 'a: b, #c' });
  expect(readText(root, 'hw.yaml')).toBe(after);
});

test("a decision joins the student's own lines", async () => {
  const { root, course } = await open('', `students:\r\n  ANN:\r\n    late: true # ask\r\n# end\r\n${BARE}`);
  await saveDecision(course, 'ann', { late: 2 });
  await saveDecision(course, 'ann', { problem: 'sum', entry: 'sum.ts' });
  await saveDecision(course, 'bo', { late: 0 });
  await expect(saveDecision(course, 'bo', { problem: 'no', entry: 'a' })).rejects.toThrow(/not being graded/);
  expect(readText(root, 'hw.yaml')).toBe(
    `students:\r\n  ANN:\r\n    late: 2 # ask\r\n    entry: { sum: sum.ts }\r\n  bo: { late: 0 }\r\n# end\r\n${BARE}`,
  );
});

test("a student's feedback has the title, the notes, the whole answer and the true cause of no grade", async () => {
  const output = Array.from({ length: 900 }, (_, index) => `row${index}`).join('\n');
  const root = folderOf({
    ...sumProblem({}, [{ input: '1 2', output, sample: true }]),
    'class/ann/sum.ts': RIGHT,
    'hw.yaml': `title: Week two\n${YAML}latePenalty: { perDay: 10% }\nstudents: { ann: { late: true } }\n`,
    'marks.csv': 'id,style,notes\nann,9,"sum.ts:2 magic\nsum.ts:1 Well <b>put</b>."\n',
  });
  await judge(root, ['grade', 'hw.yaml', '--out', 'out']);
  const { students, results, problems } = JSON.parse(readText(root, 'out/report.json'));
  const page = readText(root, 'out/feedback/ann.html');
  for (const shown of [page, renderFeedbackText(students[0], results, problems, {}, 'Week two')]) {
    expect(shown).toMatch(/Week two.*how many days.*put.*Name it\..*style -1.*row899/s);
  }
  expect(page).not.toContain('<b>put');
  expect(renderFeedback(students[0], [], [], {})).toContain('sum.ts:2: Name it. (style -1)');
});
