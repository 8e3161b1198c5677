import { type Diagnostic, InputError } from '../model/diagnostic.ts';
import type { Problem } from '../model/problem.ts';
import type { Settings, SourceKind } from '../model/settings.ts';
import { didYouMean } from '../model/suggest.ts';
import { type ProblemReading, readProblem } from './config/problem-file.ts';
import { readSettings } from './config/settings-file.ts';
import { listProblemsIn, type ProblemListing } from './listing.ts';
import { stemOf, yamlFilesIn } from './paths.ts';
import { quoted } from './yaml/schema-errors.ts';

export { findWorkspaceRoot } from './root.ts';

export interface OpenedWorkspace extends ProblemListing {
  /** The root is a real, absolute path. */
  readonly root: string;
  readonly settings: Settings;
}

/** Opens a workspace without reading its problems, so that an error in one does not stop work on the others. */
export function openWorkspace(root: string): OpenedWorkspace {
  const names = yamlFilesIn(root).get('judge') ?? [];
  if (names.length > 1) throw new InputError(checkDuplicateFiles(names));
  return { root, settings: readSettings(root, names[0]), ...listProblemsIn(root) };
}

/** The workspace, after a command has written or removed the files of some problems. */
export function listedAgain(workspace: OpenedWorkspace): OpenedWorkspace {
  return { ...workspace, ...listProblemsIn(workspace.root) };
}

/** Loads the problems, or throws one `InputError` that lists every error in their files. */
export function loadProblems(
  workspace: OpenedWorkspace,
  ids: readonly string[],
  kinds: readonly SourceKind[],
): Problem[] {
  const { problemIds, specFiles, caseFiles, settings } = workspace;
  const layout = { ...workspace, kinds, libraries: settings.libraries, solutions: settings.solutions };
  const readings = [...new Set(ids.map((id) => id.normalize()))].map((key): ProblemReading => {
    const names = specFiles.get(key) ?? [];
    if (names[0] === undefined) return { diagnostics: [unknownProblem(key, problemIds)] };
    const specs = names.map((name) => `problems/${name}`);
    const cases = (caseFiles.get(key) ?? []).map((name) => `testcases/${name}`);
    const files = { id: stemOf(names[0]), spec: `problems/${names[0]}`, cases: cases[0] };
    const { problem, diagnostics } = readProblem(layout, files);
    return { problem, diagnostics: [...checkDuplicateFiles(specs), ...checkDuplicateFiles(cases), ...diagnostics] };
  });
  const diagnostics = readings.flatMap((reading) => reading.diagnostics);
  if (diagnostics.length > 0) throw new InputError(diagnostics);
  return readings.flatMap(({ problem }) => problem ?? []);
}

function checkDuplicateFiles([first, ...others]: readonly string[]): Diagnostic[] {
  return others.map((file) => ({ file, message: `${first} exists too, and only one can count. Remove one.` }));
}

function unknownProblem(id: string, known: readonly string[]): Diagnostic {
  return { message: `There is no problem ${quoted(id)}.${didYouMean(id, known, ` It would be problems/${id}.yaml.`)}` };
}
