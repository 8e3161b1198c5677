import type { Message } from '../../messages/message.ts';
import { MERGING } from '../../messages/runs.ts';
import { storeList, warningsIn } from '../../messages/stored.ts';
import { distinctMessages } from '../../messages/words.ts';
import { mergeClass } from './merge-class.ts';
import { redactReport } from './redact.ts';
import type { Machine, Report, Result } from './report.ts';
import { compareResults, compareText, identityOf } from './result.ts';

const MAX_NAMED = 5;

/** Merges reports into one that has every solution. Wherever they disagree, a warning says so. */
export function mergeReports(given: readonly Report[]): Report {
  const reports = given.toSorted((a, b) => compareText(a.createdAt, b.createdAt));
  const latest = reports.at(-1);
  if (!latest) throw new Error('There is no report to merge.');
  if (reports.length === 1) return latest;
  const { contested, ...judged } = reports.some(({ students }) => students)
    ? mergeClass(reports)
    : chooseResults(reports);
  const scales = distinct(reports.map(({ timeScale }) => timeScale));
  const problems = new Map(reports.flatMap((report) => report.problems).map((problem) => [problem.id, problem]));
  const partial = reports.filter(({ complete }) => !complete);
  const isByChoice = partial.length > 0 && partial.every(({ chosenCases }) => chosenCases);
  const merged: Report = {
    format: latest.format,
    judgeVersion: joined(reports.map(({ judgeVersion }) => judgeVersion)),
    createdAt: latest.createdAt,
    complete: judged.results.every(({ finished }) => finished) && !reports.some(lacksResults),
    ...(isByChoice && { chosenCases: distinct(partial.flatMap(({ chosenCases = [] }) => chosenCases)) }),
    timeScale: scales.length === 1 ? latest.timeScale : 1,
    machine: mergeMachines(reports.map(({ machine }) => machine)),
    ...storeList(
      'warnings',
      distinctMessages([...reports.flatMap((report) => warningsIn(report)), ...disagreementsOf(reports, contested)]),
    ),
    problems: [...problems.values()].sort((a, b) => compareText(a.id, b.id)),
    ...judged,
  };
  return reports.some(({ redacted }) => redacted) ? redactReport(merged) : merged;
}

function chooseResults(oldestFirst: readonly Report[]): { results: Result[]; contested: string[] } {
  const chosen = new Map<string, Result>();
  const contested = new Map<string, string>();
  for (const result of oldestFirst.flatMap(({ results }) => results)) {
    const identity = identityOf(result);
    const earlier = chosen.get(identity);
    if (earlier && JSON.stringify(earlier) !== JSON.stringify(result)) contested.set(identity, result.solution);
    if (!earlier || replaces(result, earlier)) chosen.set(identity, result);
  }
  return { results: [...chosen.values()].sort(compareResults), contested: [...contested.values()] };
}

/** A JE or an interrupted run takes no score away, unless the source is known to have changed. */
function replaces(later: Result, earlier: Result): boolean {
  const wasEdited = later.sourceHash !== '' && later.sourceHash !== earlier.sourceHash;
  return later.score !== null || earlier.score === null || wasEdited;
}

/** Whether the report is incomplete although each of its results is finished, so that some are missing. */
function lacksResults({ complete, results }: Report): boolean {
  return !complete && results.every(({ finished }) => finished);
}

export function mergeMachines(machines: readonly Machine[]): Machine {
  return {
    cpu: joined(machines.map(({ cpu }) => cpu)),
    platform: joined(machines.map(({ platform }) => platform)),
    runner: joined(machines.map(({ runner }) => runner)),
    approximate: machines.some(({ approximate }) => approximate),
    isolation: (machines[0]?.isolation ?? []).filter((layer) => machines.every((one) => one.isolation.includes(layer))),
    toolchains: Object.fromEntries(toolchainsOf(machines).map(([language, versions]) => [language, joined(versions)])),
  };
}

function disagreementsOf(reports: readonly Report[], contested: readonly string[]): Message[] {
  const machines = distinct(reports.map(({ machine: { cpu, platform, runner } }) => `${cpu}, ${platform}, ${runner}`));
  const scales = distinct(reports.map(({ timeScale }) => timeScale));
  const named = `${contested.slice(0, MAX_NAMED).join(', ')}${contested.length > MAX_NAMED ? ', …' : ''}`;
  const count = contested.length;
  const isClass = reports.some(({ students }) => students);
  const inputs = distinct(reports.flatMap(({ assignment }) => assignment?.input ?? []));
  const maxima = distinct(reports.flatMap(({ students = [] }) => students.map(({ maxTotal }) => maxTotal)));
  return [
    inputs.length > 1 && MERGING.downloads({ inputs: joined(inputs) }),
    maxima.length > 1 && MERGING.maxima({ maxima: maxima.join(', ') }),
    contested.length > 0 &&
      isClass &&
      MERGING.gradedTwice({ subject: count === 1 ? MERGING.oneStudent() : MERGING.students({ count }), named }),
    contested.length > 0 &&
      !isClass &&
      MERGING.judgedTwice({ subject: count === 1 ? MERGING.oneSolution() : MERGING.solutions({ count }), named }),
    machines.length > 1 && MERGING.machines({ machines: joined(machines) }),
    ...toolchainsOf(reports.map(({ machine }) => machine)).map(
      ([language, versions]) => versions.length > 1 && MERGING.toolchains({ language, versions: joined(versions) }),
    ),
    scales.length > 1 && MERGING.timeScales({ scales: scales.join(', ') }),
    distinct(reports.map(({ redacted = false }) => redacted)).length > 1 && MERGING.redacted(),
  ].filter((warning) => warning !== false);
}

function toolchainsOf(machines: readonly Machine[]): [language: string, versions: string[]][] {
  const languages = distinct(machines.flatMap(({ toolchains }) => Object.keys(toolchains))).sort();
  return languages.map((id) => [id, distinct(machines.flatMap(({ toolchains }) => toolchains[id] ?? []))]);
}

function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Set(values)];
}

function joined(texts: readonly string[]): string {
  return distinct(texts).join('; ');
}
