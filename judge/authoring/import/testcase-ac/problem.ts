// Turns one of the archive's problems into a draft.
import { parse } from 'node:path';
import { kindOf } from '../../../discovery/source-tree.ts';
import { bytesOf, contentOf } from '../../../files/content.ts';
import type { Content } from '../../../model/content.ts';
import type { SourceKind } from '../../../model/settings.ts';
import { MB } from '../../../model/units.ts';
import { type NewCase, type NewGeneratedCase, oneLine } from '../../case-entries.ts';
import { type Draft, limitsOf } from '../draft.ts';
import type { ArchivedProblem } from './clone.ts';

export const ORIGIN = 'testcase-ac';

/**
 * The archive checks each generator with the seeds 0 to 99. testlib starts alike from two seeds that differ only in
 * their last digit, so these differ in both.
 */
const SEEDS = [7, 12, 25, 38, 41, 59, 64, 76, 83, 90];
const LEAST_SEEDS = 4;
/** Older compilers know C++23 only as 2b. */
const STANDARDS: Readonly<Record<string, string>> = {
  cpp23: 'gnu++2b',
  cpp20: 'gnu++20',
  cpp17: 'gnu++17',
  cpp14: 'gnu++14',
  c11: 'gnu11',
  c99: 'gnu99',
};
const USUAL_CODES: Readonly<Record<string, string>> = { '.cpp': 'cpp23', '.c': 'c11' };
const OUTSIDE_LIBRARY = /^\s*(#\s*include\s*[<"](boost|atcoder)\/|(import|from) (numpy|scipy|__pypy__)\b)/m;

export interface Languages {
  readonly kinds: readonly SourceKind[];
  /** The ids of those whose toolchain this machine has. */
  readonly installed: ReadonlySet<string>;
}

export interface Converted {
  readonly draft: Draft;
  /** The archive has inputs for it, but no reference in a known language to answer them. */
  readonly lacksReference: boolean;
}

export function hasRole(name: string, role: string): boolean {
  return !name.endsWith('.out') && (parse(name).name === role || name.startsWith(`${role}_`));
}

/** Gives the draft, or the reason why there is none. */
export function convert(problem: ArchivedProblem, languages: Languages, statement?: Content): Converted | string {
  const { id, metadata, files } = problem;
  const programsFor = (role: string): string[] =>
    [...files.keys()].filter((name) => hasRole(name, role) && kindOf(name, languages.kinds));
  const [checker, validator] = ['checker.cpp', 'validator.cpp'].map((name) => (files.has(name) ? name : undefined));
  if (metadata.isSpecialJudge && !checker) return 'a special judge with no checker';
  const reference = chooseReference(problem, programsFor('correct'), languages);
  const generators = reference ? programsFor('generator') : [];
  const singles = programsFor('singlegen').filter((name) => reference || files.has(`${name}.out`));
  const seeds = SEEDS.slice(0, Math.max(LEAST_SEEDS, Math.ceil(SEEDS.length / generators.length)));
  const listed: (NewCase | NewGeneratedCase)[] = [
    ...fixedCases(problem),
    ...generators.flatMap((generator) =>
      seeds.map((seed) => ({ name: `${parse(generator).name}-${seed}`, generator, generate: String(seed) })),
    ),
    ...singles.map((generator) => {
      return { name: parse(generator).name, generator, generate: '', answer: files.get(`${generator}.out`) };
    }),
  ];
  const cases = listed.filter(({ answer }) => answer || reference);
  const lacksReference = !reference && [...files.keys()].some((name) => hasRole(name, 'correct'));
  if (cases.length === 0) return lacksReference ? 'no reference in a known language' : 'no answers';

  const describe = (name: string, more: object = {}): object => {
    const standard = STANDARDS[metadata.codes?.[name] ?? USUAL_CODES[parse(name).ext] ?? ''];
    return { program: `${id}/${name}`, ...more, ...(standard && { standard }) };
  };
  const printers = [
    ...generators.map((name) => describe(name, { takes: 'seed' })),
    ...singles.map((name) => describe(name, { takes: 'nothing' })),
  ];
  // The archive has 0 where the site gave no limit.
  const { timeLimitMs, memoryLimitMb } = metadata;
  const spec = {
    title: metadata.title,
    url: `https://www.acmicpc.net/problem/${id}`,
    origin: ORIGIN,
    statement: statement && `${id}/statement.md`,
    limits: {
      ...limitsOf(timeLimitMs || undefined, memoryLimitMb ? memoryLimitMb * MB : undefined),
      allowances: 'boj',
    },
    checker: checker ? describe(checker, { protocol: 'testlib', trim: true }) : 'boj',
    reference: reference && describe(reference),
    validator: validator && describe(validator),
    generator: printers.length > 0 ? printers : undefined,
  };
  const used = [checker, validator, reference, ...generators, ...singles];
  const own = [...files].filter(([name]) => used.includes(name));
  if (statement) own.push(['statement.md', statement]);
  const credits = Object.entries(metadata.authors ?? {}).map(([name, author]) => oneLine(`${name} is by ${author}.`));
  const comment = [
    `From ${ORIGIN}/${ORIGIN}, by its contributors, under the licence in ${ORIGIN}.LICENSE.`,
    ...credits,
  ];
  const placed = new Map(own.map(([name, content]) => [`problems/${id}/${name}`, content]));
  return { draft: { id, spec, comment, cases, files: placed }, lacksReference };
}

/** Prefers one that this machine can build, and then a fast language. */
function chooseReference({ files }: ArchivedProblem, names: string[], languages: Languages): string | undefined {
  const ranked = names.map((name) => {
    const kind = kindOf(name, languages.kinds);
    const text = bytesOf(files.get(name) as Content).toString();
    const canBuild = languages.installed.has(kind?.id ?? '') && !OUTSIDE_LIBRARY.test(text);
    return { name, canBuild, speed: kind?.speedRank ?? Number.MAX_SAFE_INTEGER };
  });
  return ranked.sort((a, b) => Number(b.canBuild) - Number(a.canBuild) || a.speed - b.speed)[0]?.name;
}

/** The samples come first. */
function fixedCases({ metadata, files }: ArchivedProblem): NewCase[] {
  if (metadata.outputOnly) return [{ name: 'no-input', input: contentOf('') }];
  const answerNameOf = (name: string): string => (name.includes('.in') ? name.replace('.in', '.out') : '');
  const answers = new Set([...files.keys()].map(answerNameOf));
  const isProgram = (name: string): boolean =>
    ['correct', 'rejected', 'generator', 'singlegen'].some((role) => name.startsWith(role));
  return [...files]
    .filter(([name]) => (name.startsWith('testcase') || name.includes('.in')) && !answers.has(name) && !isProgram(name))
    .map(([name, input]) => ({
      name: name.replace(/(\.in)?(\.txt)?$/, ''),
      sample: name.startsWith('sample'),
      input,
      answer: files.get(answerNameOf(name)),
    }))
    .sort((a, b) => Number(b.sample) - Number(a.sample) || a.name.localeCompare(b.name, 'en', { numeric: true }));
}
