import { posix } from 'node:path';
import { hasExtension, kindOf } from '../../../discovery/source-tree.ts';
import { generousLimits, KATTIS_VALIDATION_MS } from '../../../grading/problem-programs/programs.ts';
import type { SourceKind } from '../../../model/settings.ts';
import { formatTime } from '../../../model/units.ts';
import { ADAPTER_FILES, type AdaptedPrograms, LINES_VALIDATOR } from '../../adapter/adapter.ts';
import { type DataFolder, sharedArgs } from './data.ts';
import type { Metadata } from './metadata.ts';
import { adaptedIn, childrenOf, filesAt, type Package, refuse, textOf } from './package.ts';
import { isPython2 } from './python2.ts';

const HEADERS = ['.h', '.hpp', '.hh', '.inc'];
const TOLERANCE = /^float_(absolute_|relative_)?tolerance$/;

export interface Import {
  readonly id: string;
  readonly pack: Package;
  readonly metadata: Metadata;
  readonly data: DataFolder;
  readonly kinds: readonly SourceKind[];
}

interface Validation {
  /** The keys to add to the problem's YAML file. */
  readonly spec: Readonly<Record<string, unknown>>;
  /** The package's files that go to `problems/<id>/`. */
  readonly paths: readonly string[];
  /** The checker may give PE where Kattis gives WA. */
  readonly givesPe?: boolean;
}

export function outputValidation({ id, pack, metadata, data, kinds }: Import): Validation {
  const programs =
    filesAt(pack, 'output_validator').length > 0 ? ['output_validator'] : programsIn(pack, 'output_validators');
  const [program = ''] = programs;
  const adapted = metadata.hasOwnValidator && programs.length === 1 && adaptedIn(pack, program);
  if (adapted) return adaptedValidation(id, pack, program, adapted);
  const extra = sharedArgs(data.cases, 'output', program);
  if (!extra)
    refuse('data', "The output validator's flags differ between cases. Here a problem has one set: make them alike.");
  const args = [...metadata.validatorFlags, ...extra];
  if (!metadata.hasOwnValidator) {
    return { spec: { checker: builtInChecker(args) }, paths: [], givesPe: args.includes('space_change_sensitive') };
  }
  if (programs.length !== 1) {
    refuse('output_validators', `The problem needs one output validator, and has ${programs.length}. Keep one here.`);
  }
  if (filesAt(pack, program).length === 1 && textOf(pack, `${program}/lines.py`) === LINES_VALIDATOR) {
    return { spec: { checker: 'lines' }, paths: [], givesPe: true };
  }
  const obstacle = obstacleTo(pack, program, kinds);
  const advice = 'Make it plain source, or add its language to judge.yaml.';
  if (obstacle) refuse(program, `No verdict can be given without it, and ${obstacle}. ${advice}`);
  if (metadata.isLegacy || !metadata.isScoring) noteScores(pack, program);
  noteValidationTime(pack, metadata);
  const table = { program: `${id}/${program}`, protocol: 'kattis', ...(args.length > 0 && { args }) };
  return { spec: { [metadata.isInteractive ? 'interactor' : 'checker']: table }, paths: filesOf(pack, program) };
}

export function filesBehindAdapter(pack: Package, folder: string): string[] {
  return filesAt(pack, folder).filter((path) => !ADAPTER_FILES.includes(posix.relative(folder, path)));
}

function adaptedValidation(id: string, pack: Package, folder: string, adapted: AdaptedPrograms): Validation {
  const tables = Object.entries(adapted).map(([role, { path, protocol, args }]) => [
    role,
    { program: posix.join(id, folder, path), protocol, ...(args.length > 0 && { args }) },
  ]);
  const paths = filesBehindAdapter(pack, folder);
  return {
    spec: Object.fromEntries(tables),
    paths,
    givesPe: Object.values(adapted).some(({ protocol }) => protocol === 'testlib'),
  };
}

function noteValidationTime(pack: Package, { validationMs = 0, timeMs = 0, memoryBytes, outputBytes }: Metadata): void {
  const usual = { cpuMs: timeMs, memoryBytes, outputBytes };
  const cpuMs = Math.max(KATTIS_VALIDATION_MS, generousLimits('checker', usual).cpuMs);
  if (validationMs <= cpuMs) return;
  const gap = `"validation_time" asks for ${formatTime(validationMs)}, but the output validator may get only ${formatTime(cpuMs)}`;
  pack.notes.push(`${gap} here. If it needs more, the case is a JE.`);
}

/** Adds a note, not an error: many validators include validate.h but never call its function that writes a score. */
function noteScores(pack: Package, program: string): void {
  const sources = filesAt(pack, program).filter((path) => !hasExtension(path, HEADERS));
  const path = sources.find((one) => /score(_multiplier)?\.txt|accept_with_score/.test(textOf(pack, one)));
  if (!path) return;
  const effect = 'The package uses none, but here less than full credit is a wrong answer';
  pack.notes.push(`${path} may write a score. ${effect}: see \`judge verify\`, and take it out if so.`);
}

export function programsIn(pack: Package, folder: string): string[] {
  return childrenOf(pack, folder).filter((path) => !hasExtension(path, [...HEADERS, '.md', '.txt']));
}

/** Returns the paths of a program's files and of the header files beside it. */
export function filesOf(pack: Package, program: string): string[] {
  const headers = childrenOf(pack, posix.dirname(program)).filter((path) => hasExtension(path, HEADERS));
  return [...filesAt(pack, program), ...headers];
}

export function obstacleTo(pack: Package, program: string, kinds: readonly SourceKind[]): string | undefined {
  const paths = filesAt(pack, program);
  if (paths.some((path) => /\/(build|run)$/.test(path))) return 'it has a build or run script';
  if (paths.some((path) => isPython2(path, textOf(pack, path)))) return 'it is in Python 2';
  return paths.some((path) => kindOf(path, kinds)) ? undefined : 'it is in no known language';
}

function builtInChecker(flags: readonly string[]): unknown {
  const tolerance: { absolute?: number; relative?: number } = {};
  const rest = [...flags];
  for (let flag = rest.shift(); flag !== undefined; flag = rest.shift()) {
    if (flag === 'case_sensitive' || flag === 'space_change_sensitive') continue;
    const value = TOLERANCE.test(flag) ? Number(rest.shift()) : Number.NaN;
    if (!(value >= 0)) refuse('problem.yaml', `The default validator cannot take "${flags.join(' ')}". Fix ${flag}.`);
    if (!flag.includes('relative')) tolerance.absolute = value;
    if (!flag.includes('absolute')) tolerance.relative = value;
  }
  const ignoreCase = !flags.includes('case_sensitive');
  const hasTolerance = Object.keys(tolerance).length > 0;
  if (flags.includes('space_change_sensitive')) {
    if (!hasTolerance) return ignoreCase ? 'exact-any-case' : 'exact';
    const fix = 'Drop the tolerance, or drop space_change_sensitive.';
    refuse('problem.yaml', `No checker here minds white space while it ignores rounding. ${fix}`);
  }
  if (hasTolerance) return { float: { ...tolerance, ignoreCase } };
  return ignoreCase ? { tokens: { ignoreCase } } : 'tokens';
}
