import { expect, it } from 'vitest';
import { renderFeedback } from '../../../judge/reporters/html/feedback/page.ts';
import { renderReport } from '../../../judge/reporters/render.ts';
import { renderStudent } from '../../../judge/reporters/terminal/class/student.ts';
import { renderTerminal } from '../../../judge/reporters/terminal/report.ts';
import { aReport } from '../fixtures.ts';
import { aStudent } from './fixtures.ts';

const style = { columns: 200, colour: false };
const TAKEN = { state: 'found', rawScore: 100, score: 83 };
const OVERRIDDEN = { state: 'found', rawScore: 100, score: 50, overridden: true };
const ZERO = { state: 'found', rawScore: 0, score: 0 };

/** Every view that mentions lateness, without its style sheets and scripts. */
function viewsOf(...changes: object[]): string[] {
  const marks = aStudent('s').marks.map((mark, at) => ({ ...mark, ...changes[at] }));
  const student = aStudent('s', { status: 'graded', late: true, penalty: 0.17, marks });
  const report = aReport([], { students: [student] });
  return [
    renderFeedback(student, [], report.problems, {}),
    renderReport(report, 'html'),
    renderReport(report, 'md'),
    renderTerminal(report, style),
    renderStudent(report, style),
  ].map((text) => text.replace(/<(style|script)\b.*?<\/\1>/gs, ''));
}

it.each([
  ['the policy set the score', [OVERRIDDEN]],
  ['the score was 0', [ZERO, OVERRIDDEN]],
  ['nothing was handed in', []],
  ['nothing could be judged', [{ state: 'error' }]],
])('names no penalty where %s', (_, marks) => {
  for (const text of viewsOf(...marks)) {
    expect(text).toMatch(/\blate\b/);
    expect(text).not.toContain('17%');
  }
});

it('names a penalty that was taken, or that a dry run predicts', () => {
  for (const text of [...viewsOf(TAKEN), ...viewsOf({ state: 'found' })]) expect(text).toContain('17%');
});

it('says that the penalty does not apply to an override', () => {
  for (const text of viewsOf(TAKEN, OVERRIDDEN)) expect(text).toMatch(/17%( except on overrides|\. Nothing is taken)/);
});
