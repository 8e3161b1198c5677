import { type Session, type SessionOptions, withSession } from '../../executor/session.ts';
import { grade } from '../../grading/grade.ts';
import { withProblemTools } from '../../grading/problem-programs/tools.ts';
import { languagesOf } from '../../languages/registry.ts';
import { word } from '../../messages/words.ts';
import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { Case, Problem, Solution } from '../../model/problem.ts';
import type { Result } from '../../model/report/report.ts';
import { loadProblems, type OpenedWorkspace } from '../../workspace/workspace.ts';
import { checkExportFolder, writeExportFolder } from './folder.ts';

export interface ExportOptions extends SessionOptions {
  /** An absolute path. */
  readonly folder: string;
  readonly force?: boolean;
  readonly signal: AbortSignal;
}

/** An export that is not written to disk yet. Each step adds its files and its notes. */
export interface ExportDraft {
  readonly workspace: OpenedWorkspace;
  /** This session has no cache, because a build from the cache comes without its files. */
  readonly session: Session;
  readonly signal: AbortSignal;
  readonly problem: Problem;
  readonly cases: readonly Case[];
  readonly files: Map<string, Content>;
  /** Messages about what the export leaves out, or what the user should check. */
  readonly notes: string[];
  /** Judges solutions as `judge run` does, with the cache. */
  judge(solutions: readonly Solution[]): Promise<readonly Result[]>;
}

export interface ExportFormat {
  /** Matches the names of the folder's own entries that belong to an export. */
  readonly ownEntries: RegExp;
  /** Gives the reasons why the format would change the problem's meaning. */
  findObstacles(problem: Problem): string[];
  addFiles(draft: ExportDraft): Promise<void> | void;
}

export interface Exported {
  readonly caseCount: number;
  readonly notes: readonly string[];
}

/** Generates the problem's cases, and writes the whole export or nothing. */
export async function exportProblem(
  workspace: OpenedWorkspace,
  id: string,
  format: ExportFormat,
  options: ExportOptions,
): Promise<Exported> {
  const { folder, force, signal } = options;
  const [problem] = loadProblems(workspace, [id], languagesOf(workspace.settings)) as [Problem];
  if (problem.suites) refuseExport(problem, ['Its cases are unit tests, and this format has only inputs and answers.']);
  const obstacles = format.findObstacles(problem);
  if (obstacles.length > 0) refuseExport(problem, obstacles);
  checkExportFolder(folder, workspace, force);
  return withSession(workspace, options, (session) =>
    withProblemTools(problem, { ...session, signal }, async (tools) => {
      const cases = await tools.cases();
      signal.throwIfAborted();
      const failed = cases.find(({ fault }) => fault !== undefined);
      if (failed) refuseExport(problem, [`The case "${failed.name}" could not be made. ${word(failed.fault ?? '')}`]);
      const judge: ExportDraft['judge'] = async (solutions) => {
        const work = { problems: [{ ...problem, cases }], solutions, warnings: [] };
        const { results } = await grade(work, { ...session, signal });
        signal.throwIfAborted();
        const broken = results.find(({ verdict }) => verdict === 'JE');
        const cause = broken?.message ?? broken?.cases.find(({ verdict }) => verdict === 'JE')?.message;
        return broken ? refuseExport(problem, [`${broken.solution} could not be judged. ${cause}`]) : results;
      };
      const draft = await withSession(workspace, { ...options, cache: false }, async (uncached) => {
        const made: ExportDraft = {
          workspace,
          session: uncached,
          signal,
          problem,
          cases,
          files: new Map(),
          notes: [],
          judge,
        };
        await format.addFiles(made);
        return made;
      });
      signal.throwIfAborted();
      // Generating the cases takes time, in which the folder may have gained files.
      checkExportFolder(folder, workspace, force);
      draft.notes.push(...writeExportFolder(folder, draft.files, format.ownEntries));
      return { caseCount: cases.length, notes: draft.notes };
    }),
  );
}

export function refuseExport({ id }: Problem, causes: readonly string[]): never {
  throw new InputError([...causes, `The problem ${id} was not exported.`].map((message) => ({ message })));
}

/** Gives the reasons why a solution needs more than stdin and stdout, which are all that an export describes. */
export function findNonStandardIo({ callee, drivers, provided, cases }: Problem): string[] {
  const special = cases.find(({ argv, files, writes }) => argv?.length || files || writes);
  const loose = cases.find(({ exit, contains, matches }) => exit || contains || matches);
  const causes = [
    callee && `A solution is a ${callee.kind}`,
    drivers && 'A solution is built with a "driver"',
    provided && 'A solution gets the files under "provide"',
    special && `The case "${special.name}" has "argv", "files" or "writes"`,
  ];
  return [
    ...causes.flatMap((cause) => (cause ? `${cause}, but an export is for whole programs on stdin and stdout.` : [])),
    ...(loose
      ? [
          `The case "${loose.name}" has "exit", "contains" or "matches", but an export holds only whole answers. Give it an "output" in their place.`,
        ]
      : []),
  ];
}
