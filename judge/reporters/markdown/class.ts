import { classMessages } from '../../messages/pages/class.ts';
import type { Student } from '../../model/class/class.ts';
import { resultsByStudent } from '../../model/class/named.ts';
import { rankCases, spreadOf } from '../../model/class/statistics.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { attentionItemsOf, flaggedCasesOf } from '../shared/class-attention.ts';
import { describeMistakes } from '../shared/class-mistakes.ts';
import * as outline from '../shared/class-outline.ts';
import { caveatsOf, sectionsOf } from '../shared/outline.ts';
import { proseLines } from '../shared/plain-text.ts';
import { type View, verdictLabel } from '../shared/view.ts';
import { padEnd, shortenEnd } from '../terminal/width.ts';
import { codeBlock, codeSpan, fitText, ICONS, inlineText, tableRow } from './text.ts';

const LEGEND = 'Where the policy changed a score, it reads raw → final.';
const MAX_PAIRS_WITH_CODE = 5;
const MAX_MISTAKES = 10;
const MAX_CODE_LINES = 60;
const CODE_WIDTH = 48;
const BAR_WIDTH = 20;
/** When the report must be shortened, it shows the code of one similar pair for every this many rows. */
const ROWS_PER_PAIR = 50;

/** The text fits in `maxBytes`: every list is cut to the same length until it does. */
export function renderClassMarkdown(report: Report, view: View, maxBytes: number): string {
  const say = classMessages();
  const { expectation, text } = outline.classSummaryOf(report);
  const { students = [], assignment, similarity, warnings } = report;
  const resultsOf = resultsByStudent(report.results);
  const problems = outline.problemIdsOf(report);
  const attentionItems = attentionItemsOf(report).map(({ kind, subject, fix }) => {
    return [kind, codeSpan(subject), inlineText(proseLines(fix).join(' '))];
  });
  const flagged = flaggedCasesOf(report).map(({ subject, rate }) => [codeSpan(subject), rate]);
  const moves = outline.movesOf(report).map(({ subject, move }) => [codeSpan(subject), move]);
  const mistakes = describeMistakes(report, codeSpan)
    .slice(0, MAX_MISTAKES)
    .map(({ problem, sentence, remark }) => [codeSpan(problem), sentence.join(''), remark && inlineText(remark)]);
  const rows = students.map((student) => studentRow(student, resultsOf(student.id), report, view));
  const rates = sectionsOf(report).flatMap(({ problem, results }) =>
    rankCases(results).map((rate) => [
      codeSpan(problem.id),
      codeSpan(rate.name),
      rate.ran > 0 ? outline.percent(rate.share) : '–',
      `${outline.rateText(rate)}${rate.flagged ? ` ${ICONS.error} **nearly everyone fails**` : ''}`,
    ]),
  );
  const namesOf = outline.createPairNamer(report);
  const pairs = (similarity?.pairs ?? []).map((pair) => {
    return [outline.percent(pair.similarity), codeSpan(pair.problem), ...namesOf(pair).map(codeSpan)];
  });
  const ignored = outline
    .filesOf(report, 'ignored')
    .map(({ path, reason = '' }) => [codeSpan(path), inlineText(reason)]);
  const longest = Math.max(...[attentionItems, rows, rates, pairs, ignored, warnings].map(({ length }) => length));

  return fitText(maxBytes, Math.max(longest, MAX_PAIRS_WITH_CODE * ROWS_PER_PAIR), (most) => {
    const section = (
      title: string,
      headings: readonly string[],
      cells: readonly string[][],
      lead?: string,
    ): string[] =>
      cells.length === 0 ? [] : [`## ${title}`, ...(lead ? [lead] : []), ...tableBlocks(headings, cells, most)];
    const blocks = [
      outline.isDryRun(report) ? '# Class report: dry run' : '# Class report',
      `${ICONS[expectation]} **${text}**`,
      ...caveatsOf(report).map((caveat) => `> **Note:** ${caveat}`),
      ...warnings.slice(0, most).map((warning) => `> **Warning:** ${inlineText(warning)}`),
      ...section('Needs attention', ['What', 'Who', 'Fix'], attentionItems),
      ...section('Cases that nearly everyone fails', ['Case', 'Students'], flagged, say.checkTheCase),
      ...section('Common mistakes', ['Problem', 'Mistake', 'Evidence'], mistakes),
      ...section('Grades that moved', ['Student', 'Total'], moves),
      ...spreadBlocks(students),
      ...section('Students', ['Id', 'Name', 'Status', ...problems.map(codeSpan), 'Total', 'Notes'], rows, LEGEND),
      ...section('Pass rates', ['Problem', 'Case', 'Rate', 'Students'], rates),
      ...section('Similar pairs', ['Alike', 'Problem', 'Student', 'Student'], pairs, say.forReview),
      ...(similarity && pairs.length === 0 ? ['## Similar pairs', say.noPairs] : []),
      ...pairBlocks(report, Math.min(MAX_PAIRS_WITH_CODE, Math.floor(most / ROWS_PER_PAIR))),
      ...(similarity?.notes ?? []).map((note) => `> **Note:** ${inlineText(note)}`),
      ...(assignment ? ['## Files', `${codeSpan(assignment.input)} has ${outline.fileCountsOf(report)}.`] : []),
      ...(ignored.length > 0 ? tableBlocks(['Ignored', 'Why'], ignored, most) : []),
      '---',
      `Judged at ${codeSpan(report.createdAt)} by judge ${codeSpan(report.judgeVersion)} on ${codeSpan(report.machine.cpu)}.`,
    ];
    return `${blocks.join('\n\n')}\n`;
  });
}

function tableBlocks(headings: readonly string[], rows: readonly string[][], most: number): string[] {
  const lines = [tableRow(headings), `${'|---'.repeat(headings.length)}|`, ...rows.slice(0, most).map(tableRow)];
  const rest = `The HTML and JSON reports have ${rows.length - most} more, for which there is no room here.`;
  return [lines.join('\n'), ...(rows.length > most ? [rest] : [])];
}

function studentRow(student: Student, results: readonly Result[], report: Report, view: View): string[] {
  const marks = outline.problemIdsOf(report).map((problem) => {
    const mark = outline.markOn(student, problem);
    if (outline.isDryRun(report)) return mark?.solution ? codeSpan(mark.solution) : outline.stateText(mark);
    const result = outline.resultOn(results, problem);
    const verdict = result ? verdictLabel(result.verdict, view) : outline.stateText(mark);
    return mark?.score == null ? verdict : `${verdict} ${outline.scoreText(mark.rawScore, mark.score)}`;
  });
  return [
    codeSpan(student.id),
    student.name && inlineText(student.name),
    outline.statusOf(student, report),
    ...marks,
    student.total === null ? outline.NO_SCORE : `**${outline.scoreText(student.rawTotal, student.total)}**`,
    outline.notesOf(student).map(inlineText).join('; '),
  ];
}

function spreadBlocks(students: readonly Student[]): string[] {
  const spread = spreadOf(students);
  if (!spread) return [];
  const tallest = Math.max(...spread.bands.map(({ count }) => count));
  const bars = spread.bands.map(({ label, count }) =>
    `${label.padStart(6)} ${String(count).padStart(4)} ${'█'.repeat(Math.ceil((BAR_WIDTH * count) / tallest))}`.trimEnd(),
  );
  return ['## Spread of scores', `Of ${spread.count} graded: ${outline.spreadText(spread)}.`, codeBlock(bars)];
}

function pairBlocks(report: Report, most: number): string[] {
  const { pairs = [], listings = [] } = report.similarity ?? {};
  return pairs.slice(0, most).map((pair, index) => {
    const [left = [], right = []] = (['left', 'right'] as const).map((side) =>
      proseLines(listings[pair[side].listing]?.text ?? '').map(
        (line, at) => `${outline.isInPassage(pair, side, at + 1) ? '>' : ' '} ${shortenEnd(line, CODE_WIDTH)}`,
      ),
    );
    const row = (a = '', b = ''): string => `${padEnd(a, CODE_WIDTH + 2)} │ ${b}`.trimEnd();
    const length = Math.max(left.length, right.length);
    const lines = [
      row(...outline.createPairNamer(report)(pair)),
      ...Array.from({ length: Math.min(length, MAX_CODE_LINES) }, (_, at) => row(left[at], right[at])),
      ...(length > MAX_CODE_LINES ? ['… the HTML report has the rest'] : []),
    ];
    const summary = `Pair ${index + 1}, ${outline.percent(pair.similarity)} alike; &gt; marks what matches`;
    return `<details>\n<summary>${summary}</summary>\n\n${codeBlock(lines)}\n\n</details>`;
  });
}
