import { posix } from 'node:path';
import { stringify } from 'yaml';
import { contentOf } from '../../../files/content.ts';
import { validatorsFor } from '../../../grading/problem-programs/generation.ts';
import type { Content } from '../../../model/content.ts';
import type { Case, Group, ProblemProgram } from '../../../model/problem.ts';
import { countsFor } from '../../../model/score.ts';
import type { ExportDraft } from '../export.ts';
import { numberedName, plainName } from '../names.ts';
import { aggregationOf, groupScoring, isPassFail, outerScoring } from './scoring.ts';
import type { Version } from './versions.ts';

/** Kattis reads YAML 1.1, in which words such as `no` must be quoted to stay text. */
export function yamlContent(value: unknown): Content {
  return contentOf(stringify(value, { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false }));
}

/** Adds data/. `validatorNames` names the input validators that check only some groups. */
export function addData(
  draft: ExportDraft,
  version: Version,
  outputArgs: readonly string[],
  validatorNames: ReadonlyMap<ProblemProgram, string>,
): void {
  const { problem, cases, notes } = draft;
  const add = (folder: string, members: readonly Case[], settings?: object): void => {
    // A legacy package has these arguments in problem.yaml.
    const shared = outputArgs.length > 0 && !version.isLegacy && { output_validator_args: outputArgs };
    addFolder(draft, version, folder, members, { ...settings, ...shared });
  };
  const samples = cases.filter(({ sample }) => sample);
  const hidden = cases.filter(({ sample }) => !sample);
  const outer = isPassFail(problem) ? undefined : outerScoring(problem, version);
  if (samples.length > 0) add('sample', samples, outer?.sample);
  if (!outer) {
    if (hidden.length === 0) notes.push('Kattis requires secret cases, so the samples are the secret cases too.');
    add('secret', hidden.length > 0 ? hidden : samples);
    return;
  }
  if (outer.root) add('', [], outer.root);
  add('secret', [], outer.secret);
  const groups = orderGroups(draft);
  const folders = nameFolders(groups);
  for (const [index, group] of groups.entries()) {
    const included = groups.filter((other) => other !== group && countsFor(group, other.name));
    // `require_pass` is all or nothing, and names only earlier groups. Other included cases are copied.
    // A group on Kattis needs cases of its own.
    const hasOwnCases = cases.some((one) => one.group === group.name);
    const required = (hasOwnCases && !version.isLegacy ? included : []).filter(
      (other) =>
        groups.indexOf(other) < index && [group, other].every((one) => aggregationOf(problem, one) === 'pass-fail'),
    );
    // Samples carry no score on Kattis, so a sample that counts for the group is repeated in it.
    const members = cases.filter(
      (one) => countsFor(group, one.group) && !required.some(({ name }) => name === one.group),
    );
    const validators = validatorsFor(problem, group.name).flatMap((program) => validatorNames.get(program) ?? []);
    add(folders.get(group) as string, members, {
      ...groupScoring(problem, version, group, members.length),
      ...(required.length > 0 && { require_pass: required.map((other) => folders.get(other)) }),
      ...(validators.length > 0 && { [version.inputArgsKey]: version.isLegacy ? validators.join(' ') : validators }),
    });
  }
}

/** Kattis runs the groups one after another, so they take the order of their hidden cases. */
function orderGroups({ problem, cases, notes }: ExportDraft): Group[] {
  const hidden = cases.filter(({ sample }) => !sample).map(({ group }) => group);
  const runs = hidden.filter((name, index) => name !== hidden[index - 1]);
  if (new Set(runs).size < runs.length) {
    notes.push('Kattis runs the cases group by group, so another case may be the first that a solution fails.');
  }
  const placeOf = ({ name, includes = [] }: Group): number =>
    runs.includes(name) ? runs.indexOf(name) : includes.length > 0 ? runs.length : -1;
  return problem.groups.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** The groups keep their names if those are allowed and already sort in order. */
function nameFolders(groups: readonly Group[]): Map<Group, string> {
  const names = groups.map(({ name }) => name);
  const canKeep = names.every(
    (name, index) => name === plainName(name).toLowerCase() && (names[index - 1] ?? '') < name,
  );
  const folderOf = (name: string, index: number): string => (canKeep ? name : numberedName(name, index, names.length));
  return new Map(groups.map((group, index) => [group, `secret/${folderOf(group.name, index)}`]));
}

function addFolder(
  { problem, files }: ExportDraft,
  version: Version,
  folder: string,
  cases: readonly Case[],
  settings: object,
): void {
  if (Object.keys(settings).length > 0) files.set(posix.join('data', folder, version.groupFile), yamlContent(settings));
  const hints = new Map(problem.cases.map(({ name, hint }) => [name, hint]));
  for (const [index, { name, input, answer }] of cases.entries()) {
    const stem = `data/${folder}/${numberedName(name, index, cases.length)}`;
    const hint = hints.get(name);
    files.set(`${stem}.in`, input);
    files.set(`${stem}.ans`, answer);
    if (hint && version.isLegacy) files.set(`${stem}.hint`, contentOf(`${hint}\n`));
    else if (hint) files.set(`${stem}.yaml`, yamlContent({ hint }));
  }
}
