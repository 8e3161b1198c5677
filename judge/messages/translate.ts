// Finds the template that wrote a stored message, and fills the Korean template with the same values.
import { BUILD_ERRORS } from './builds.ts';
import { EXCEPTION_NAMES, KINDS, OUTCOMES, PARTS, REMARKED, RESULTS } from './calls.ts';
import { CRASHES, DIFFERENCES, ENDINGS, FAILURES, HINTED, HINTS, SIGNAL_CAUSES, SPACES } from './cases.ts';
import { FILE_REASONS } from './files.ts';
import { CALLEES, REFUSALS, UNUSABLE_VALUES } from './harnesses.ts';
import { JUDGE_ERRORS, ROLES } from './judge-errors.ts';
import { BLANK, fillBlanks, type Templates } from './message.ts';
import { COUNTS, NOTICES, PARAGRAPHS, POLICY_ADVICE } from './notices.ts';
import { isQuotedKind, measureQuoted, QUOTED_KINDS } from './quoted.ts';

/** The kinds of blank that hold another message. The first template that fits is taken. */
export const MESSAGE_KINDS: Readonly<Record<string, readonly Templates[]>> = {
  hinted: Object.values(HINTED),
  hint: Object.values(HINTS),
  failure: Object.values(FAILURES),
  difference: Object.values(DIFFERENCES),
  space: Object.values(SPACES),
  crash: Object.values(CRASHES),
  ending: Object.values(ENDINGS),
  signalCause: Object.values(SIGNAL_CAUSES),
  outcome: Object.values(OUTCOMES),
  result: Object.values(RESULTS),
  part: Object.values(PARTS),
  remarked: Object.values(REMARKED),
  kind: Object.values(KINDS),
  names: Object.values(EXCEPTION_NAMES),
  build: Object.values(BUILD_ERRORS),
  refusal: REFUSALS,
  callee: CALLEES,
  unusable: UNUSABLE_VALUES,
  reason: FILE_REASONS,
  sentence: [...JUDGE_ERRORS, ...NOTICES],
  role: ROLES,
  count: COUNTS,
  advice: POLICY_ADVICE,
  paragraph: PARAGRAPHS,
};

const LINE_KINDS = ['hinted', 'failure', 'difference', 'build', 'paragraph', 'advice', 'reason', 'ending', 'crash'];
/** A line gets this many attempts to fill a blank. Each takes linear time, so no text can make matching slow. */
const MAX_ATTEMPTS = 2000;

interface Blank {
  readonly name: string;
  readonly kinds: readonly string[];
  /** The template's text from this blank to the next. */
  readonly after: string;
}

interface Budget {
  attempts: number;
}

const PATTERNS = new Map(Object.entries(MESSAGE_KINDS).map(([kind, all]) => [kind, all.map(parseTemplates)]));

/** Gives the line in Korean if the judge wrote it, and otherwise as it is. */
export function translateLine(line: string): string {
  return translateAs(LINE_KINDS, line, { attempts: MAX_ATTEMPTS }) ?? line;
}

function parseTemplates({ en, ko }: Templates): { start: string; end: string; blanks: Blank[]; ko: string } {
  const [start = '', ...parts] = en.split(BLANK);
  const blanks: Blank[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [name = '', kinds = 'text', after = ''] = parts.slice(index, index + 3);
    blanks.push({ name, kinds: kinds.split('|'), after });
  }
  return { start, end: blanks.at(-1)?.after ?? '', blanks, ko };
}

function translateAs(kinds: readonly string[], text: string, budget: Budget): string | undefined {
  for (const kind of kinds) {
    if (isQuotedKind(kind) && QUOTED_KINDS[kind](text)) return text;
    for (const { start, end, blanks, ko } of PATTERNS.get(kind) ?? []) {
      if (!text.startsWith(start) || !text.endsWith(end)) continue;
      const values = readBlanks(blanks, text.slice(start.length), budget);
      if (values) return fillBlanks(ko, values);
    }
  }
  return undefined;
}

function readBlanks(blanks: readonly Blank[], text: string, budget: Budget): Record<string, string> | undefined {
  const [blank, ...others] = blanks;
  if (!blank) return text === '' ? {} : undefined;
  const ends = others.length === 0 ? [text.length - blank.after.length] : findEnds(blank, text);
  for (const end of new Set(ends)) {
    if (end <= 0 || !text.startsWith(blank.after, end) || budget.attempts-- <= 0) continue;
    const value = translateAs(blank.kinds, text.slice(0, end), budget);
    const rest = value !== undefined && readBlanks(others, text.slice(end + blank.after.length), budget);
    if (rest) return { ...rest, [blank.name]: value };
  }
  return undefined;
}

/** Where a blank may end. The text after it can also occur inside it, or inside a later blank. */
function findEnds({ kinds, after }: Blank, text: string): number[] {
  const measured = measureQuoted(kinds, text);
  if (measured !== undefined) return [measured];
  const last = text.lastIndexOf(after);
  return [text.indexOf(after), text.lastIndexOf(after, last - 1), last];
}
