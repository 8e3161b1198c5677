import type { Parsed } from '../../workspace/yaml/quantities.ts';
import { quoted } from '../../workspace/yaml/schema-errors.ts';

/** The name of a time zone, or a fixed offset from UTC in milliseconds. */
type Zone = string | number;

export interface Due {
  /** As the teacher wrote it. */
  readonly text: string;
  /** The time that a clock in `zone` shows, in milliseconds, counted as if it were in UTC. */
  readonly clock: number;
  /** True if no seconds were written, so that the whole minute is on time. */
  readonly isWholeMinute: boolean;
  readonly zone: Zone;
}

const DAY_MS = 86_400_000;
const MINUTE_MS = 60_000;
/** Stands for a site's own deadline where the policy has none. Its days all have 24 hours. */
const SOME_MINUTE: Due = { text: '', clock: 0, isWholeMinute: true, zone: 0 };
const EXAMPLE = '2026-03-01 23:59 Asia/Seoul';
const DATE_AND_TIME =
  /^(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?: *([ap]m)\b)? *(.*)$/i;
const OFFSET = /^(?:UTC|GMT)? ?([+-])(\d\d?)(?::?([0-5]\d))?$/i;

export function readDue(typed: string): Parsed<Due> {
  const text = typed.normalize('NFKC').replace('−', '-').trim();
  const time = readClockTime(text);
  if (!time) return { error: `write a real date, a time and a zone, such as ${EXAMPLE}, not ${quoted(typed)}.` };
  const zone = readZone(time.zoneText);
  if (zone === undefined) {
    const cause = time.zoneText === '' ? 'it has no time zone' : `${quoted(time.zoneText)} is no clear time zone`;
    return { error: `${cause}. End it with a zone's name, as in ${EXAMPLE}, or with an offset, such as +09:00.` };
  }
  return { value: { text, clock: time.clock, isWholeMinute: !time.hasSeconds, zone } };
}

/** Counts the days that had begun after `due` at a site's time. A time that has no zone is read in the zone of `due`. */
export function daysLateAt(submittedAt: string, due: Due): number | undefined {
  const time = readClockTime(submittedAt);
  const zone = time?.zoneText ? readZone(time.zoneText) : due.zone;
  if (!time || zone === undefined) return undefined;
  return countDays(Math.min(...instantsAt(time.clock, zone)), due);
}

/** Counts the days of a delay that Moodle gives. `extendedTo` is the end of an extension, from which Moodle counts. */
export function daysLateAfter(seconds: number, due: Due = SOME_MINUTE, extendedTo?: string): number {
  const extension = extendedTo === undefined ? undefined : readClockTime(extendedTo);
  const deadline = extendedTo === undefined ? due : extension ? { ...due, clock: extension.clock } : SOME_MINUTE;
  // Moodle leaves out the minutes of a delay of days, so after "2 days late" the third day has begun.
  const delay = seconds * 1000 + (seconds * 1000 >= DAY_MS ? MINUTE_MS : 0);
  const start = deadline.clock - (deadline.clock % MINUTE_MS);
  return countDays(Math.max(...instantsAt(start, deadline.zone)) + delay, deadline);
}

/** Each day ends when the zone's clocks show the due time again, so a day may have 23 or 25 hours. */
function countDays(instant: number, { clock, isWholeMinute, zone }: Due): number {
  const lastSecond = clock + (isWholeMinute ? MINUTE_MS - 1000 : 0);
  const endOf = (day: number): number => Math.max(...instantsAt(lastSecond + day * DAY_MS, zone));
  let days = Math.max(0, Math.floor((instant - endOf(0)) / DAY_MS) - 1);
  while (instant > endOf(days)) days++;
  return days;
}

/** `clock` is the time that a clock shows, counted as if it were in UTC. */
function readClockTime(text: string): { clock: number; hasSeconds: boolean; zoneText: string } | undefined {
  const match = DATE_AND_TIME.exec(text);
  if (!match) return undefined;
  const [year = 0, month = 0, day = 0, shownHour = 0, minute = 0, second = 0] = match
    .slice(1, 7)
    .map((digits) => Number(digits ?? 0));
  const half = match[7]?.toLowerCase();
  if (half && (shownHour < 1 || shownHour > 12)) return undefined;
  const hour = half ? (shownHour % 12) + (half === 'pm' ? 12 : 0) : shownHour;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  const sinceMidnight = ((hour * 60 + minute) * 60 + second) * 1000;
  const isRealDate = midnight.getUTCMonth() === month - 1 && midnight.getUTCDate() === day;
  if (!isRealDate || minute > 59 || second > 59 || sinceMidnight > DAY_MS) return undefined;
  return { clock: midnight.getTime() + sinceMidnight, hasSeconds: match[6] !== undefined, zoneText: match[8] ?? '' };
}

function readZone(text: string): Zone | undefined {
  if (/^(Z|UTC|GMT)$/i.test(text)) return 0;
  const [, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  if (sign)
    return Number(hours) > 14 ? undefined : Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  // Intl takes some abbreviations too, but one may stand for several zones: it reads BST as Bangladesh's time.
  if (!text.includes('/')) return undefined;
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: text.replaceAll(' ', '_') }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** When the clocks change, a time happens twice or never. Both readings are returned, to choose for the student. */
function instantsAt(clock: number, zone: Zone): number[] {
  if (typeof zone === 'number') return [clock - zone];
  const format = new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
  const offsetAt = (instant: number): number => {
    const name = format.formatToParts(instant).find(({ type }) => type === 'timeZoneName');
    return Number(readZone(name?.value ?? ''));
  };
  const readings = [clock - DAY_MS, clock + DAY_MS].map((near) => clock - offsetAt(near));
  const real = readings.filter((instant) => instant + offsetAt(instant) === clock);
  return real.length > 0 ? real : readings;
}
