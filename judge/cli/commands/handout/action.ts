import { resolve } from 'node:path';
import { checkHandoutFolder, writeHandoutFolder } from '../../../handout/folder.ts';
import { checkGivenFiles } from '../../../handout/given-files.ts';
import { buildHandout, type HandedProblem } from '../../../handout/handout.ts';
import { resolveSamples } from '../../../handout/samples.ts';
import { findSecrets } from '../../../handout/secrets.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { counted } from '../../../model/units.ts';
import type { AssignmentHeading } from '../../../reporters/html/handout/page.ts';
import { plainText } from '../../../reporters/shared/plain-text.ts';
import { loadProblems } from '../../../workspace/workspace.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openNearestWorkspace } from '../../locate.ts';
import { say, shownPath, viewOf, warn } from '../../output.ts';
import { isAssignmentFile, readAssignmentProblems } from '../grade/assignment-file.ts';
import { readHeading } from './heading.ts';
import type { HandoutFlags } from './options.ts';

export async function handout(flags: HandoutFlags, typed: readonly string[]): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const workspace = openNearestWorkspace(flags);
  const assignments = new Map<string, AssignmentHeading>();
  const ids = typed.flatMap((word) => {
    if (!isAssignmentFile(word, workspace)) return word;
    const problems = readAssignmentProblems(word, workspace);
    const heading = readHeading(word, workspace);
    for (const id of problems) assignments.set(id.normalize(), heading);
    return problems;
  });
  const problems = loadProblems(workspace, ids, languagesOf(workspace.settings));
  const folder = resolve(flags.out);
  checkHandoutFolder(folder, workspace);
  const secrets = findSecrets(workspace, warn);
  for (const problem of problems) checkGivenFiles(workspace, problem, secrets.isSecret);

  const sampled = await resolveSamples(workspace, problems, sessionOptionsOf(flags), signal);
  if (signal.aborted) return EXIT.interrupted;
  const built = await buildHandout(workspace, sampled, assignments, viewOf(flags), secrets);
  const folderWarnings = writeHandoutFolder(folder, built.files, workspace);

  const libraries = built.libraries.map((path) => `  It includes the library ${path}.`);
  const lines = [...built.problems.flatMap(describeProblem), ...libraries];
  say(`Wrote the handout to ${shownPath(folder)}:`, ...lines.map(plainText));
  for (const text of [...built.warnings, ...folderWarnings]) warn(text);
  return EXIT.ok;
}

function describeProblem({ page, sampleCount, starterCount, programs }: HandedProblem): string[] {
  const samples = sampleCount > 0 ? counted(sampleCount, 'sample') : 'no samples';
  return [
    `  ${page}: ${samples}${starterCount > 0 ? `, ${counted(starterCount, 'starter file')}` : ''}`,
    ...programs.map(({ role, paths }) => `    Students can read its ${role}: ${paths.join(', ')}`),
  ];
}
