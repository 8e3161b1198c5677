import { hashOf } from '../../../files/hash.ts';
import { allowanceFor } from '../../../grading/limits.ts';
import type { Problem } from '../../../model/problem.ts';
import { MB } from '../../../model/units.ts';
import { type ExportDraft, type ExportFormat, findNonStandardIo } from '../export.ts';
import { addData, isPassFail, yamlContent } from './data.ts';
import { addInputValidators, addOutputValidator, mayGiveCredit, mayGivePoints } from './programs.ts';
import { isKattisName } from './sources.ts';
import { addStatement } from './statement.ts';
import { addSubmissions } from './submissions.ts';

/** A problem package in the format 2025-09. */
export const KATTIS_FORMAT: ExportFormat = {
  ownEntries: /^(problem\.yaml|data|statement|submissions|attachments|input_validators|output_validator)$/,
  findObstacles,
  addFiles,
};

function findObstacles(problem: Problem): string[] {
  const { limits, groups, ignorePrompts } = problem;
  const fractional = groups.find(({ points }) => !Number.isInteger(points));
  const hasIncludes = groups.some(({ includes }) => includes?.length);
  const causes = [
    ignorePrompts && 'Kattis would reject an output with prompts. Remove "ignorePrompts" if that is what you want.',
    limits.memoryBytes % MB !== 0 && 'Kattis takes a memory limit in whole MB. Round "memory" under "limits".',
    limits.outputBytes % MB !== 0 && 'Kattis takes an output limit in whole MB. Round "output" under "limits".',
    fractional && `Kattis takes whole points, and the group "${fractional.name}" has ${fractional.points}. Round them.`,
    hasIncludes &&
      mayGivePoints(problem) &&
      'The points in score.txt would mean something else in a group with "includes". Write score_multiplier.txt instead.',
  ];
  return [...findNonStandardIo(problem), ...causes.flatMap((cause) => cause || [])];
}

async function addFiles(draft: ExportDraft): Promise<void> {
  const { problem, files } = draft;
  const { title, url, limits, interactor } = problem;
  const language = addStatement(draft);
  addData(draft, await addOutputValidator(draft), await addInputValidators(draft));
  await addSubmissions(draft);
  addAttachments(draft);
  noteDifferences(draft);
  const type = isPassFail(problem) ? 'pass-fail' : 'scoring';
  const spec = {
    problem_format_version: '2025-09',
    type: interactor ? [type, 'interactive'] : type,
    name: { [language]: title },
    uuid: uuidOf(problem),
    ...(url && { source: { name: new URL(url).hostname, url } }),
    limits: { time_limit: limits.cpuMs / 1000, memory: limits.memoryBytes / MB, output: limits.outputBytes / MB },
  };
  files.set('problem.yaml', yamlContent(spec));
}

function addAttachments({ problem, files, notes }: ExportDraft): void {
  for (const [name, content] of Object.entries(problem.starter ?? {})) {
    if (isKattisName(name)) files.set(`attachments/${name}`, content);
    else notes.push(`Left out the starter file ${name}: Kattis does not allow its name.`);
  }
}

function noteDifferences({ workspace: { settings }, problem, notes }: ExportDraft): void {
  const favoured = Object.keys(settings.allowances).filter((language) => {
    const { timeFactor, extraMs, memoryFactor, extraBytes } = allowanceFor(problem.limits, language, settings);
    return timeFactor !== 1 || memoryFactor !== 1 || extraMs !== 0 || extraBytes !== 0;
  });
  if (favoured.length > 0) {
    const effect =
      "A package has one set of limits, so a solution that needs its language's extra time or memory fails";
    notes.push(`Left out the allowances of judge.yaml for ${favoured.join(', ')}. ${effect} there.`);
  }
  if (problem.forbid?.length) notes.push('Left out "forbid", which Kattis does not have.');
  if (mayGiveCredit(problem))
    notes.push('An output with partial credit keeps its points, but Kattis calls it accepted.');
}

/** Kattis knows a problem again by its UUID, so every export of a problem gives the same one. */
function uuidOf({ id, title, url }: Problem): string {
  const hash = hashOf(JSON.stringify([id, title, url]));
  return hash.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}
