const GROUPED = /^([1-9]\d{0,2}(?:([,.'’ ])\d{3})(?:\2\d{3})*)(?:([.,])(\d+))?$/;

/**
 * Parses a number with a decimal point or comma. A lone mark before three digits, as in 1,000, groups thousands if it
 * is `groupMark`, and starts decimals if `groupMark` is another mark. Without a `groupMark`, it gives no number.
 */
export function parseNumber(cell: string, groupMark: string | undefined): number | undefined {
  const plain = cell.normalize('NFKC');
  const [, whole, mark, decimalMark, fraction = '0'] = GROUPED.exec(plain) ?? [];
  if (whole !== undefined && mark !== decimalMark) {
    const couldBeDecimal = /^\d+[.,]\d+$/.test(plain);
    if (!couldBeDecimal || mark === groupMark) return Number(`${whole.replace(/\D/g, '')}.${fraction}`);
    if (groupMark === undefined) return undefined;
  }
  return /^-?\d+([.,]\d+)?(e[+-]?\d{1,2})?$/i.test(plain) ? Number(plain.replace(',', '.')) : undefined;
}

/** Parses a mark from 0 to `maximum`. Otherwise it returns the cause and the fix, worded to follow the mark's name. */
export function parseMark(cell: string, maximum: number): number | string {
  const plain = cell
    .normalize('NFKC')
    .replace(/^'?\+?/, '')
    .replace(/^\u2212/, '-')
    .replace(/^(?=[.,]\d)/, '0');
  const readings = [...new Set([parseNumber(plain, ','), parseNumber(plain, '.')])].filter((one) => one !== undefined);
  if (readings.length === 0) return `is not a number. Write one from 0 to ${maximum}, or leave the cell blank.`;
  const [mark, rival] = readings.filter((one) => one >= 0 && one <= maximum);
  if (mark === undefined) return `is not from 0 to ${maximum}. Correct it, or use adjust for a bonus or a deduction.`;
  if (rival === undefined) return Math.abs(mark);
  return `could be ${mark} or ${rival}. Write it without groups, and with at most two decimals.`;
}
