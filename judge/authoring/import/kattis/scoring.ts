import { posix } from 'node:path';
import { groupBy } from '../../../model/group-by.ts';
import { DEFAULT_GROUP, type Scoring } from '../../../model/problem.ts';
import { type NewCase, oneLine } from '../../case-entries.ts';
import type { DataCase, DataFolder } from './data.ts';
import { includeRepeatedGroups, type ScoredGroup } from './includes.ts';
import type { Metadata } from './metadata.ts';
import { adaptedIn, childrenOf, filesAt, type Package, refuse, textOf } from './package.ts';
import { filesBehindAdapter } from './validators.ts';

const SCORE_MODES = ['sum', 'avg', 'min', 'max'];
const DEFAULT_MAX_SCORE = 100;

interface Grouping {
  readonly groups: readonly ScoredGroup[];
  readonly cases: readonly NewCase[];
}

/** Returns groups that score every solution as the package would, or throws. */
export function groupCases(pack: Package, metadata: Metadata, data: DataFolder): Grouping {
  if (!metadata.isScoring) {
    refuseLenientGraders(data);
    return passFailGroups(data);
  }
  const hasLegacySettings = filesAt(pack, 'data').some((path) => path.endsWith('/testdata.yaml'));
  // Only the legacy format can give points for samples.
  const counted = metadata.isLegacy ? data : withoutSamples(data);
  const scored = metadata.isLegacy || hasLegacySettings ? legacyGroups(counted) : currentGroups(data);
  // The points in score.txt are a different share of each group, so a repeated case must then stay in each group.
  const groups = validatorMentions(pack, metadata, /score\.txt/) ? scored : includeRepeatedGroups(scored);
  const grouped = new Set(scored.flatMap(({ cases }) => cases));
  return {
    groups,
    cases: [
      ...data.cases.filter((one) => !grouped.has(one)),
      ...groups.flatMap(({ name, cases }) => cases.map((one) => ({ ...one, group: name }))),
    ],
  };
}

/** Implements `--pass-fail`. It refuses a validator that writes scores, since their maximum depends on the groups. */
export function ungroupedCases(pack: Package, metadata: Metadata, data: DataFolder): Grouping {
  if (metadata.isScoring && validatorMentions(pack, metadata, /score(_multiplier)?\.txt/)) {
    refuse('output_validator', 'It may write scores, which would turn into wrong answers. Take that out of it first.');
  }
  return { groups: [], cases: data.cases };
}

function validatorMentions(pack: Package, { hasOwnScores }: Metadata, pattern: RegExp): boolean {
  const folders = hasOwnScores ? childrenOf(pack, 'output_validators') : ['output_validator'];
  return folders
    .flatMap((folder) => (adaptedIn(pack, folder) ? filesBehindAdapter(pack, folder) : filesAt(pack, folder)))
    .some((path) => pattern.test(textOf(pack, path)));
}

/** Where the input validators' flags differ, each folder is a group with no points, so that it can have its own. */
function passFailGroups(data: DataFolder): Grouping {
  const flagsOf = ({ settings }: DataCase): string =>
    JSON.stringify(settings.input_validator_args ?? settings.input_validator_flags ?? []);
  if (new Set(data.cases.map(flagsOf)).size === 1) return { groups: [], cases: data.cases };
  const groupNameOf = ({ name }: DataCase): string => oneLine(posix.dirname(name));
  const parts = [...groupBy(data.cases, groupNameOf)].map(
    ([name, cases]): ScoredGroup => ({ name, points: 0, scoring: 'all', cases }),
  );
  const includes = parts.map(({ name }) => name);
  return {
    groups: [...parts, { name: DEFAULT_GROUP, points: DEFAULT_MAX_SCORE, scoring: 'all', includes, cases: [] }],
    cases: data.cases.map((one) => ({ ...one, group: groupNameOf(one) })),
  };
}

function withoutSamples(data: DataFolder): DataFolder {
  const folders = data.folders.filter(({ path }) => path !== 'data/sample');
  return { ...data, folders, cases: data.cases.filter(({ sample }) => !sample) };
}

function refuseLenientGraders({ path, settings, folders }: DataFolder): void {
  const flag = settings.grader_flags?.find((one) => /^(always_accept|accept_if_any_accepted|ignore_sample)$/.test(one));
  if (flag || settings.grading === 'custom')
    refuseScoring(path, `Its grader (${flag ?? 'custom'}) may pass a failed case`);
  folders.forEach(refuseLenientGraders);
}

function legacyGroups(folder: DataFolder): ScoredGroup[] {
  const { path, settings, cases } = folder;
  const { grader_flags: flags = [], on_reject: onReject = 'break' } = settings;
  const mode = flags.findLast((flag) => SCORE_MODES.includes(flag)) ?? 'sum';
  if (settings.grading === 'custom' || settings.scoring) refuseScoring(path, 'It has a grader of its own');
  if (settings.reject_score) refuseScoring(path, 'It gives points for a failed case');
  const ignoresSample = path === 'data' && flags.includes('ignore_sample');
  const folders = folder.folders.filter((inner) => !ignoresSample || inner.path !== 'data/sample');
  const loose = cases.length - folder.folders.reduce((count, inner) => count + inner.cases.length, 0);
  const isSingle = folders.length + loose === 1;
  const score = settings.accept_score ?? 1;
  if (score === 0 && folders.length === 0) return [groupOf(folder, 0, 'all')];
  if (!isSingle && mode === 'max') refuseScoring(path, 'It scores its best case');
  if (!isSingle && mode !== 'min' && onReject === 'break') {
    refuseScoring(path, 'It adds up scores only as far as the first failure');
  }
  const inner = folders.flatMap(legacyGroups);
  if (loose === 0 && (isSingle || mode === 'sum')) {
    return inner.filter(({ name, points }) => name !== 'sample' || points > 0);
  }
  if (mode === 'min') {
    const points = Math.min(...inner.map((group) => group.points), ...(loose > 0 ? [score] : []));
    const isAllOrNothing = inner.length === folders.length && inner.every(({ scoring }) => scoring === 'all');
    if (isAllOrNothing) return [groupOf(folder, points, 'all')];
  }
  if (folders.length > 0) refuseScoring(path, `It takes the ${mode} of nested groups`);
  return [groupOf(folder, mode === 'sum' ? score * loose : score, isSingle ? 'all' : 'each')];
}

function currentGroups(data: DataFolder): ScoredGroup[] {
  const secret = data.folders.find(({ path }) => path === 'data/secret');
  if (!secret) return refuseScoring('data/secret', 'It has no cases');
  const { score_aggregation: aggregation = 'sum', max_score: maxScore = DEFAULT_MAX_SCORE } = secret.own;
  const parts = secret.folders.filter(({ isGroup }) => isGroup);
  const byName = new Map([...data.folders, ...parts].map((folder) => [folder.path.slice('data/'.length), folder]));
  const scoredOf = (folder: DataFolder, points: number | string | undefined, mode: string): ScoredGroup => {
    if (typeof points !== 'number') return refuseScoring(folder.path, 'Its score is unbounded');
    if (folder.own.static_validation_score) refuseScoring(folder.path, 'It gives points for static validation');
    const needed = requiredBy([secret, folder], byName);
    if (needed.length > 0 && mode === 'sum') refuseScoring(folder.path, 'It adds up scores only if other groups pass');
    const includes = needed.filter((other) => other !== folder).map(nameOf);
    return { ...groupOf(folder, points, mode === 'sum' ? 'each' : 'all'), includes };
  };
  const withRequiredSamples = (groups: ScoredGroup[]): ScoredGroup[] => {
    const samples = byName.get('sample');
    const isRequired = groups.some(({ includes }) => includes?.includes('sample'));
    return samples && isRequired ? [groupOf(samples, 0, 'all'), ...groups] : groups;
  };
  if (parts.length === 0 || aggregation === 'pass-fail')
    return withRequiredSamples([scoredOf(secret, maxScore, aggregation)]);
  if (aggregation === 'min') refuseScoring(secret.path, 'It scores its worst group');
  if (parts.flatMap(({ cases }) => cases).length < secret.cases.length) {
    refuseScoring(secret.path, 'Some of its cases are in no group');
  }
  return withRequiredSamples(
    parts.map((part) => scoredOf(part, part.own.max_score, part.own.score_aggregation ?? 'pass-fail')),
  );
}

function requiredBy(folders: readonly DataFolder[], byName: ReadonlyMap<string, DataFolder>): DataFolder[] {
  const names = new Set(folders.flatMap(({ own }) => own.require_pass ?? []));
  for (const name of names) {
    if (name !== 'sample' && !byName.has(name))
      refuse('data', `require_pass names ${name}, which is no group. Fix it.`);
    for (const further of byName.get(name)?.own.require_pass ?? []) names.add(further);
  }
  return [...names].flatMap((name) => byName.get(name) ?? []);
}

function nameOf({ path }: DataFolder): string {
  return oneLine(path.replace(/^data\/(secret\/)?/, ''));
}

function groupOf(folder: DataFolder, points: number, scoring: Scoring): ScoredGroup {
  return {
    name: nameOf(folder),
    points: Number(points.toPrecision(12)),
    scoring,
    cases: folder.cases,
  };
}

function refuseScoring(path: string, cause: string): never {
  return refuse(path, `${cause}, which cannot be expressed here. Add --pass-fail to require every case instead.`);
}
