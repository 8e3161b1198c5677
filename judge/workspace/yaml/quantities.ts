import type { NoAllowance } from '../../model/problem.ts';
import { formatBytes, formatTime, KB, MB } from '../../model/units.ts';
import { quoted } from './schema-errors.ts';

/** A parsed value, or an error message that gives the cause and the fix. */
export type Parsed<T> = { readonly value: T } | { readonly error: string };

/** A kind of quantity, counted in milliseconds or in bytes. */
export interface Measure {
  readonly units: readonly (readonly [names: RegExp, size: number])[];
  /** The unit of a number that is written without one, and the largest number for which that unit is assumed. */
  readonly bare: { readonly size: number; readonly most: number; readonly name: string; readonly likelier: string };
  /** In units up to this size, three digits after a comma are thousands, because nobody writes thousandths. */
  readonly wholeUpTo: number;
  readonly least: number;
  readonly most: number;
  readonly format: (amount: number) => string;
  readonly examples: string;
}

export interface Scaling {
  readonly factor: number;
  readonly extra: number;
}

const GB = 1024 * MB;

export const TIME: Measure = {
  units: [
    [/^(ms|msecs?|millis|milliseconds?|밀리초|ミリ秒|毫秒|мс)$/, 1],
    [/^(s|secs?|seconds?|초|秒|с|сек|секунд[аы]?)$/, 1000],
    [/^(mins?|minutes?|분|分)$/, 60_000],
  ],
  bare: { size: 1000, most: 60, name: 's', likelier: 'ms' },
  wholeUpTo: 1,
  least: 1,
  most: 3_600_000,
  format: formatTime,
  examples: '2s or 1500ms',
};

export const MEMORY: Measure = {
  units: [
    [/^(b|bytes?|바이트)$/, 1],
    [/^(k|ki?b|ki(lo|bi)bytes?|kbytes?|킬로바이트|кб)$/, KB],
    [/^(m|mi?b|me(ga|bi)bytes?|mbytes?|메가|메가바이트|мб|мегабайта?)$/, MB],
    [/^(g|gi?b|gi(ga|bi)bytes?|gbytes?|기가|기가바이트|гб)$/, GB],
  ],
  bare: { size: MB, most: 16_384, name: 'MB', likelier: 'KB' },
  wholeUpTo: MB,
  least: MB,
  most: 64 * GB,
  format: formatBytes,
  examples: '128MB or 1GB',
};

export const OUTPUT: Measure = { ...MEMORY, least: 1, most: 4 * GB };

/** These notes say that a limit gets no allowance. The captured group names time, memory or both. */
const NO_ALLOWANCE_NOTES: readonly RegExp[] = [
  /추가 ?((?:시간|메모리)(?:[ ,/및과와]{1,3}(?:추가 ?)?(?:시간|메모리))?)[이가은는]? ?없/g,
  /\b(?:no|without) (?:extra|additional|bonus) ((?:time|memory)(?:(?: or | and | ?\/ ?)(?:time|memory))?)/g,
  /\b(?:no|without) (time|memory) (?:allowance|bonus)/g,
];

/** Reads a limit as problem pages print it. A note in brackets after the unit is left to `readLimitNotes`. */
export function readQuantity(text: string, measure: Measure): Parsed<number> {
  const match = /^([\d.][\d., ]*)(?:(\p{L}+)\.? ?(?:\(.*\))?)?$/u.exec(tidy(text));
  const [, digits = '', unit] = match ?? [];
  const size = unit === undefined ? measure.bare.size : measure.units.find(([names]) => names.test(unit))?.[1];
  const unreadable = {
    error: `cannot read ${quoted(text)}. Write a number and a unit, such as ${measure.examples}.`,
  };
  if (size === undefined) return unreadable;
  const number = readDigits(digits.trim(), size <= measure.wholeUpTo);
  if (number === undefined) return unreadable;
  if (number === 'ambiguous') {
    const fix = `Write it without a separator, such as ${measure.examples}.`;
    return { error: `the separator in ${quoted(text)} may mark thousands or decimals. ${fix}` };
  }
  const { most, name, likelier } = measure.bare;
  if (unit === undefined && number > most) {
    return { error: `${number} has no unit. Write ${number}${likelier}, or ${number}${name} if that is meant.` };
  }
  const amount = number * size;
  if (amount >= measure.least && amount <= measure.most) return { value: Math.round(amount) };
  const range = `${measure.format(measure.least)} to ${measure.format(measure.most)}`;
  return { error: `${quoted(text)} is outside the range of ${range}. Check its unit.` };
}

/** Finds notes such as `(no extra time)` in a problem's limits. Any other note is ignored. */
export function readLimitNotes(...limits: readonly (string | undefined)[]): NoAllowance {
  const text = tidy(limits.join(' '));
  const ruledOut = NO_ALLOWANCE_NOTES.flatMap((note) => [...text.matchAll(note)].map(([, what]) => what)).join(' ');
  return {
    ...(/time|시간/.test(ruledOut) && { noExtraTime: true }),
    ...(/memory|메모리/.test(ruledOut) && { noExtraMemory: true }),
  };
}

/** Reads an allowance: `x3 + 2s`, `x3` or `+2s`. */
export function readScaling(text: string, measure: Measure): Parsed<Scaling> {
  const [, times, extraText] = /^(?:[x×*] ?(\d+(?:\.\d+)?))? ?(?:\+ ?(.+))?$/.exec(tidy(text)) ?? [];
  const factor = Number(times ?? 1);
  if ((times ?? extraText) === undefined || factor <= 0 || factor > 100) {
    const example = `x2 + ${measure.examples.split(' ')[0]}`;
    return { error: `cannot read ${quoted(text)}. Write a factor up to 100, an extra or both, as in "${example}".` };
  }
  const extra = readQuantity(extraText ?? '0', { ...measure, least: 0 });
  return 'error' in extra ? extra : { value: { factor, extra: extra.value } };
}

function tidy(text: string): string {
  const visible = text.normalize('NFKC').replace(/\p{Cf}/gu, '');
  return visible.replace(/\s+/g, ' ').trim().toLowerCase();
}

function readDigits(digits: string, whole: boolean): number | 'ambiguous' | undefined {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) && digits.includes(whole ? '.' : ',')) return 'ambiguous';
  if (/^[1-9]\d{0,2}([, ]\d{3})+$/.test(digits)) return Number(digits.replace(/[, ]/g, ''));
  return /^(\d+|\d*[.,]\d+)$/.test(digits) ? Number(digits.replace(',', '.')) : undefined;
}
