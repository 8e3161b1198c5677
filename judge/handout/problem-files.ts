import { posix } from 'node:path';
import { stringify } from 'yaml';
import { hasExtension, kindOf } from '../discovery/source-tree.ts';
import { normaliseCaseData } from '../files/case-data.ts';
import { bytesOf, contentOf } from '../files/content.ts';
import type { Content } from '../model/content.ts';
import {
  type BuiltInChecker,
  type Case,
  type CheckerProgram,
  DEFAULT_GROUP,
  demandsOf,
  type Files,
  isProgram,
  type ProblemProgram,
} from '../model/problem.ts';
import { countsFor } from '../model/score.ts';
import type { SourceKind } from '../model/settings.ts';
import { KB, MB } from '../model/units.ts';
import { DEFAULT_OUTPUT_BYTES } from '../workspace/config/problem-schema.ts';
import { type SampledProblem, samplePaths } from './samples.ts';
import { describeSuites, suiteFilesOf } from './suites.ts';

/** Gives the path in the handout of a program that was included. */
type ProgramPath = (program: ProblemProgram) => string;

/**
 * Writes a problem's files for students. They are made from the model, key by key, and are never copied. So neither
 * a teacher's comment nor a key that is added to the format can reach students by mistake.
 */
export function writeProblemFiles(problem: SampledProblem, pathOf: ProgramPath): Files {
  const { id, cases, provided } = problem;
  const isGrouped = problem.groups.some(({ name }) => name !== DEFAULT_GROUP) || problem.groups[0]?.points !== 100;
  const groups = isGrouped ? describeGroups(problem) : [];
  const spec = {
    ...describeProblem(problem, pathOf),
    provide: provided && Object.keys(provided).map((name) => `../${providedPath(id, name)}`),
    scoring: !isGrouped && problem.groups[0]?.scoring === 'each' ? 'each' : undefined,
    groups: groups.length > 0 ? groups : undefined,
  };
  const data = cases.flatMap(({ input, answer, ignoresStdout, test }, index) => {
    if (test) return [];
    const paths = samplePaths(id, index);
    return [[paths.input, input] as const, ...(ignoresStdout ? [] : [[paths.answer, answer] as const])];
  });
  const samples = cases.map((sample) => (isGrouped ? sample : { ...sample, group: null }));
  const entries = [
    ...samples.flatMap((sample, index) => (sample.test ? [] : describeSample(id, sample, index))),
    ...describeSuites(id, samples),
  ];
  return {
    [`problems/${id}.yaml`]: writeYaml(spec),
    [`testcases/${id}.yaml`]: writeYaml({ cases: entries }, 'QUOTE_DOUBLE'),
    ...Object.fromEntries(data),
    ...suiteFilesOf(id, cases),
  };
}

export function providedPath(id: string, name: string): string {
  return `provided/${id}/${name}`;
}

/** Puts the starter files where `judge run` finds them. A problem with no samples is not in the workspace. */
export function placeStarter({ id, cases, starter = {} }: SampledProblem, kinds: readonly SourceKind[]): Files {
  const folder = `${cases.length > 0 ? 'solutions' : 'starter'}/${id}`;
  const names = Object.keys(starter);
  const languages = [...new Set(names.flatMap((name) => kindOf(name, kinds) ?? []))];
  const placed = names.flatMap((name) => {
    // Several files of one language are one solution, which needs a folder of its own.
    const owners = languages.flatMap((kind) => {
      const own = names.filter((one) => hasExtension(one, [...kind.extensions, ...kind.companions]));
      return own.length > 1 && own.includes(name) ? [`${folder}/${kind.id}`] : [];
    });
    return (owners.length > 0 ? owners : [folder]).map((owner) => [`${owner}/${name}`, starter[name]]);
  });
  return Object.fromEntries(placed);
}

export function writeYaml(value: object, defaultStringType: 'PLAIN' | 'QUOTE_DOUBLE' = 'PLAIN'): Content {
  const options = { lineWidth: 0, aliasDuplicateObjects: false, doubleQuotedAsJSON: true };
  return contentOf(stringify(value, { ...options, defaultStringType, defaultKeyType: 'PLAIN' }));
}

function describeProblem(problem: SampledProblem, pathOf: ProgramPath): object {
  const { title, url, origin, limits, callee, drivers, checker, interactor, ignorePrompts, forbid } = problem;
  const locate = (program: ProblemProgram): string => posix.relative('/problems', `/${pathOf(program)}`);
  const describeProgram = (program: CheckerProgram): object => ({
    program: locate(program),
    protocol: program.protocol,
    args: program.args.length > 0 ? program.args : undefined,
    standard: program.readSource().standard,
    trim: program.trim,
  });
  return {
    title,
    url,
    origin,
    limits: {
      time: `${limits.cpuMs}ms${limits.noExtraTime ? ' (no extra time)' : ''}`,
      memory: `${writeBytes(limits.memoryBytes)}${limits.noExtraMemory ? ' (no extra memory)' : ''}`,
      output: limits.outputBytes === DEFAULT_OUTPUT_BYTES ? undefined : writeBytes(limits.outputBytes),
      allowances: limits.allowances && 'boj',
    },
    ...(callee && { [callee.kind]: callee.name, types: callee.types, inPlace: callee.inPlace }),
    driver: drivers && Object.fromEntries(Object.entries(drivers).map(([id, driver]) => [id, locate(driver)])),
    checker: isProgram(checker) ? describeProgram(checker) : describeChecker(checker),
    interactor: interactor && describeProgram(interactor),
    ignorePrompts,
    sanitize: limits.sanitize && true,
    forbid,
  };
}

/** A group that no sample counts for would have no cases, so it is left out. Validators are secret. */
function describeGroups({ groups, cases }: SampledProblem): object[] {
  const kept = groups.filter((group) => cases.some((sample) => countsFor(group, sample.group)));
  return kept.map(({ name, points, scoring, includes = [] }) => {
    const present = includes.filter((included) => kept.some((group) => group.name === included));
    return { name, points, scoring, includes: present.length > 0 ? present : undefined };
  });
}

function describeChecker({ kind, tolerance, ignoreCase }: BuiltInChecker): object | string {
  if (tolerance) return { float: { ...tolerance, ignoreCase }, ...(kind !== 'tokens' && { order: kind }) };
  return ignoreCase ? { tokens: { ignoreCase } } : kind;
}

function describeSample(id: string, sample: Case, index: number): object {
  const { name, group, hint, input, answer, argv, files, writes, ignoresStdout } = sample;
  const paths = samplePaths(id, index);
  const data = [input, answer, ...Object.values(files ?? {}), ...Object.values(writes ?? {})];
  const toTexts = (table: Files): object =>
    Object.fromEntries(Object.entries(table).map(([file, content]) => [file, bytesOf(content).toString()]));
  return {
    name,
    group: group ?? undefined,
    sample: true,
    hint,
    raw: data.some((content) => normaliseCaseData(content).hash !== content.hash) || undefined,
    argv,
    files: files && toTexts(files),
    inputFile: posix.relative('testcases', paths.input),
    outputFile: ignoresStdout ? undefined : posix.relative('testcases', paths.answer),
    writes: writes && toTexts(writes),
    ...demandsOf(sample),
    ...(sample.matches?.length === 1 && { matches: sample.matches[0] }),
  };
}

export function writeBytes(bytes: number): string {
  if (bytes % MB === 0) return `${bytes / MB}MB`;
  return bytes % KB === 0 ? `${bytes / KB}KB` : `${bytes}B`;
}
