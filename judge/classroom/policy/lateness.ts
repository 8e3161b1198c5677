import { stringify } from 'yaml';
import { INTAKE, MARKS } from '../../messages/class.ts';
import type { Message } from '../../messages/message.ts';
import { nameSome } from '../../messages/phrases.ts';
import { word } from '../../messages/words.ts';
import { InputError } from '../../model/diagnostic.ts';
import { siteLayoutNamed } from '../intake/layouts/registry.ts';
import type { Submission } from '../intake/submission.ts';
import { type Due, daysLateAfter, daysLateAt } from './due.ts';
import type { LatePenalty, StudentPolicy } from './schema.ts';

export interface Lateness {
  readonly late: boolean;
  /** How many days had begun. It is absent if the work is on time, or if nobody says how late it is. */
  readonly lateDays?: number;
}

interface LatenessSources {
  readonly layout: string;
  readonly hasWorksheet: boolean;
  readonly due?: Due;
}

const MOST_NAMED = 10;

/** The policy outranks the course site. */
export function findLateness(submission: Submission | undefined, { late }: StudentPolicy, due?: Due): Lateness {
  if (late === false) return { late };
  if (typeof late === 'number') return lateBy(late);
  const onSite = readSiteLateness(submission, due);
  return late ? { ...onSite, late } : onSite;
}

/** Returns the share to take off, or undefined if it depends on a number of days that is not known. */
export function penaltyFor({ late, lateDays }: Lateness, penalty: LatePenalty): number | undefined {
  if (!late) return 0;
  if (typeof penalty === 'number') return penalty;
  const { perDay, max = 1 } = penalty;
  // Rounding makes three days at 0.1 come to 0.3, which they do not in binary.
  return lateDays === undefined ? undefined : Math.min(max, Number((perDay * lateDays).toPrecision(12)));
}

/** The message ends with a line that keeps the student's other decisions, because YAML allows an id only once. */
export function askForDays(id: string, decision: StudentPolicy | undefined): Message {
  const advise = decision ? INTAKE.replaceLines : INTAKE.addLine;
  const key = /^[\p{L}\p{N}_][\p{L}\p{N}_.@-]*$/u.test(id) ? id : JSON.stringify(id);
  const value = stringify(
    { ...decision, late: 1 },
    {
      collectionStyle: 'flow',
      lineWidth: 0,
      defaultKeyType: 'PLAIN',
      defaultStringType: 'QUOTE_DOUBLE',
      doubleQuotedAsJSON: true,
    },
  );
  return MARKS.unknownDays({ advice: advise({ line: `${key}: ${value.trim()}` }) });
}

/**
 * Throws if a course site knows who was late, but the judge cannot tell. Where no site knows, it returns warnings.
 * The policy sets no `late` for the `undecided`, and the `unread` have a status that the judge cannot read.
 */
export function checkLateness(
  sources: LatenessSources,
  undecided: readonly Submission[],
  unread: readonly string[] = [],
): Message[] {
  if (undecided.length === 0) return [];
  const site = siteLayoutNamed(sources.layout);
  const unknown = undecided.map(({ id }) => id).filter((id) => unread.includes(id));
  const causes =
    unknown.length > 0
      ? [MARKS.unreadStatus({ ids: nameSome(unknown, MOST_NAMED) })]
      : findUnknownLateness(sources, undecided);
  if (!site || site.hasNoTimes || causes.length === 0) return causes;
  const otherwise = 'You may also set `late` to true or false for each student, or remove `latePenalty`.';
  throw new InputError(
    `Late work would lose nothing, though \`latePenalty\` is set. ${word(causes[0] ?? '')} ${otherwise}`,
  );
}

/** Says why late work would pass as on time. */
function findUnknownLateness(
  { layout, hasWorksheet, due }: LatenessSources,
  undecided: readonly Submission[],
): Message[] {
  if (siteLayoutNamed(layout)?.usesWorksheet) {
    return hasWorksheet ? [] : [MARKS.noLateness()];
  }
  if (!due) {
    const hasTimes = undecided.some(({ submittedAt }) => submittedAt !== undefined);
    return hasTimes ? [MARKS.noDue()] : [];
  }
  // Canvas gives no times, but it marks late work by itself.
  if (layout === 'canvas') return [];
  const ids = undecided
    .filter(({ late, submittedAt = '' }) => !late && daysLateAt(submittedAt, due) === undefined)
    .map(({ id }) => id);
  if (ids.length === 0) return [];
  return [MARKS.noTime({ ids: nameSome(ids, MOST_NAMED) })];
}

function readSiteLateness(submission: Submission | undefined, due: Due | undefined): Lateness {
  const { late = false, lateSeconds, extendedTo, submittedAt } = submission ?? {};
  if (lateSeconds !== undefined) return lateBy(daysLateAfter(lateSeconds, due, extendedTo));
  const days = due && submittedAt !== undefined ? daysLateAt(submittedAt, due) : undefined;
  return days === undefined ? { late } : lateBy(days);
}

function lateBy(lateDays: number): Lateness {
  return lateDays > 0 ? { late: true, lateDays } : { late: false };
}
