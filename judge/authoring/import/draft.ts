import { join } from 'node:path';
import { Document, isScalar, visit } from 'yaml';
import { contentOf } from '../../files/content.ts';
import { isTaken } from '../../files/write.ts';
import { languagesOf } from '../../languages/registry.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { NoAllowance } from '../../model/problem.ts';
import { counted, MB } from '../../model/units.ts';
import { yamlFilesIn } from '../../workspace/paths.ts';
import { listedAgain, loadProblems, type OpenedWorkspace } from '../../workspace/workspace.ts';
import { quoted } from '../../workspace/yaml/schema-errors.ts';
import { fileStemOf, listYaml, type NewCase, type NewGeneratedCase, toYamlCases } from '../case-entries.ts';
import { type NewFiles, writeChecked } from '../checked-write.ts';
import { addFirstSolution, type FirstSolution } from '../first-solution.ts';

const NAMED_PATHS = 3;
const MAX_ID_BYTES = 200;
const DEFAULT_TIME_MS = 2000;
const DEFAULT_MEMORY_BYTES = 256 * MB;

/** A problem that is not written to disk yet. */
export interface Draft {
  readonly id: string;
  /** The content of the problem's YAML file. */
  readonly spec: Readonly<Record<string, unknown>>;
  /** The lines of a comment at the top of that file. */
  readonly comment?: readonly string[];
  readonly cases: readonly (NewCase | NewGeneratedCase)[];
  /** The problem's statement, programs and solutions. */
  readonly files?: NewFiles;
}

export interface ImportOptions extends NoAllowance {
  readonly id?: string;
  /** The time limit, in milliseconds. */
  readonly time?: number;
  /** The memory limit, in bytes. */
  readonly memory?: number;
  readonly force?: boolean;
}

export interface Imported {
  readonly id: string;
  readonly summary: string;
  /** Messages about what the import left out, or what the user should check. */
  readonly notes: readonly string[];
  /** The path of the first solution, if one was written for the user to fill in. */
  readonly solution?: string;
}

/** Writes a problem that has only a site's samples, and a first solution for it. */
export function installSamples(
  workspace: OpenedWorkspace,
  problem: Omit<Draft, 'cases'>,
  samples: readonly { readonly input: string; readonly answer: string }[],
  first: FirstSolution,
  force = false,
): Imported {
  const cases = samples.map(({ input, answer }, index) => {
    return { name: `sample-${index + 1}`, sample: true, input: contentOf(input), answer: contentOf(answer) };
  });
  const draft = { ...problem, cases };
  const solution = installDraft(workspace, draft, force, first);
  return { id: draft.id, summary: summaryOf(draft), notes: solution ? (first.notes ?? []) : [], solution };
}

export function installDraft(
  workspace: OpenedWorkspace,
  draft: Draft,
  force = false,
  first?: FirstSolution,
): string | undefined {
  return installFiles(workspace, draft.id, filesOf(draft), force, first);
}

export function filesOf({ id, spec, comment = [], cases, files: programs }: Draft): NewFiles {
  const { entries, files: data } = toYamlCases(id, cases);
  const files = new Map([...(programs ?? []), ...data]);
  files.set(`testcases/${id}.yaml`, contentOf(`cases:\n${listYaml(entries)}`));
  files.set(`problems/${id}.yaml`, contentOf(comment.map((line) => `# ${line}\n`).join('') + specYaml(spec)));
  return files;
}

/**
 * Writes all of a problem's files or none. `force` replaces files with the same names, and keeps other files.
 * `first` is written only if the problem has no solution, and then its path is returned.
 */
export function installFiles(
  workspace: OpenedWorkspace,
  id: string,
  files: NewFiles,
  force = false,
  first?: FirstSolution,
): string | undefined {
  refuseOverwriting(workspace, id, [...files.keys()], force);
  const twins = ownYamlFiles(workspace, id).filter((path) => !files.has(path));
  let solution: string | undefined;
  const finish = (): void => {
    loadProblems(listedAgain(workspace), [id], languagesOf(workspace.settings));
    solution = first && addFirstSolution(workspace.root, id, first);
  };
  writeChecked(workspace.root, files, finish, twins);
  return solution;
}

export function refuseOverwriting(
  workspace: OpenedWorkspace,
  id: string,
  paths: readonly string[],
  force = false,
): void {
  const existing = paths.filter((path) => isTaken(join(workspace.root, path)));
  const taken = [...new Set([...ownYamlFiles(workspace, id), ...existing])];
  if (force || taken.length === 0) return;
  const verb = taken.length === 1 ? 'exists' : 'exist';
  const more = taken.length > NAMED_PATHS ? ` and ${taken.length - NAMED_PATHS} more` : '';
  const names = taken.slice(0, NAMED_PATHS).join(', ') + more;
  throw new InputError(`${names} already ${verb}. Choose another id, or add --force to replace.`);
}

/** Returns the id that the user gave, or else makes an id from the imported problem's name. */
export function idOf(given: string | undefined, name = ''): string {
  const id = given?.normalize() ?? (fileStemOf(name.toLowerCase()) || 'problem');
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+-]*(?<!\.|\.ya?ml)$/iu.test(id) && Buffer.byteLength(id) <= MAX_ID_BYTES)
    return id;
  throw new InputError(`${quoted(id)} cannot be an id. Use a short name of letters, digits, _ and -, such as two-sum.`);
}

export function limitsOf(
  timeMs = DEFAULT_TIME_MS,
  memoryBytes = DEFAULT_MEMORY_BYTES,
  { noExtraTime, noExtraMemory }: NoAllowance = {},
): { time: string; memory: string } {
  return {
    time: `${Math.round(timeMs) / 1000}s${noExtraTime ? ' (no extra time)' : ''}`,
    memory: `${sizeText(memoryBytes)}${noExtraMemory ? ' (no extra memory)' : ''}`,
  };
}

export function sizeText(bytes: number): string {
  return bytes % MB === 0 ? `${bytes / MB}MB` : `${Math.round(bytes)}B`;
}

export function summaryOf({ id, cases }: Draft, solutions = 0): string {
  const others = solutions > 0 ? ` and ${counted(solutions, 'solution')}` : '';
  return `Wrote problems/${id}.yaml, with ${counted(cases.length, 'case')}${others}.`;
}

/** Returns the paths of a problem's YAML files in `folder`, relative to the workspace and spelled as on disk. */
export function yamlFilesOf({ root }: OpenedWorkspace, folder: string, id: string): string[] {
  return (yamlFilesIn(join(root, folder)).get(id.normalize()) ?? []).map((name) => `${folder}/${name}`);
}

function ownYamlFiles(workspace: OpenedWorkspace, id: string): string[] {
  return ['problems', 'testcases'].flatMap((folder) => yamlFilesOf(workspace, folder, id));
}

function specYaml(spec: Draft['spec']): string {
  const document = new Document(spec, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list): void {
      list.flow = list.items.every(isScalar);
    },
    Map(key, table): void {
      table.flow = typeof key === 'number';
    },
  });
  return document.toString({ lineWidth: 0 });
}
