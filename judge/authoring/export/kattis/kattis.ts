import { allowanceFor } from '../../../grading/limits.ts';
import type { Problem } from '../../../model/problem.ts';
import { formatTime, MB } from '../../../model/units.ts';
import { giveawayFinder } from '../../../workspace/giveaways.ts';
import { type ExportDraft, type ExportFormat, findNonStandardIo } from '../export.ts';
import { addData } from './data.ts';
import { addMetadata } from './metadata.ts';
import { addInputValidators, addOutputValidator, mayGiveCredit, mayGivePoints } from './programs.ts';
import { isKattisName } from './sources.ts';
import { addStatement } from './statement.ts';
import { addSubmissions } from './submissions.ts';
import { VERSIONS, type Version } from './versions.ts';

/** A problem package in this version of the format. */
export function kattisFormat(name: keyof typeof VERSIONS = 'legacy'): ExportFormat {
  const version = VERSIONS[name];
  return {
    ownEntries:
      /^(problem\.(yaml|html|pdf)|domjudge-problem\.ini|data|(problem_)?statement|submissions|attachments|input_validators|output_validators?)$/,
    findObstacles: (problem) => findObstacles(problem, version),
    addFiles: (draft) => addFiles(draft, version),
  };
}

function findObstacles(problem: Problem, { isLegacy }: Version): string[] {
  const { limits, groups, ignorePrompts } = problem;
  const fractional = !isLegacy && groups.find(({ points }) => !Number.isInteger(points));
  const hasIncludes = groups.some(({ includes }) => includes?.length);
  const causes = [
    ignorePrompts && 'Kattis would reject an output with prompts. Remove "ignorePrompts" if that is what you want.',
    limits.memoryBytes % MB !== 0 && 'Kattis takes a memory limit in whole MB. Round "memory" under "limits".',
    limits.outputBytes % MB !== 0 && 'Kattis takes an output limit in whole MB. Round "output" under "limits".',
    fractional &&
      `The format 2025-09 takes whole points, and the group "${fractional.name}" has ${fractional.points}. Round them.`,
    hasIncludes &&
      mayGivePoints(problem) &&
      'The points in score.txt would mean something else in a group with "includes". Write score_multiplier.txt instead.',
  ];
  return [...findNonStandardIo(problem), ...causes.flatMap((cause) => cause || [])];
}

async function addFiles(draft: ExportDraft, version: Version): Promise<void> {
  const language = await addStatement(draft, version);
  const outputArgs = await addOutputValidator(draft, version);
  addData(draft, version, outputArgs, await addInputValidators(draft));
  const slowestMs = await addSubmissions(draft, version);
  addAttachments(draft);
  addMetadata(draft, version, { language, outputArgs, slowestMs });
  noteDifferences(draft, version);
}

/** Contestants can download the attachments. */
function addAttachments({ workspace, problem, files, notes }: ExportDraft): void {
  if (!problem.starter) return;
  const findGiveaway = giveawayFinder(workspace, problem, Object.values(problem.starter));
  for (const [name, content] of Object.entries(problem.starter)) {
    const secret = findGiveaway(content);
    if (secret) notes.push(`Left out the starter file ${name}: it would give away ${secret}`);
    else if (isKattisName(name)) files.set(`attachments/${name}`, content);
    else notes.push(`Left out the starter file ${name}: Kattis does not allow its name.`);
  }
}

function noteDifferences({ workspace: { settings }, problem, notes }: ExportDraft, version: Version): void {
  const favoured = Object.keys({ ...problem.limits.allowances, ...settings.allowances }).filter((language) => {
    const { timeFactor, extraMs, memoryFactor, extraBytes } = allowanceFor(problem.limits, language, settings);
    return timeFactor !== 1 || memoryFactor !== 1 || extraMs !== 0 || extraBytes !== 0;
  });
  if (favoured.length > 0) {
    const effect =
      "A package has one set of limits, so a solution that needs its language's extra time or memory fails";
    notes.push(`Left out the allowances for ${favoured.join(', ')}. ${effect} there.`);
  }
  if (version.isLegacy) {
    const limit = formatTime(problem.limits.cpuMs);
    notes.push(`Kattis computes the time limit from the accepted submissions, so it may differ from ${limit} there.`);
  }
  if (problem.forbid?.length) notes.push('Left out "forbid", which Kattis does not have.');
  if (mayGiveCredit(problem))
    notes.push('An output with partial credit keeps its points, but Kattis calls it accepted.');
}
