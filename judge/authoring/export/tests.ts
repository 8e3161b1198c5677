import { DEFAULT_GROUP, isProgram, type Problem } from '../../model/problem.ts';
import { type ExportDraft, type ExportFormat, findNonStandardIo } from './export.ts';
import { numberedName } from './names.ts';

/** An `.in` and an `.out` file for each case. */
export const TESTS_FORMAT: ExportFormat = { ownEntries: /\.(in|out)$/, findObstacles, addFiles };

function findObstacles(problem: Problem): string[] {
  const interaction = 'The problem is interactive, so its files are not what a solution reads and prints.';
  return [
    ...findNonStandardIo(problem),
    ...(problem.interactor ? [`${interaction} Use \`judge export kattis\`.`] : []),
  ];
}

function addFiles({ problem, cases, files, notes }: ExportDraft): void {
  const { checker, groups, ignorePrompts } = problem;
  const hasGroups = groups.some(({ name }) => name !== DEFAULT_GROUP);
  for (const [index, { name, group, sample, input, answer }] of cases.entries()) {
    const numbered = numberedName(hasGroups && group ? `${group} ${name}` : name, index, cases.length);
    // `judge import tests` knows a sample by this prefix.
    const stem = sample ? `sample-${numbered}` : numbered;
    files.set(`${stem}.in`, input);
    files.set(`${stem}.out`, answer);
  }
  if (hasGroups || groups.some(({ scoring }) => scoring === 'each')) {
    notes.push("Left out the groups' points and scoring. `judge export kattis` keeps them.");
  }
  if (isProgram(checker)) {
    notes.push(`Left out the checker ${checker.path}. An output may be right although it differs from its .out file.`);
  } else if (checker.kind !== 'lines') {
    const name = checker.tolerance && checker.kind === 'tokens' ? 'float' : checker.kind;
    notes.push(`Left out the "${name}" checker. Set up the same comparison where you use these files.`);
  }
  if (ignorePrompts) notes.push('Left out "ignorePrompts". An output with prompts differs from its .out file.');
}
