import { contentOf } from '../../../files/content.ts';
import { hashOf } from '../../../files/hash.ts';
import type { Problem } from '../../../model/problem.ts';
import { MB } from '../../../model/units.ts';
import type { ExportDraft } from '../export.ts';
import { yamlContent } from './data.ts';
import { mayGiveCredit } from './programs.ts';
import { isPassFail } from './scoring.ts';
import type { Version } from './versions.ts';

/** What problem.yaml says about the package's other files. */
interface Contents {
  readonly language: string;
  readonly outputArgs: readonly string[];
  /** The time of the slowest accepted submission, if one was measured. */
  readonly slowestMs?: number;
}

export function addMetadata(draft: ExportDraft, version: Version, contents: Contents): void {
  const { problem, files } = draft;
  const { limits } = problem;
  const { times, ...keys } = version.isLegacy ? legacyKeys(draft, version, contents) : currentKeys(problem, contents);
  const sizes = { memory: limits.memoryBytes / MB, output: limits.outputBytes / MB };
  files.set('problem.yaml', yamlContent({ ...keys, uuid: uuidOf(problem), limits: { ...times, ...sizes } }));
  if (version.isLegacy) files.set('domjudge-problem.ini', contentOf(`timelimit = ${limits.cpuMs / 1000}\n`));
}

type Keys = Record<string, unknown> & { readonly times: object };

function legacyKeys({ problem, files }: ExportDraft, version: Version, { outputArgs, slowestMs }: Contents): Keys {
  const { title, url, limits, interactor } = problem;
  const isCustom = [...files.keys()].some((path) => path.startsWith(`${version.outputValidatorFolder}/`));
  const validation = [isCustom ? 'custom' : 'default', mayGiveCredit(problem) && 'score', interactor && 'interactive'];
  // Kattis multiplies the slowest time and rounds up to whole seconds, so this aims at the middle of the last second.
  const aimMs = Math.ceil(limits.cpuMs / 1000) * 1000 - 500;
  const multiplier = slowestMs === undefined ? undefined : Math.max(1, aimMs / Math.max(1, slowestMs));
  return {
    name: title,
    ...(!isPassFail(problem) && { type: 'scoring', grading: { show_test_data_groups: true } }),
    ...(url && { source: new URL(url).hostname, source_url: url }),
    validation: validation.filter(Boolean).join(' '),
    ...(outputArgs.length > 0 && { validator_flags: outputArgs.join(' ') }),
    times: multiplier ? { time_multiplier: Number(multiplier.toFixed(2)) } : {},
  };
}

function currentKeys(problem: Problem, { language }: Contents): Keys {
  const { title, url, limits, interactor } = problem;
  const types = [...(isPassFail(problem) ? [] : ['scoring']), ...(interactor ? ['interactive'] : [])];
  const seconds = limits.cpuMs / 1000;
  return {
    problem_format_version: '2025-09',
    // DOMjudge cannot read a list here.
    type: types.length > 1 ? types : (types[0] ?? 'pass-fail'),
    name: { [language]: title },
    ...(url && { source: { name: new URL(url).hostname, url } }),
    // The limit must be a multiple of the resolution, which is 1 by default.
    times: { time_limit: seconds, ...(!Number.isInteger(seconds) && { time_resolution: seconds }) },
  };
}

/** Kattis knows a problem again by its UUID, so every export of a problem gives the same one. */
function uuidOf({ id, title, url }: Problem): string {
  const hash = hashOf(JSON.stringify([id, title, url]));
  return hash.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}
