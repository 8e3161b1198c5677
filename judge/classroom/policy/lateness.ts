import { stringify } from 'yaml';
import { POLICY_LINE_LEAD } from '../../model/class/status.ts';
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
export function askForDays(id: string, decision: StudentPolicy | undefined): string {
  const place = decision ? "put this in place of the student's lines" : 'put this under `students:`';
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
  const cause = 'The work is late, but the judge cannot tell by how many days.';
  return `${cause} With the right number in place of 1, ${place}${POLICY_LINE_LEAD}${key}: ${value.trim()}`;
}

/**
 * Throws if a course site knows who was late, but the judge cannot tell. Where no site knows, it returns warnings.
 * The policy sets no `late` for the `undecided`, and the `unread` have a status that the judge cannot read.
 */
export function checkLateness(
  sources: LatenessSources,
  undecided: readonly Submission[],
  unread: readonly string[] = [],
): string[] {
  if (undecided.length === 0) return [];
  const site = siteLayoutNamed(sources.layout);
  const unknown = undecided.map(({ id }) => id).filter((id) => unread.includes(id));
  const causes =
    unknown.length > 0
      ? [`The judge cannot read the worksheet's status for ${listIds(unknown)}. Export the worksheet in English.`]
      : findUnknownLateness(sources, undecided);
  if (!site || site.hasNoTimes || causes.length === 0) return causes;
  const otherwise = 'You may also set `late` to true or false for each student, or remove `latePenalty`.';
  throw new InputError(`Late work would lose nothing, though \`latePenalty\` is set. ${causes[0]} ${otherwise}`);
}

/** Says why late work would pass as on time. */
function findUnknownLateness(
  { layout, hasWorksheet, due }: LatenessSources,
  undecided: readonly Submission[],
): string[] {
  if (siteLayoutNamed(layout)?.usesWorksheet) {
    const fix = "Give the course site's grading worksheet as --gradebook or --roster.";
    return hasWorksheet ? [] : [`The download does not say who was late. ${fix}`];
  }
  if (!due) {
    const hasTimes = undecided.some(({ submittedAt }) => submittedAt !== undefined);
    return hasTimes
      ? ['The download says when work was handed in, but not who was late. Add `due` to the policy.']
      : [];
  }
  // Canvas gives no times, but it marks late work by itself.
  if (layout === 'canvas') return [];
  const ids = undecided
    .filter(({ late, submittedAt = '' }) => !late && daysLateAt(submittedAt, due) === undefined)
    .map(({ id }) => id);
  if (ids.length === 0) return [];
  return [
    `The download has no time to compare with \`due\` for ${listIds(ids)}, so their work counts as on time. Set \`late\` in the policy where it is late.`,
  ];
}

function listIds(ids: readonly string[]): string {
  return ids.slice(0, MOST_NAMED).join(', ') + (ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : '');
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
