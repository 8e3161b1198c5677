import { classMessages } from '../../messages/pages/class.ts';
import { markdownMessages } from '../../messages/pages/markdown.ts';
import type { Student } from '../../model/class/class.ts';
import { resultsByStudent } from '../../model/class/named.ts';
import { rankCases, spreadOf } from '../../model/class/statistics.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { attentionItemsOf, flaggedCasesOf } from '../shared/class-attention.ts';
import { describeMistakes, listSome } from '../shared/class-mistakes.ts';
import * as outline from '../shared/class-outline.ts';
import { originNotesOf } from '../shared/origins.ts';
import { caveatsOf, sectionsOf } from '../shared/outline.ts';
import { proseLines } from '../shared/plain-text.ts';
import { type View, verdictLabel } from '../shared/view.ts';
import { padEnd, shortenEnd } from '../terminal/width.ts';
import { codeBlock, codeSpan, fitText, ICONS, inlineText, tableRow } from './text.ts';

const MAX_PAIRS_WITH_CODE = 5;
const MAX_MISTAKES = 10;
const MAX_NAMED = 20;
const MAX_CODE_LINES = 60;
const CODE_WIDTH = 48;
const BAR_WIDTH = 20;
/** When the report must be shortened, it shows the code of one similar pair for every this many rows. */
const ROWS_PER_PAIR = 50;

/** The text fits in `maxBytes`: every list is cut to the same length until it does. */
export function renderClassMarkdown(report: Report, view: View, maxBytes: number): string {
  const say = classMessages(view);
  const md = markdownMessages(view);
  const { expectation, text } = outline.classSummaryOf(report, view);
  const { students = [], assignment, similarity, warnings } = report;
  const resultsOf = resultsByStudent(report.results);
  const problems = outline.problemIdsOf(report);
  const attentionItems = attentionItemsOf(report, view).map(({ kind, subject, fix }) => {
    return [say.kinds[kind], codeSpan(subject), inlineText(proseLines(fix).join(' '))];
  });
  const flagged = flaggedCasesOf(report, view).map(({ subject, rate }) => [codeSpan(subject), rate]);
  const moves = outline.movesOf(report, view).map(({ subject, move }) => [codeSpan(subject), move]);
  const mistakes = describeMistakes(report, codeSpan, view)
    .slice(0, MAX_MISTAKES)
    .map(({ problem, sentence, remark, labels }) => [
      codeSpan(problem),
      sentence.join(''),
      remark && inlineText(remark),
      listSome(labels.map(codeSpan), MAX_NAMED, view),
    ]);
  const { id, name, status, notes } = say.headings;
  const rows = students.map((student) => studentRow(student, resultsOf(student.id), report, view));
  const rates = sectionsOf(report).flatMap(({ problem, results }) =>
    rankCases(results).map((rate) => [
      codeSpan(problem.id),
      codeSpan(rate.name),
      rate.ran > 0 ? outline.percent(rate.share) : '–',
      `${outline.rateText(rate, view)}${rate.flagged ? ` ${ICONS.error} **${md.nearlyEveryoneFails}**` : ''}`,
    ]),
  );
  const namesOf = outline.createPairNamer(report);
  const pairs = (similarity?.pairs ?? []).map((pair) => {
    const likeness = outline.likenessOf(pair, report, view);
    return [
      `${outline.percent(pair.similarity)}${likeness ? `, ${likeness}` : ''}`,
      codeSpan(pair.problem),
      ...namesOf(pair).map(codeSpan),
    ];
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
      cells.length === 0 ? [] : [`## ${title}`, ...(lead ? [lead] : []), ...tableBlocks(headings, cells, most, view)];
    const blocks = [
      `# ${outline.isDryRun(report) ? md.dryRunTitle : md.classTitle}`,
      `${ICONS[expectation]} **${text}**`,
      ...[...caveatsOf(report, view), ...originNotesOf(report.problems, view).map(inlineText)].map(
        (caveat) => `> **${md.note}:** ${caveat}`,
      ),
      ...warnings.slice(0, most).map((warning) => `> **${md.warning}:** ${inlineText(warning)}`),
      ...section(say.attention, md.headings.attention, attentionItems),
      ...section(md.flagged, md.headings.flagged, flagged, say.checkTheCase),
      ...section(say.mistakes, [...md.headings.mistakes, say.roster], mistakes),
      ...section(say.moved, md.headings.moves, moves),
      ...spreadBlocks(students, view),
      ...section(say.roster, [id, name, status, ...problems.map(codeSpan), md.total, notes], rows, md.legend),
      ...section(md.rates, md.headings.rates, rates),
      ...section(say.similar, md.headings.pairs, pairs, say.forReview),
      ...(similarity && pairs.length === 0 ? [`## ${say.similar}`, say.noPairs] : []),
      ...pairBlocks(report, Math.min(MAX_PAIRS_WITH_CODE, Math.floor(most / ROWS_PER_PAIR)), view),
      ...(similarity?.notes ?? []).map((note) => `> **${md.note}:** ${inlineText(note)}`),
      ...(assignment
        ? [`## ${say.files}`, md.filesIn(codeSpan(assignment.input), outline.fileCountsOf(report, view))]
        : []),
      ...(ignored.length > 0 ? tableBlocks(md.headings.ignored, ignored, most, view) : []),
      '---',
      md.judgedAt(codeSpan(report.createdAt), codeSpan(report.judgeVersion), codeSpan(report.machine.cpu)),
    ];
    return `${blocks.join('\n\n')}\n`;
  });
}

function tableBlocks(headings: readonly string[], rows: readonly string[][], most: number, view: View): string[] {
  const lines = [tableRow(headings), `${'|---'.repeat(headings.length)}|`, ...rows.slice(0, most).map(tableRow)];
  const rest = markdownMessages(view).moreRows(rows.length - most);
  return [lines.join('\n'), ...(rows.length > most ? [rest] : [])];
}

function studentRow(student: Student, results: readonly Result[], report: Report, view: View): string[] {
  const marks = outline.problemIdsOf(report).map((problem) => {
    const mark = outline.markOn(student, problem);
    if (outline.isDryRun(report)) return mark?.solution ? codeSpan(mark.solution) : outline.stateText(mark, view);
    const result = outline.resultOn(results, problem);
    const verdict = result ? verdictLabel(result.verdict, view) : outline.stateText(mark, view);
    return mark?.score == null ? verdict : `${verdict} ${outline.scoreText(mark.rawScore, mark.score)}`;
  });
  return [
    codeSpan(student.id),
    student.name && inlineText(student.name),
    outline.statusOf(student, report, view),
    ...marks,
    student.total === null ? outline.NO_SCORE : `**${outline.scoreText(student.rawTotal, student.total)}**`,
    outline.notesOf(student, view).map(inlineText).join('; '),
  ];
}

function spreadBlocks(students: readonly Student[], view: View): string[] {
  const md = markdownMessages(view);
  const spread = spreadOf(students);
  if (!spread) return [];
  const tallest = Math.max(...spread.bands.map(({ count }) => count));
  const bars = spread.bands.map(({ label, count }) =>
    `${label.padStart(6)} ${String(count).padStart(4)} ${'█'.repeat(Math.ceil((BAR_WIDTH * count) / tallest))}`.trimEnd(),
  );
  return [`## ${md.spread}`, md.spreadOf(spread.count, outline.spreadText(spread, view)), codeBlock(bars)];
}

function pairBlocks(report: Report, most: number, view: View): string[] {
  const md = markdownMessages(view);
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
      ...(length > MAX_CODE_LINES ? [md.moreCode] : []),
    ];
    const summary = md.pair(index + 1, outline.percent(pair.similarity));
    return `<details>\n<summary>${summary}</summary>\n\n${codeBlock(lines)}\n\n</details>`;
  });
}
