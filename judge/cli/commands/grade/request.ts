import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { CourseFiles, NamedFile } from '../../../classroom/course-files.ts';
import { DEFAULT_MARKS, defaultFolderName, refuseOverwriting } from '../../../classroom/out-folder.ts';
import { resolveFrom } from '../../../classroom/policy/typed-path.ts';
import { maxScoreOf } from '../../../classroom/policy/weights.ts';
import { isSameFile } from '../../../files/paths.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { type Diagnostic, InputError } from '../../../model/diagnostic.ts';
import type { Problem } from '../../../model/problem.ts';
import { loadProblems, type OpenedWorkspace } from '../../../workspace/workspace.ts';
import { resolveTypedPath } from '../../locate.ts';
import { shownPath } from '../../output.ts';
import {
  type AssignmentFile,
  askForProblems,
  isAssignmentFile,
  mergeFlags,
  readAssignmentFile,
} from './assignment-file.ts';
import type { GradeFlags } from './options.ts';

/** The command line of `judge grade` and its assignment file, checked and with their paths resolved. */
export interface GradeRequest {
  /** `out` is set only if it was typed. `folder` also follows the assignment file. */
  readonly flags: GradeFlags;
  readonly problems: readonly Problem[];
  readonly files: CourseFiles;
  readonly templates: readonly string[];
  readonly folder: string;
}

export function readGradeRequest(typed: GradeFlags, typedInput: string, workspace: OpenedWorkspace): GradeRequest {
  const file = isAssignmentFile(typedInput, workspace) ? readAssignmentFile(typedInput, workspace) : undefined;
  const flags = file ? mergeFlags(typed, file.flags) : typed;
  const named = (key: 'policy' | 'roster' | 'gradebook'): NamedFile | undefined => {
    const text = flags[key];
    return text === undefined
      ? undefined
      : { path: resolveTypedPath(text, workspace), shownAs: typed[key] ?? shownPath(text) };
  };
  const ids = flags.problem ?? (workspace.problemIds.length === 1 ? workspace.problemIds : []);
  const path = file ? locateSubmissions(file) : resolveTypedPath(typedInput, workspace);
  const templates = flags.template?.map((text) => resolveTypedPath(text, workspace)) ?? [];
  const folder = resolve(flags.out ?? join(workspace.root, 'reports', defaultFolderName(path, ids)));
  const files: CourseFiles = {
    place: { root: workspace.root, folder },
    assignment: file && {
      path: file.path,
      shownAs: file.shownAs,
      yaml: file.yaml,
      title: file.keys.title,
      weights: file.weights,
    },
    input: { path, shownAs: relative(workspace.root, path) || '.' },
    policy: named('policy'),
    roster: named('roster'),
    gradebook: named('gradebook'),
    defaultMarks: { path: join(folder, DEFAULT_MARKS), shownAs: shownPath(join(folder, DEFAULT_MARKS)) },
    pattern: flags.pattern,
    rosterId: flags.rosterId,
    column: flags.column,
    teams: file?.keys.teams,
    skip: [folder, ...templates],
  };
  const fault = (key: string, message: string): Diagnostic =>
    file?.yaml.has([key]) && !Reflect.get(typed, key) ? file.yaml.diagnosticAt([key], message) : { message };
  const hasSheet = files.roster !== undefined || files.gradebook !== undefined;
  const noProblems = file
    ? file.yaml.diagnosticAt(['problems'], askForProblems(workspace))
    : {
        message: `Name each problem of the assignment with --problem. There are: ${workspace.problemIds.join(', ') || 'none'}.`,
      };
  const faults = [
    ids.length === 0 && noProblems,
    flags.column !== undefined &&
      !files.gradebook &&
      fault('column', '--column names a column of --gradebook. Give that too.'),
    flags.rosterId !== undefined && !hasSheet && fault('rosterId', '--roster-id needs a --roster. Give that too.'),
    files.teams !== undefined &&
      !hasSheet &&
      fault('teams', '"teams" names a column of the roster or gradebook. Give one.'),
    typed.template !== undefined && !flags.similarity && { message: '--template is for --similarity. Give that too.' },
    ...templates.map(
      (template) => !existsSync(template) && fault('template', `There is no template ${template}. Check the path.`),
    ),
    isSameFile(path, folder) &&
      fault('out', 'The reports cannot go among the submissions. Name another folder with --out.'),
  ].filter((one) => one !== false);
  if (faults.length > 0) throw new InputError(faults);
  refuseOverwriting(folder, [files.gradebook, files.roster]);
  const problems = loadProblems(workspace, ids, languagesOf(workspace.settings));
  if (file) refuseEmptyWeights(file, problems);
  return { flags: { ...flags, out: typed.out }, problems, files, templates, folder };
}

function locateSubmissions(file: AssignmentFile): string {
  const refuse = (message: string): InputError => new InputError(file.yaml.diagnosticAt(['submissions'], message));
  if (file.keys.submissions === undefined) {
    throw refuse('An assignment file names its download. Add a line such as "submissions: hw1.zip".');
  }
  const { path, shownAs } = resolveFrom(file, file.keys.submissions);
  if (!existsSync(path)) throw refuse(`There is no ${shownAs}. Put the download there, or correct the path.`);
  return path;
}

/** No share of a weight can be earned on a problem that has no points of its own. */
function refuseEmptyWeights({ yaml, weights }: AssignmentFile, problems: readonly Problem[]): void {
  const empty = problems.find((problem) => weights.get(problem.id.normalize()) && maxScoreOf(problem, undefined) === 0);
  if (!empty) return;
  const message = `The groups of ${empty.id} are worth 0 points, so its weight cannot be shared among them. Give them points.`;
  throw new InputError(yaml.diagnosticAt(['problems', empty.id], message));
}
