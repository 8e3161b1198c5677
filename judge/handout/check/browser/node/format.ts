// console.log's formatting. Node lays out long and deep values by many rules, so only those of one line are written.
import { refuse } from './refuse.ts';

const LONGEST_LINE = 71;
/** Node may arrange the items of a longer array in columns. */
const MOST_ITEMS = 6;
const DEEPEST = 2;

/** Gives the text for a value that cannot be written as Node writes it. */
type Fallback = (value: unknown) => string;

export const refuseFormat: Fallback = () => refuse('format');

export function format(values: readonly unknown[], fallback: Fallback): string {
  const show = (value: unknown): string => (typeof value === 'string' ? value : inspectOr(value, fallback));
  const [first, ...rest] = values;
  if (typeof first !== 'string' || rest.length === 0) return values.map(show).join(' ');
  const filled = first.replace(/%[sdifjoOc%]/g, (mark) => {
    if (mark === '%%') return '%';
    if (rest.length === 0) return mark;
    const value = rest.shift();
    if (mark === '%c') return '';
    if (mark === '%j') return `${JSON.stringify(value)}`;
    if (typeof value === 'symbol' || Object(value) === value || /o/i.test(mark)) return fallback(value);
    if (mark === '%s' || (typeof value === 'bigint' && mark !== '%f')) return show(value);
    if (mark === '%d') return show(Number(value));
    // biome-ignore lint/correctness/useParseIntRadix: Node reads "0x10" as 16 here.
    return show(mark === '%i' ? Number.parseInt(`${value}`) : Number.parseFloat(`${value}`));
  });
  return [filled, ...rest.map(show)].join(' ');
}

function inspectOr(value: unknown, fallback: Fallback): string {
  return inspect(value, 0) ?? fallback(value);
}

function inspect(value: unknown, depth: number): string | undefined {
  if (typeof value === 'string') return /['\\\p{C}]/u.test(value) ? undefined : `'${value}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (Object(value) !== value) return Object.is(value, -0) ? '-0' : String(value);
  if (depth > DEEPEST || Object.getOwnPropertySymbols(value).length > 0) return undefined;
  const text = inspectObject(value as object, (inner) => inspect(inner, depth + 1));
  return text !== undefined && text.length <= LONGEST_LINE - 2 * depth ? text : undefined;
}

function inspectObject(value: object, show: (inner: unknown) => string | undefined): string | undefined {
  const list = (open: string, items: readonly (string | undefined)[], close: string): string | undefined => {
    if (items.includes(undefined)) return undefined;
    return items.length === 0 ? open + close : `${open} ${items.join(', ')} ${close}`;
  };
  const pair = (key: string | undefined, sign: string, shown: string | undefined): string | undefined =>
    key && shown && key + sign + shown;
  const prototype = Object.getPrototypeOf(value);
  const keys = Object.keys(value);
  if (prototype === Array.prototype && Array.isArray(value)) {
    const isPlain = keys.length === value.length && keys.every((key, index) => key === `${index}`);
    return isPlain && value.length <= MOST_ITEMS ? list('[', value.map(show), ']') : undefined;
  }
  if (prototype === Set.prototype && value instanceof Set && keys.length === 0) {
    return list(`Set(${value.size}) {`, [...value].map(show), '}');
  }
  if (prototype === Map.prototype && value instanceof Map && keys.length === 0) {
    const entries = [...value].map(([key, inner]) => pair(show(key), ' => ', show(inner)));
    return list(`Map(${value.size}) {`, entries, '}');
  }
  if (prototype !== Object.prototype || Object.prototype.toString.call(value) !== '[object Object]') return undefined;
  const entries = keys.map((key) => {
    const property = Object.getOwnPropertyDescriptor(value, key) ?? {};
    const name = /^[A-Za-z_]\w*$/.test(key) ? key : show(key);
    return 'value' in property ? pair(name, ': ', show(property.value)) : undefined;
  });
  return list('{', entries, '}');
}
