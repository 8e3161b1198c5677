import { readSiteTime } from '../intake/site-time.ts';
import type { ClassList } from './class-list.ts';
import { columnsNamed, columnsWhere } from './headings.ts';
import { cellOf } from './sheet.ts';

/** What a cell of the Status column in Moodle's worksheet says. */
export interface WorkStatus {
  /** The state is undefined if the cell cannot be understood. */
  readonly state?: keyof typeof STATES;
  readonly lateSeconds?: number;
  /** See `Submission`. */
  readonly extendedTo?: string;
}

// These words are model-written. The first state that fits is taken, because "not submitted" contains "submitted".
const STATES = {
  draft: /draft|entwurf|brouillon|borrador|rascunho|bozza|klad|concept|esborrany|черновик|초안|임시|下書き|草稿/i,
  reopened: /reopened|erneut geöffnet|rouvert|réouvert|re-?abiert|reabert|riapert|heropend|再オープン|重新[开開]/i,
  absent:
    /^(no|not|keine?|pas|aucune?|sin|sem|nenhuma?|não|nessuna?|geen|niet|cap|sense|нет) |없|않|안 |미제출|なし|[未没]/i,
  submitted:
    /submitted|abgegeben|remis|enviad|entregad|submetid|consegnat|inviat|ingestuurd|ingeleverd|tramès|отправлен|제출|提出|提交|繳交/i,
} as const;
const HEADINGS = 'status statut estado stato estat статус 상태 ステータス 状態 状态 狀態'.split(' ');
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(year|jahr|an|año|jaar|jaren|г|лет|년|年)/i, 365 * 86_400],
  [/^(d|tag|jour|giorn|д|일|日|天)/i, 86_400],
  [/^(h|stunde|or[ae]|uur|uren|ч|시간|時間|小[时時])/i, 3600],
  [/^(min|мин|분|分)/i, 60],
  [/^(se[ckg]|сек|초|秒)/i, 1],
];
const AMOUNT = /(?<!\d)(\d+) ?(\p{L}*)/gu;
/** Matches the end date of an extension, the only other part with digits. Moodle counts lateness from that date. */
const DATE = /\d:\d\d|\d{4}/;

export function findStatusColumn({ header, students, keyColumns }: ClassList): number | undefined {
  const [headed] = HEADINGS.flatMap((heading) => columnsNamed(heading, header.cells));
  const isStatus = (column: number): boolean =>
    !keyColumns.includes(column) && students.every(({ row }) => statusIn(cellOf(row, column)).state);
  return headed ?? columnsWhere(header.cells, (_, column) => isStatus(column))[0];
}

/** Parses a cell such as `Submitted for grading - 2 days 3 hours late - Graded`. */
export function statusIn(cell: string): WorkStatus {
  const [first = '', ...notes] = cell.normalize('NFKC').split(' - ');
  const state = (Object.keys(STATES) as (keyof typeof STATES)[]).find((one) => STATES[one].test(first));
  if (state === undefined || /\d/.test(first)) return {};
  // Beside "No submission", a length of time says how long the work is overdue.
  const delay = state === 'absent' ? undefined : notes.find((note) => /\d/.test(note) && !DATE.test(note));
  if (delay === undefined) return notes.some((note) => /\blate\b/i.test(note)) ? {} : { state };
  let lateSeconds = 0;
  for (const [, amount, word = ''] of delay.matchAll(AMOUNT)) {
    const unit = UNITS.find(([spelling]) => spelling.test(word));
    if (!unit) return {};
    lateSeconds += Number(amount) * unit[1];
  }
  const extension = notes.find((note) => DATE.test(note));
  return { state, lateSeconds, ...(extension && { extendedTo: readSiteTime(extension) ?? '' }) };
}
