// read-excel-file reads an error, and a formula with no value, as a blank cell. It also ignores number formats, so it reads
// the id 007 as 7, and 80% as the mark 0.8. These functions turn such cells into text before the library sees them.

/** The text that stands for a formula whose value was not saved. */
export const UNCALCULATED = '#UNCALCULATED!';

/** Excel keeps this many digits of a number, and replaces the others with zeros. */
const KEPT_DIGITS = 15;
const BUILT_IN_FORMATS: Readonly<Record<string, string>> = { 9: '0%', 10: '0.00%' };
const CELL = /<((?:\w+:)?)c(\s[^<>]*)>([^<]*(?:<(?!\/?(?:\w+:)?c[\s>])[^<]*)*)<\/\1c>/g;
const EMPTY_CELL = /<(?:\w+:)?c\s[^<>]*\/>/g;
const EMPTY_ROW = /<(?:\w+:)?row\s[^<>]*(?:\/>|>\s*<\/(?:\w+:)?row>)/g;

/** Returns the number format of each cell style. */
export function numberFormatsIn(styles: string): (string | undefined)[] {
  const tags = (xml: string, name: string): string[] => xml.match(new RegExp(`<(\\w+:)?${name}\\s[^<]*`, 'g')) ?? [];
  const codes = new Map(
    tags(styles, 'numFmt').map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')]),
  );
  return tags(styles.split('cellXfs')[1] ?? '', 'xf').map((tag) => {
    const id = attribute(tag, 'numFmtId') ?? '0';
    return codes.get(id) ?? BUILT_IN_FORMATS[id];
  });
}

/** Rewrites those cells of a sheet, and removes empty cells and rows, of which a formatted column may have a million. */
export function prepareCells(sheet: string, formats: readonly (string | undefined)[]): string {
  const prepare = (cell: string, prefix: string, attributes: string, content: string): string => {
    const asText = (text: string): string =>
      `<${prefix}c r="${attribute(attributes, 'r')}" t="str"><${prefix}v>${text}</${prefix}v></${prefix}c>`;
    const type = attribute(attributes, 't') ?? 'n';
    const value = /<(?:\w+:)?v>([^<]+)/.exec(content)?.[1];
    if (value === undefined) return type !== 'str' && /<(\w+:)?f[\s>]/.test(content) ? asText(UNCALCULATED) : cell;
    if (type === 'e') return asText(value);
    const format = (type === 'n' && formats[Number(attribute(attributes, 's') ?? 0)]) || '';
    if (/^0{2,20}$/.test(format) && /^\d+$/.test(formatNumber(value))) {
      return asText(formatNumber(value).padStart(format.length, '0'));
    }
    return /[0#] ?%/.test(format) ? asText(`${formatNumber(String(Number(value) * 100))}%`) : cell;
  };
  return sheet.replace(EMPTY_CELL, '').replace(EMPTY_ROW, '').replace(CELL, prepare);
}

/** Returns the highest row and column that the sheet names. An address that cannot be read counts as endless. */
export function sizeOf(sheet: string): { rows: number; columns: number } {
  let rows = 0;
  let columns = 1;
  for (const [tag] of sheet.matchAll(/<(?:[^\s<>:]+:)?(?:c|row)\s[^<]*/g)) {
    const [, letters = '', row = Infinity] = /^([A-Z]{0,3})(\d+)$/.exec(attribute(tag, 'r') ?? '0') ?? [];
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, column);
  }
  return { rows, columns };
}

/** Writes a number without binary noise. One whose last digits are lost gets an exponent, so it is refused as an id. */
export function formatNumber(stored: string): string {
  if (/^\d+$/.test(stored) && /[1-9]/.test(stored.slice(KEPT_DIGITS))) return stored;
  const rounded = Number(stored).toPrecision(KEPT_DIGITS);
  return rounded.includes('e+') ? rounded.toUpperCase() : String(Number(rounded));
}

function attribute(tag: string, name: string): string | undefined {
  const [, double, single] = new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`).exec(tag) ?? [];
  return double ?? single;
}
