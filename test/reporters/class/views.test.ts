import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { compareReports } from '../../../judge/model/report/compare.ts';
import { redactReport } from '../../../judge/model/report/redact.ts';
import type { Report } from '../../../judge/model/report/report.ts';
import { renderGrades } from '../../../judge/reporters/formats/grades.ts';
import { renderReport } from '../../../judge/reporters/render.ts';
import { fileCountsOf } from '../../../judge/reporters/shared/class-outline.ts';
import { feedbackFileName } from '../../../judge/reporters/shared/feedback-name.ts';
import { renderChanges } from '../../../judge/reporters/terminal/changes.ts';
import { renderStudent } from '../../../judge/reporters/terminal/class/student.ts';
import { renderTerminal } from '../../../judge/reporters/terminal/report.ts';
import { widest } from '../../../judge/reporters/terminal/width.ts';
import { useBrowser } from '../../support/browser.ts';
import { needs } from '../../support/requirements.ts';
import { aClass, aStudent } from './fixtures.ts';

const style = { columns: 80, colour: false };
const small = aClass();
const openPage = useBrowser();

describe('the terminal', () => {
  it('tells the teacher what to do, within its width', () => {
    const text = renderTerminal(small, style);
    expect(text).toMatch(/0002 +Student 0002 +83 → 41.5 WA +100 → 50 AC +183 → 91.5/);
    for (const part of ['name one.ts or two.ts', 'stray.ts', 'm 학생 가', '1799, case n6: 0 of 12 passed', '90%  9663'])
      expect(text).toContain(part);
    expect(text).toContain('0003 Student 0003: 1 → 116');
    expect(text).not.toMatch(/expected/);
    expect(widest(text.split('\n'))).toBeLessThanOrEqual(80);
  });

  it('stays short for a large class, but lists everyone in a dry run', () => {
    const large = aClass(300);
    expect(renderTerminal(large, style).split('\n').length).toBeLessThan(90);
    const dry = { ...large, results: [], assignment: { ...large.assignment, dryRun: true } } as Report;
    const text = renderTerminal(dry, style);
    for (const { path } of large.assignment?.files ?? []) expect(text).toContain(path);
    expect(text).toContain('300 ready');
  });

  it('explains the grade of one student in full', () => {
    const text = renderStudent({ ...small, students: small.students?.slice(2, 3) }, style);
    for (const part of ['ab'.repeat(32), '10 s, 128 MB', 'SECRET', 'raw 116, final 116', 'PRIVATE remark'])
      expect(text).toContain(part);
    expect(text.match(/^ {2}(AC|WA) +n\d/gm)).toHaveLength(12);
  });

  it("shows a student no hidden case's name and no note for the teacher, if redacted", () => {
    const students = small.students?.filter(({ id }) => id === '0003' || id === 'a');
    const text = renderStudent(redactReport({ ...small, students }), style);
    expect(text).toContain('Hidden case 6');
    expect(text).not.toMatch(/SECRET|PRIVATE|\bn[2-6]\b|class\//);
  });

  it('names a student whose grade only the policy moved', () => {
    const students = small.students?.map((one) => (one.id === '0002' ? { ...one, total: 183 } : one));
    expect(renderChanges(compareReports(small, { ...small, students }), style)).toContain(
      '0002 Student 0002: 91.5 → 183',
    );
  });
});

it('keeps hostile ids and names as text in every view', () => {
  const hostile = '=1+1\x1b[2J<img src=x>|\n';
  const report = { ...small, students: [aStudent(hostile, { name: hostile, status: 'error', reason: hostile })] };
  const pages = (['html', 'junit'] as const).map((format) => renderReport(report, format));
  const texts = [
    renderTerminal(report, style),
    renderStudent(report, style),
    renderReport(report, 'md'),
    renderGrades(report),
  ];
  for (const text of [...pages, ...texts]) expect(text).not.toContain('\x1b');
  for (const page of pages) expect(page).not.toContain('<img');
  expect(parse(renderGrades(report), { bom: true })[1]?.slice(0, 2).join('')).toMatch(/^'=.*'=/);
});

it('leaves a grade blank, never 0, where there is none', () => {
  const rows = renderGrades(small).split('\r\n');
  expect(rows[2]).toBe('0002,Student 0002,graded,yes,83,41.5,100,50,183,91.5,200,,0002.html');
  expect(rows).toContain('e,Student e,error,no,,,,,,,200,,e.html');
});

it('gives every id a safe file name of its own, whatever the disk', () => {
  const ids = [
    'ab',
    'Ab',
    'AB',
    'a/b',
    'a b',
    '../ab',
    'con',
    'nul.x',
    '',
    '가',
    '가'.normalize('NFD'),
    '😀',
    '가'.repeat(300),
  ];
  const names = ids.map(feedbackFileName);
  expect(new Set(names.map((name) => name.normalize().toLowerCase())).size).toBe(ids.length);
  for (const name of names) expect(name).toMatch(/^(?!con\.|nul\.)[\p{L}\p{N}][\p{L}\p{N}~-]{0,60}\.html$/u);
});

it('carries the student into the other formats', () => {
  expect(JSON.parse(renderReport(small, 'json'))).toEqual(small);
  expect(renderReport(small, 'csv')).toContain('0002,Student 0002,9663,class/0002/9663.ts');
  expect(renderReport(small, 'junit')).toMatch(/name="9663\/0002 Student 0002"[\s\S]*name="\(missing\)"/);
  expect(renderReport(small, 'github').match(/::error/g)).toHaveLength(1);
  expect(JSON.parse(renderReport(small, 'gradescope'))).not.toHaveProperty('score');
  expect(renderReport(small, 'md')).toMatch(/WA 83 → 41.5[\s\S]*nearly everyone fails[\s\S]*nothing is deducted/);
  expect(Buffer.byteLength(renderReport(aClass(1000, 2), 'md'))).toBeLessThan(65_536);
});

it.runIf(needs('chromium'))('sorts and filters the students, and opens evidence', async () => {
  const { page, troubles } = await openPage(renderReport(small, 'html'));
  const ids = () => page.locator('.roster tbody tr:not([hidden]) th').allTextContents();
  await page.dispatchEvent('.roster .fact:has-text("Total")', 'click');
  const sorted = await ids();
  expect([sorted[0], ...sorted.slice(-4)]).toEqual(['0001', 'a', 'e', 'm', 'u']);
  await page.selectOption('#kind', 'late');
  expect((await ids()).sort()).toEqual(['0002', '0007', '0012']);
  await page.fill('#search', 'student 0007');
  expect(await ids()).toEqual(['0007']);
  await page.dispatchEvent('[data-student="0007"] [data-problem="1799"]', 'click');
  expect(await page.textContent('#evidence')).toMatch(/0007 Student 0007.*Case n6/);
  expect(troubles).toEqual([]);
});

it("counts a team's file once", () => {
  const files = ['a', 'b'].map((student) => ({ path: 'team.py', fate: 'used', student }));
  expect(fileCountsOf({ assignment: { files } })).toBe('1 file: 1 used, 0 ignored, 0 unmatched');
});

it('shows an overridden score in the grid', () => {
  const students = [aStudent('0001', {}, { score: 37, maxScore: 40, overridden: true })];
  expect(renderReport({ ...small, students }, 'html')).toContain('37<small>/40</small> <small>override</small>');
});

it("opens a class's report with the assignment's title, as text", () => {
  const titled = { ...small, assignment: { ...small.assignment, title: 'Loops <b>' } };
  expect(renderTerminal(titled, style)).toMatch(/^Loops <b> · class\.zip\n/);
  expect(renderReport(titled, 'html')).toMatch(/Loops &(lt|#60);b&(gt|#62); · class\.zip/);
});
