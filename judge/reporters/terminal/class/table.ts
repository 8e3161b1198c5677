import type { Student } from '../../../model/class/class.ts';
import { resultsByStudent } from '../../../model/class/named.ts';
import { needsAttention } from '../../../model/class/status.ts';
import type { Report, Result } from '../../../model/report/report.ts';
import { expectationOf } from '../../../model/report/result.ts';
import { sum } from '../../../model/score.ts';
import { markOn, NO_SCORE, notesOf, problemIdsOf, resultOn, scoreText, stateText } from '../../shared/class-outline.ts';
import { plainText } from '../../shared/plain-text.ts';
import { dim, EXPECTATION_STYLES, strong, type TerminalStyle, warning } from '../style.ts';
import { padEnd, padStart, shortenEnd, shortenMiddle, spaces, widest, widthOf, wrap } from '../width.ts';

/** A heading, then a coloured cell for each student. All have the same width. */
type ClassColumn = readonly string[];

const GAP = '  ';
const MAX_NAME_WIDTH = 24;
const MIN_NAME_WIDTH = 8;
const MIN_NOTE_WIDTH = 10;

/** The table of students × problems. If the problems do not fit, it shows only the totals. */
export function classTableLines(students: readonly Student[], report: Report, style: TerminalStyle): string[] {
  const resultsOf = resultsByStudent(report.results);
  const owned = students.map(({ id }) => resultsOf(id));
  const ids = column(
    'id',
    students.map(({ id }) => shortenMiddle(plainText(id), MAX_NAME_WIDTH)),
    padEnd,
    style,
  );
  const totals = students.map(({ rawTotal, total, status }) =>
    total === null ? dim(status, style) : strong(scoreText(rawTotal, total), style),
  );
  const total = column(`total/${students[0]?.maxTotal ?? 0}`, totals, padStart, style);
  const marks = problemIdsOf(report).map((problem) => markColumn(problem, students, owned, style));
  const roomBeside = (columns: readonly ClassColumn[]): number =>
    style.columns - GAP.length - sum(columns.map(([heading = '']) => widthOf(heading) + GAP.length));
  const figures = roomBeside([ids, ...marks, total]) >= MIN_NAME_WIDTH ? [...marks, total] : [total];
  const nameWidth = Math.min(
    MAX_NAME_WIDTH,
    Math.max(MIN_NAME_WIDTH, roomBeside([ids, ...figures]) - MIN_NOTE_WIDTH - 2),
  );
  const names = students.map(({ id, name }) => (name === id ? '' : shortenEnd(plainText(name), nameWidth)));
  const columns = [ids, ...(names.some(Boolean) ? [column('name', names, padEnd, style)] : []), ...figures];
  const lineAt = (index: number): string => columns.map((cells) => GAP + cells[index]).join('');
  const rows = students.flatMap((student, index) => {
    const note = plainText(notesOf(student).join('; '));
    const paint = needsAttention(student) || student.late ? warning : dim;
    if (note === '') return lineAt(index + 1);
    if (widthOf(note) <= roomBeside(columns)) return lineAt(index + 1) + GAP + paint(note, style);
    return [lineAt(index + 1), ...wrap(note, style.columns - 6, 2).map((line) => spaces(6) + paint(line, style))];
  });
  return [lineAt(0), ...rows];
}

function markColumn(
  problem: string,
  students: readonly Student[],
  owned: readonly (readonly Result[])[],
  style: TerminalStyle,
): ClassColumn {
  const parts = students.map((student, index) => {
    const mark = markOn(student, problem);
    const result = resultOn(owned[index] ?? [], problem);
    const verdict = result
      ? EXPECTATION_STYLES[expectationOf(result)].paint(result.verdict, style)
      : dim(stateText(mark), style);
    if (mark?.score != null) return { verdict, score: scoreText(mark.rawScore, mark.score) };
    return { verdict: result ? verdict : '', score: NO_SCORE };
  });
  const verdictWidth = widest(parts.map(({ verdict }) => verdict));
  const scoreWidth = widest(parts.map(({ score }) => score));
  const cells = parts.map(({ verdict, score }) => `${padStart(score, scoreWidth)} ${padEnd(verdict, verdictWidth)}`);
  const heading = padStart(shortenMiddle(plainText(problem), MAX_NAME_WIDTH), scoreWidth);
  return column(heading, cells, padEnd, style);
}

function column(heading: string, cells: readonly string[], pad: typeof padEnd, style: TerminalStyle): ClassColumn {
  const width = widest([heading, ...cells]);
  return [dim(heading, style), ...cells].map((cell) => pad(cell, width));
}
