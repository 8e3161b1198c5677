const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** A file's name cannot have a colon, so `11:59 PM` may be `1159 PM` or `11_59 PM`. */
const TIME = /(?<!\d)(\d\d?)[:_.h ]?(\d\d) ?(?:([ap])\.?m\.?)?$/i;

/** Turns a time as a site shows it, such as `Mar 1, 2027 1159 PM`, into ISO 8601. It never guesses at `03-01-2027`. */
export function readSiteTime(shown: string): string | undefined {
  const text = shown.normalize('NFKC').trim().toLowerCase();
  const time = TIME.exec(text);
  const date = time && readDate(text.slice(0, time.index));
  if (!time || !date) return undefined;
  const [, shownHour, minute, half] = time;
  const hour = half ? (Number(shownHour) % 12) + (half === 'p' ? 12 : 0) : Number(shownHour);
  return `${date.map(padded).join('-')}T${padded(hour)}:${minute}:00`;
}

function readDate(text: string): number[] | undefined {
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  const [first = 0, second = 0] = numbers;
  if (numbers.length === 3 && first > 999) return numbers;
  const month = (text.match(/\p{L}+/gu) ?? []).map((word) => MONTHS.indexOf(word.slice(0, 3)) + 1).findLast(Boolean);
  return month && numbers.length === 2 && second > 999 ? [second, month, first] : undefined;
}

function padded(number: number): string {
  return String(number).padStart(2, '0');
}
