import type { Result } from '../../model/report/report.ts';
import { notableCase } from '../../model/report/result.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { hasFigures, nameOf, remarkOf } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import { type View, verdictLabel } from '../shared/view.ts';
import { caseMarks, casesPerMarkFor } from './marks.ts';
import type { TerminalStyle } from './style.ts';
import { widest } from './width.ts';

/** The column widths that all the tables share, so that the columns before the marks line up. */
export interface SharedColumns {
  readonly approximate: boolean;
  readonly name: number;
  readonly verdict: number;
  /** The language of the verdicts. If their names do not fit in the table, the legend gives them. */
  readonly view: View;
  readonly time: number;
  readonly memory: number;
  readonly score: number;
  /** The width that is left for the marks and the note. */
  readonly rest: number;
}

/** The column widths of one problem's table, chosen so that its lines align and fit the terminal. */
export interface TableLayout extends SharedColumns {
  readonly marks: number;
  readonly note: number;
  readonly caseCount: number;
  readonly casesPerMark: number;
}

interface Figures {
  readonly time: string;
  readonly memory: string;
  readonly score: string;
}

export const HEADINGS: Figures = { time: 'time', memory: 'memory', score: 'score' };

/** The width of the indent, the expectation's symbol, and the gaps between the columns. */
const FRAME_WIDTH = 4 + 2 + 2 + 2 + 1 + 2 + 2;
/** Solution names may always take this share of the width that the figures leave. */
const NAME_SHARE = 0.42;
const MIN_NAME_WIDTH = 8;
/** Verdict names are shown only if they leave this width for the solution names, marks and notes. */
const MIN_ROOM = 28;
/** A note shrinks down to this width so that every case can keep its own mark. */
const MIN_NOTE_WIDTH = 11;
const MAX_NOTE_WIDTH = 28;

/** Measures the columns that all tables share, from all the results in the report. */
export function measureColumns(results: readonly Result[], style: TerminalStyle, approximate: boolean): SharedColumns {
  const figures = [HEADINGS, ...results.map((result) => figuresOf(result, approximate))];
  const time = widest(figures.map((figure) => figure.time));
  const memory = widest(figures.map((figure) => figure.memory));
  const score = widest(figures.map((figure) => figure.score));
  const free = style.columns - FRAME_WIDTH - time - memory - score;
  const verdictWidth = (wording: View): number =>
    widest(results.map((result) => verdictLabel(result.verdict, wording)));
  const view = free - verdictWidth(style) >= MIN_ROOM ? { lang: style.lang } : {};
  const verdict = verdictWidth(view);
  const room = free - verdict;

  const spare = room - marksWidth(results, Number.POSITIVE_INFINITY, 1) - noteWidth(results);
  const longestName = widest(results.map((result) => plainText(nameOf(result))));
  const name = Math.min(longestName, Math.max(MIN_NAME_WIDTH, Math.floor(room * NAME_SHARE), spare));
  return { approximate, name, verdict, view, time, memory, score, rest: room - name };
}

export function measureTable(results: readonly Result[], shared: SharedColumns): TableLayout {
  const caseCount = results.reduce((most, { cases }) => Math.max(most, cases.length), 0);
  const { rest } = shared;
  const leastMarks = caseCount <= rest - MIN_NOTE_WIDTH ? caseCount : Math.floor(rest / 2);
  const marksRoom = Math.max(1, leastMarks, rest - noteWidth(results));
  const casesPerMark = casesPerMarkFor(caseCount, marksRoom);
  const marks = marksWidth(results, marksRoom, casesPerMark);
  return { ...shared, marks, note: rest - marks, caseCount, casesPerMark };
}

export function figuresOf(result: Result, approximate: boolean): Figures {
  const figure = (text: string): string => (hasFigures(result) ? `${approximate ? '~' : ''}${text}` : '-');
  return {
    time: figure(formatTime(result.cpuMs)),
    memory: figure(formatBytes(result.memoryBytes)),
    score: String(result.score ?? '-'),
  };
}

function marksWidth(results: readonly Result[], room: number, casesPerMark: number): number {
  return results.reduce((most, { cases }) => Math.max(most, caseMarks(cases, room, casesPerMark).length), 0);
}

function noteWidth(results: readonly Result[]): number {
  const notes = results.map((result) => [notableCase(result)?.name, remarkOf(result)].filter(Boolean).join(', '));
  return Math.min(MAX_NOTE_WIDTH, widest(notes.map(plainText)));
}
