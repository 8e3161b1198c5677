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
