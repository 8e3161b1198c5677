// What a statement says about how its answers are judged.
import type { Value } from '../../../checkers/calls/values.ts';
import type { CallPage } from './pages.ts';

export const SEVERAL_ANSWERS = 'several answers are right';

/** Each reason, with the site's topics and the words that show it. */
const OBSTACLES: readonly (readonly [reason: string, tags: RegExp, words: RegExp])[] = [
  ['SQL or shell', /^(?:Database|Shell|Pandas)$/, /\bSQL ?문|\bSQL Schema|\| *Column Name *\||\bbash script\b/i],
  ['threads or timers', /^Concurrency$/, /\b(?:different|two|three|four|multiple) threads\b|\bsetTimeout\b/],
  ['it reads and prints text', /^$/, /^입력 #1$|표준 입력으로/m],
  ['interactive', /^Interactive$/, /\binteractive problem\b|\b(?:given an|pre-?defined) API\b/i],
  [
    'random answers',
    /^$/,
    /\b(?:same|equal) probability of being|equally likely to be returned|\b(?:returns?|picks?) (?:a|an|the) random\b|\bgenerates? a uniform random\b|\brandomly (?:picks?|shuffle)/i,
  ],
  ["judged by the site's own code", /^$/, /\bcustom (?:judge|testing)\b/i],
];
const ANY_ORDER =
  /\b(?:return\w*|find|answers?|output|results?)\b[^.\n]*\b(?:any|arbitrary) order\b|\border (?:of|in) [^.\n]*(?:does not|doesn't|do not) matter|순서[는가]? ?상관 ?없이 [^.\n]*return/i;
/** The items of such an answer are sets themselves. */
const OF_SETS =
  /\b(?:subsets|combinations|triplets|quadruplets|group (?:the|all|together)|groups of duplicate|critical (?:connections|edges)|in the lists (?:may|can) be)\b/i;
/** LeetCode accepts any order of "all the combinations", even where the statement does not say so. */
const ALL_OF_THEM = /\b(?:(?:return|generate) (?:an? (?:list|array) of )?all|find all unique)\b/i;
const SOME_ORDER = /\b(?:order|sort|ascending|descending|increasing|decreasing|lexicograph|left to right)/i;
const ANY_ANSWER =
  /\b(?:return|output|print)(?: the \w+ (?:to|of))? any\b(?! order)|\bany order that\b|\bany (?:\w+ ){0,4}(?:will be|is|are|would be) (?:accepted|acceptable|considered correct)|\bany of them\b[^.\n]*\baccept|아무거나 (?:하나를? )?(?:return|반환)/i;
const OTHER_ANSWER =
  /\b(?:also|would|will) (?:also )?(?:be |been |have been )?(?:accepted|considered correct)\b|\b(?:also|another) (?:be )?(?:an? )?(?:accepted|acceptable|valid|correct|possible) (?:answer|output)|\bother (?:valid|accepted|possible|correct) (?:answers|outputs)/i;
const TOLERANCE = /(?:within|error|less than|오차)[^.\n]{0,60}?(?:10\^?[-−] ?|1e-)(\d{1,2})/i;
/** LeetCode prints five decimals, and compares that many. */
const USUAL_DIGITS = 5;

/** Returns the reason if examples cannot judge the problem at all. */
export function findObstacle({ text, tags = [] }: CallPage): string | undefined {
  return OBSTACLES.find(([, topics, words]) => words.test(text) || tags.some((tag) => topics.test(tag)))?.[0];
}

/** `results` are the examples' answers. It gives undefined if no built-in checker accepts every right answer. */
export function chooseChecker(
  { text }: CallPage,
  results: readonly Value[],
  { isFloat, isNode }: { isFloat: boolean; isNode: boolean },
): { checker?: string | { float: number; order?: string } } | undefined {
  const lists = results.filter((result) => Array.isArray(result));
  const isSimple = results.every((result) => typeof result !== 'string' && !Array.isArray(result));
  if (ANY_ANSWER.test(text) && !results.every((result) => typeof result === 'boolean')) return undefined;
  const float = Number(`1e-${Math.min(+(TOLERANCE.exec(text)?.[1] ?? USUAL_DIGITS), USUAL_DIGITS)}`);
  const isCollection = lists.length > 0 && !isNode && ALL_OF_THEM.test(text) && !SOME_ORDER.test(text);
  if (isCollection || (!isSimple && ANY_ORDER.test(text))) {
    if (isNode || lists.length === 0) return undefined;
    const isDeep = lists.some((list) => list.some(Array.isArray)) && OF_SETS.test(text);
    const order = isDeep ? 'unordered-deep' : 'unordered';
    return { checker: isFloat ? { float, order } : order };
  }
  if (isFloat) return { checker: { float } };
  return !isSimple && OTHER_ANSWER.test(text) ? undefined : {};
}
