import { resolve } from 'node:path';
import { maxScoreOf } from '../../../classroom/policy/weights.ts';
import { checkHandoutFolder, writeHandoutFolder } from '../../../handout/folder.ts';
import { checkGivenFiles } from '../../../handout/given-files.ts';
import { listHandIn } from '../../../handout/hand-in.ts';
import { buildHandout, type HandedProblem } from '../../../handout/handout.ts';
import { resolveSamples } from '../../../handout/samples.ts';
import { findSecrets } from '../../../handout/secrets.ts';
import { languagesOf } from '../../../languages/registry.ts';
import type { Problem } from '../../../model/problem.ts';
import { counted } from '../../../model/units.ts';
import { type AssignedProblem, INDEX_PAGE } from '../../../reporters/html/handout/index-page.ts';
import { plainText } from '../../../reporters/shared/plain-text.ts';
import { loadProblems } from '../../../workspace/workspace.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openNearestWorkspace } from '../../locate.ts';
import { say, shownPath, viewOf, warn } from '../../output.ts';
import { isAssignmentFile, readAssignmentProblems } from '../grade/assignment-file.ts';
import type { HandoutFlags } from './options.ts';
import { readTerms, type WeightedTerms } from './terms.ts';

export async function handout(flags: HandoutFlags, typed: readonly string[]): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const workspace = openNearestWorkspace(flags);
  const assignments = new Map<string, WeightedTerms>();
  const ids = typed.flatMap((word) => {
    if (!isAssignmentFile(word, workspace)) return word;
    const problems = readAssignmentProblems(word, workspace);
    const terms = readTerms(word, workspace);
    for (const id of problems) assignments.set(id.normalize(), terms);
    return problems;
  });
  const languages = languagesOf(workspace.settings);
  const problems = loadProblems(workspace, ids, languages);
  const assign = (id: string): AssignedProblem => {
    const problem = problems.find((one) => one.id === id) as Problem;
    const assignment = assignments.get(id.normalize());
    return { assignment, points: maxScoreOf(problem, assignment?.weights), handIn: listHandIn(problem, languages) };
  };
  const folder = resolve(flags.out);
  checkHandoutFolder(folder, workspace);
  const secrets = findSecrets(workspace, warn);
  for (const problem of problems) checkGivenFiles(workspace, problem, secrets.isSecret);

  const sampled = await resolveSamples(workspace, problems, sessionOptionsOf(flags), signal);
  if (signal.aborted) return EXIT.interrupted;
  const built = await buildHandout(workspace, sampled, assign, viewOf(flags), secrets);
  const folderWarnings = writeHandoutFolder(folder, built.files, workspace);

  const libraries = built.libraries.map((path) => `  It includes the library ${path}.`);
  const lines = [
    `  ${INDEX_PAGE}: the problems, their points and what to hand in`,
    ...built.problems.flatMap(describeProblem),
    ...libraries,
  ];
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
