import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { CourseFiles, NamedFile } from '../../../classroom/course-files.ts';
import { defaultFolderName, refuseOverwriting } from '../../../classroom/out-folder.ts';
import { isSameFile } from '../../../files/paths.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { Problem } from '../../../model/problem.ts';
import { loadProblems, type OpenedWorkspace } from '../../../workspace/workspace.ts';
import { resolveTypedPath } from '../../locate.ts';
import type { GradeFlags } from './options.ts';

/** The command line of `judge grade`, after it has been checked and its paths resolved. */
export interface GradeRequest {
  readonly problems: readonly Problem[];
  readonly files: CourseFiles;
  readonly templates: readonly string[];
  readonly folder: string;
}

export function readGradeRequest(flags: GradeFlags, typedInput: string, workspace: OpenedWorkspace): GradeRequest {
  const named = (typed: string | undefined): NamedFile | undefined =>
    typed === undefined ? undefined : { path: resolveTypedPath(typed, workspace), shownAs: typed };
  const ids = flags.problem ?? (workspace.problemIds.length === 1 ? workspace.problemIds : []);
  const path = resolveTypedPath(typedInput, workspace);
  const templates = flags.template?.map((typed) => resolveTypedPath(typed, workspace)) ?? [];
  const folder = resolve(flags.out ?? join(workspace.root, 'reports', defaultFolderName(path, ids)));
  const files: CourseFiles = {
    input: { path, shownAs: relative(workspace.root, path) || '.' },
    policy: named(flags.policy),
    roster: named(flags.roster),
    gradebook: named(flags.gradebook),
    pattern: flags.pattern,
    rosterId: flags.rosterId,
    column: flags.column,
    skip: [folder, ...templates],
  };
  const faults = [
    ids.length === 0 &&
      `Name each problem of the assignment with --problem. There are: ${workspace.problemIds.join(', ') || 'none'}.`,
    flags.column !== undefined && !files.gradebook && '--column names a column of --gradebook. Give that too.',
    flags.rosterId !== undefined && !files.roster && !files.gradebook && '--roster-id needs a --roster. Give that too.',
    templates.length > 0 && !flags.similarity && '--template is for --similarity. Give that too.',
    ...templates.map((template) => !existsSync(template) && `There is no template ${template}. Check the path.`),
    isSameFile(path, folder) && 'The reports cannot go among the submissions. Name another folder with --out.',
  ].filter((fault) => typeof fault === 'string');
  if (faults.length > 0) throw new InputError(faults.map((message) => ({ message })));
  refuseOverwriting(folder, [files.gradebook, files.roster]);
  return { problems: loadProblems(workspace, ids, languagesOf(workspace.settings)), files, templates, folder };
}
