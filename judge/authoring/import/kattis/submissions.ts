import { posix } from 'node:path';
import { nameTestOf } from '../../../discovery/by-name.ts';
import { isEntryName, kindOf } from '../../../discovery/source-tree.ts';
import { BUILT_IN_LANGUAGES } from '../../../languages/registry.ts';
import type { Content } from '../../../model/content.ts';
import type { SourceKind } from '../../../model/settings.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { TRANSLATION_MARK } from '../../adapter/translation.ts';
import { firstFree, oneLine } from '../../case-entries.ts';
import { exactScoreOf, expectedOf, RULES_FILE, readRules, rulesFor, type SubmissionRule } from './expectations.ts';
import { childrenOf, filesAt, textOf } from './package.ts';
import { isPython2 } from './python2.ts';
import type { Import } from './validators.ts';

export interface KattisSubmission {
  /** This name, like the paths in `files`, is relative to `solutions/<id>/`. */
  readonly name: string;
  readonly language: string;
  readonly speedRank?: number;
  readonly files: ReadonlyMap<string, Content>;
  readonly expected: readonly Verdict[];
  readonly score?: number;
  readonly isModel: boolean;
  /** The time limit must leave room for this submission. */
  readonly setsTimeLimit: boolean;
}

export function readSubmissions(context: Import): KattisSubmission[] {
  const { pack, metadata } = context;
  const rules = readRules(pack, metadata.isLegacy);
  const isCopy = (path: string): boolean =>
    textOf(pack, path).endsWith(TRANSLATION_MARK) && pack.files.has(path.replace(/\.js$/, '.ts'));
  const paths = childrenOf(pack, 'submissions')
    .flatMap((folder) => childrenOf(pack, folder))
    .filter((path) => !isCopy(path));
  const names = new Set<string>();
  const omitted = new Map<string, string[]>();
  const strays = childrenOf(pack, 'submissions').filter((path) => pack.files.has(path) && path !== RULES_FILE);
  if (strays.length > 0) pack.notes.push(`Left out what is in no verdict's folder: ${strays.join(', ')}.`);
  const submissions = paths.flatMap((path) => {
    const own = path.slice('submissions/'.length);
    const submission = readSubmission(context, path, rulesFor(rules, own), names);
    if (typeof submission !== 'string') return [submission];
    omitted.set(submission, [...(omitted.get(submission) ?? []), own]);
    return [];
  });
  for (const [cause, list] of omitted) pack.notes.push(`Left out submissions ${cause}: ${list.join(', ')}.`);
  return submissions;
}

export function isAccepted({ expected }: KattisSubmission): boolean {
  return expected.join() === 'AC';
}

/** Picks the model solution, or else an accepted submission, in a fast language if there is one. */
export function referenceAmong(submissions: readonly KattisSubmission[]): KattisSubmission | undefined {
  const accepted = submissions.filter(isAccepted);
  const fast = accepted.filter(({ speedRank }) => speedRank).sort((a, b) => Number(a.speedRank) - Number(b.speedRank));
  return accepted.find(({ isModel }) => isModel) ?? fast[0] ?? accepted[0];
}

/** Returns the submission and adds its name to `names`, or returns the reason why it is left out. */
function readSubmission(
  { pack, kinds, metadata }: Import,
  path: string,
  rules: readonly SubmissionRule[],
  names: Set<string>,
): KattisSubmission | string {
  const rule: SubmissionRule = Object.assign({}, ...rules);
  const paths = filesAt(pack, path);
  const kindAt = (file: string): SourceKind | undefined => kindOf(withOurExtension(file), kinds);
  const sources = paths.filter(kindAt);
  if (sources.length === 0) return 'in no known language';
  if (rule.language === 'python2' || sources.some((one) => isPython2(one, textOf(pack, one)))) return 'in Python 2';
  const expected = expectedOf(pack, path, rules);
  if (expected.length === 0) return 'with no expected verdict';
  const entry = findEntry(sources, (one) => textOf(pack, one), kindAt, rule.entrypoint);
  if (entry === undefined) return 'whose entry point is unclear';

  const own = path.slice('submissions/'.length).split('/').map(oneLine).join('/');
  // A lone main.* gets a folder of its own. Otherwise the judge would read its verdict's folder as one solution.
  const isFolder = entry !== path || isEntryName(path);
  const wantedName = entry !== path ? own : isFolder ? own.replace(/\.(?=\w+$)/, '-') : withOurExtension(own);
  const name = firstFree(wantedName, (one) => !names.has(one));
  names.add(name);
  const placeOf = (file: string): string => {
    if (!isFolder) return name;
    const inner = withOurExtension(file === path ? posix.basename(file) : posix.relative(path, file));
    if (file !== entry) return `${name}/${inner}`;
    return `${name}/${isEntryName(inner) ? posix.basename(inner) : `main${posix.extname(inner)}`}`;
  };
  const places = paths.map(placeOf);
  const entries = places.filter((one) => posix.dirname(one) === name && isEntryName(one) && kindOf(one, kinds));
  if (entries.length > 1) return 'whose entry point is unclear';
  const score = exactScoreOf(rule);
  if (rule.score !== undefined && score === undefined) pack.notes.push(`Left out the range of scores for ${own}.`);
  const timing = rule.use_for_time_limit?.toLowerCase();
  const mayTimeOut = metadata.isLegacy ? expected.join() !== 'AC' : expected.includes('TLE') || expected.includes('CE');
  return {
    name,
    expected,
    score,
    language: kindAt(entry)?.id ?? '',
    speedRank: kindAt(entry)?.speedRank,
    files: new Map(paths.map((file) => [placeOf(file), pack.files.get(file) as Content])),
    isModel: /^true$/i.test(rule.model_solution ?? ''),
    setsTimeLimit: timing === 'lower' || (!mayTimeOut && timing !== 'false' && timing !== 'upper'),
  };
}

function findEntry(
  sources: readonly string[],
  read: (path: string) => string,
  kindAt: (path: string) => SourceKind | undefined,
  named?: string,
): string | undefined {
  const stemOf = (path: string): string => posix.parse(path).name;
  const isUsed = (path: string): boolean =>
    sources.some((user) => {
      const imports = user === path ? undefined : kindAt(user)?.imports;
      return imports !== undefined && nameTestOf(imports.importsIn(read(user), user), imports)(path);
    });
  const signs: ((path: string) => boolean)[] = [
    (path) => named !== undefined && (path.endsWith(`/${named}`) || stemOf(path) === named.split('.').at(-1)),
    (path) => isEntryName(path) || stemOf(path) === '__main__',
    (path) => kindAt(path)?.mainPattern.test(read(path)) === true,
    (path) => !isUsed(path),
  ];
  let left = sources;
  for (const sign of signs) if (left.length > 1 && left.some(sign)) left = left.filter(sign);
  return left.length === 1 ? left[0] : undefined;
}

/** Changes an extension that only Kattis uses, such as `.C` for C++, to the language's usual one. */
function withOurExtension(path: string): string {
  const extension = posix.extname(path);
  const language = BUILT_IN_LANGUAGES.find(({ kattisExtensions }) => kattisExtensions?.includes(extension));
  return language ? path.slice(0, -extension.length) + language.extensions[0] : path;
}
