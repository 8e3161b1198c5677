import { classMessages } from '../../../messages/pages/class.ts';
import type { Student } from '../../../model/class/class.ts';
import { studentLabel } from '../../../model/class/named.ts';
import { spreadOf } from '../../../model/class/statistics.ts';
import type { Report } from '../../../model/report/report.ts';
import { flaggedCasesOf } from '../../shared/class-attention.ts';
import { describeMistakes, listSome } from '../../shared/class-mistakes.ts';
import * as outline from '../../shared/class-outline.ts';
import { cacheUseOf } from '../../shared/outline.ts';
import { plainText } from '../../shared/plain-text.ts';
import { dim, good, strong, type TerminalStyle, warning } from '../style.ts';
import { padEnd, shortenMiddle, widest, wrap } from '../width.ts';
import { absentLines, attentionLines, indented, listLines } from './lists.ts';
import { classTableLines } from './table.ts';

const MAX_WHOLE_CLASS = 40;
/** A class larger than MAX_WHOLE_CLASS shows only this many students. */
const MAX_ROWS = 15;
const MAX_ITEMS = 10;
const MAX_IDS = 5;
const MAX_NAMES = 20;
const MAX_PAIRS = 5;
const MAX_MISTAKES = 3;
const BAR_WIDTH = 30;
const ALL = Number.POSITIVE_INFINITY;

/** The teacher's summary. Items that need action come last, because the end of the output stays on the screen. */
export function classParagraphs(report: Report, style: TerminalStyle): string[][] {
  if (outline.isDryRun(report)) return dryRunParagraphs(report, style);
  const { students = [] } = report;
  const flagged = listLines(
    'Cases that nearly everyone fails',
    flaggedCasesOf(report),
    {
      most: MAX_ITEMS,
      show: ({ subject, rate }) => indented(`${subject}: ${rate}`, style).map((line) => warning(line, style)),
    },
    style,
  );
  return [
    headingLines(report, style),
    tableLines(report, style),
    spreadLines(students, style),
    listLines(
      'Common mistakes',
      describeMistakes(report, (text) => text),
      {
        most: MAX_MISTAKES,
        show: ({ problem, sentence, students: ids }) =>
          indented(`${problem}: ${sentence.join('')} (${listSome(ids, MAX_IDS)})`, style),
      },
      style,
    ),
    listLines(
      'Grades that moved',
      outline.movesOf(report),
      { most: MAX_NAMES, show: ({ subject, move }) => indented(`${subject}: ${move}`, style) },
      style,
    ),
    pairLines(report, style),
    absentLines(report, MAX_NAMES, style),
    flagged.length > 0 ? [...flagged, ...indented(classMessages().checkTheCase, style)] : [],
    attentionLines(report, MAX_ITEMS, style),
  ];
}

/** A dry run lists everything, because the teacher uses it to check how files were matched to students. */
function dryRunParagraphs(report: Report, style: TerminalStyle): string[][] {
  const { students = [] } = report;
  const labelOf = (student: Student): string => shortenMiddle(plainText(studentLabel(student)), style.columns - 14);
  const idWidth = widest(outline.problemIdsOf(report).map(plainText));
  const studentLines = (student: Student): string[] => {
    const paint = student.status === 'graded' ? good : warning;
    const notes = outline.notesOf(student);
    const marks = student.status === 'missing' || student.status === 'empty' ? [] : student.marks;
    const facts = marks.map(
      (mark) => `${padEnd(plainText(mark.problem), idWidth)}  ${mark.solution ?? outline.stateText(mark)}`,
    );
    return [
      `  ${paint(outline.statusOf(student, report).padEnd(11), style)}${labelOf(student)}`,
      ...(notes.length > 0 ? indented(notes.join('; '), style, 13).map((line) => warning(line, style)) : []),
      ...facts.flatMap((fact) => indented(fact, style, 13)).map((line) => dim(line, style)),
    ];
  };
  const matched = new Set(students.flatMap(({ marks }) => marks.map(({ solution }) => solution)));
  const files = (title: string, fate: 'used' | 'ignored'): string[] =>
    listLines(
      title,
      outline.filesOf(report, fate).filter(({ path }) => !matched.has(path)),
      { most: ALL, show: ({ path, reason }) => indented(reason ? `${path}: ${reason}` : path, style) },
      style,
    );
  return [
    headingLines(report, style),
    listLines('Students', students, { most: ALL, show: studentLines }, style),
    files('Further files used', 'used'),
    files('Files ignored', 'ignored'),
    attentionLines(report, ALL, style),
  ];
}

function headingLines(report: Report, style: TerminalStyle): string[] {
  const { assignment, results } = report;
  if (!assignment) return [];
  const facts = [`${assignment.layout} layout`, outline.fileCountsOf(report), cacheUseOf(results)].filter(Boolean);
  return [
    strong(shortenMiddle(plainText(outline.assignmentHeading(assignment)), style.columns), style),
    ...wrap(plainText(facts.join(' · ')), style.columns).map((line) => dim(line, style)),
  ];
}

function tableLines(report: Report, style: TerminalStyle): string[] {
  const { students = [] } = report;
  const graded = students.filter(({ total }) => total !== null);
  const isWhole = students.length <= MAX_WHOLE_CLASS;
  const shown = isWhole ? students : graded.sort((a, b) => (a.total ?? 0) - (b.total ?? 0)).slice(0, MAX_ROWS);
  if (shown.length === 0) return [];
  const late = students.filter((student) => student.late).length;
  const remarks = [
    !isWhole && `The ${shown.length} lowest totals; grades.csv has all ${students.length} students.`,
    !isWhole && late > 0 && `${late} handed in late.`,
    shown.some(({ marks }) => marks.some(({ rawScore, score }) => rawScore !== score)) && 'Scores read raw → final.',
  ].filter(Boolean);
  const legend = remarks.length > 0 ? indented(remarks.join(' '), style) : [];
  return [...classTableLines(shown, report, style), ...legend.map((line) => dim(line, style))];
}

function spreadLines(students: readonly Student[], style: TerminalStyle): string[] {
  const spread = spreadOf(students);
  if (!spread || spread.count < 2) return [];
  const tallest = Math.max(...spread.bands.map(({ count }) => count));
  const room = Math.max(1, Math.min(BAR_WIDTH, tallest, style.columns - 16));
  const bars = spread.bands
    .filter(({ count }) => count > 0)
    .map(
      ({ label, count }) =>
        `  ${dim(label.padStart(6), style)} ${'■'.repeat(Math.ceil((room * count) / tallest))} ${count}`,
    );
  return [strong('Spread of totals', style), ...indented(outline.spreadText(spread), style), ...bars];
}

function pairLines(report: Report, style: TerminalStyle): string[] {
  const { similarity } = report;
  if (!similarity) return [];
  const namesOf = outline.createPairNamer(report);
  const list = listLines(
    'Similar pairs',
    similarity.pairs,
    {
      most: MAX_PAIRS,
      show: (pair) =>
        indented(
          `${outline.percent(pair.similarity).padStart(4)}  ${pair.problem}  ${[namesOf(pair).join(' and '), outline.likenessOf(pair, report)].filter(Boolean).join(': ')}`,
          style,
        ),
    },
    style,
  );
  const remarks = [list.length > 0 ? classMessages().forReview : classMessages().noPairs, ...similarity.notes];
  return [
    ...(list.length > 0 ? list : [strong('Similar pairs', style)]),
    ...remarks
      .slice(0, MAX_PAIRS)
      .flatMap((remark) => indented(remark, style))
      .map((line) => dim(line, style)),
  ];
}
