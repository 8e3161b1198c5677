import { posix } from 'node:path';
import { bytesOf } from '../../../files/content.ts';
import { findBuiltIn, languagesOf } from '../../../languages/registry.ts';
import { type Solution, SourceError } from '../../../model/problem.ts';
import { sum } from '../../../model/score.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { solutionOf } from '../../../workspace/selection.ts';
import { findSolutions } from '../../../workspace/solutions/solutions.ts';
import { firstFree } from '../../case-entries.ts';
import type { ExportDraft } from '../export.ts';
import { plainName } from '../names.ts';
import { isPassFail, yamlContent } from './data.ts';
import { mayGiveCredit } from './programs.ts';
import {
  type FlatSource,
  flattenSource,
  isKattisName,
  NODE_LANGUAGES,
  renameEntry,
  translateSource,
} from './sources.ts';

const KATTIS_VERDICTS: Partial<Record<Verdict, string>> = {
  AC: 'AC',
  WA: 'WA',
  PE: 'WA',
  TLE: 'TLE',
  RE: 'RTE',
  MLE: 'RTE',
};
const FAILURE_FOLDERS: Readonly<Record<string, string>> = {
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RTE: 'run_time_error',
};
/** A score here is rounded to hundredths, and a score on Kattis is not. */
const ROUNDING = 0.005;

interface Placement {
  readonly folder: string;
  readonly rule: object;
}

/** Adds the problem's solutions to submissions/, with what is expected of them. */
export async function addSubmissions(draft: ExportDraft): Promise<void> {
  const { workspace, problem, files, notes } = draft;
  const found = findSolutions(workspace, languagesOf(workspace.settings), { problems: [problem.id] }).solutions;
  const rules: Record<string, object> = {};
  const paths = new Set<string>();
  for (const solution of found.map((one) => solutionOf(one, problem))) {
    const placement = placeSolution(draft, solution);
    const source = placement ? await prepareSource(draft, solution) : 'Kattis does not have its expected verdict';
    if (!placement || typeof source === 'string') {
      notes.push(`Left out ${solution.path}: ${source}.`);
      continue;
    }
    const { folder } = placement;
    // Kattis takes a Java class's name from its file, so that file keeps its name inside a folder.
    const isFile = Object.keys(source.files).length === 1 && solution.language !== 'java';
    const extension = isFile ? posix.extname(source.entry) : '';
    const wish = `${folder}/${plainName(posix.parse(solution.path).name) || 'solution'}`;
    const path = firstFree(wish, (one) => !paths.has((one + extension).toLowerCase())) + extension;
    paths.add(path.toLowerCase());
    for (const [name, content] of Object.entries(source.files)) {
      files.set(`submissions/${isFile ? path : `${path}/${name}`}`, content);
    }
    // A verdict here is that of the first failing case, and says nothing about later cases.
    if (Object.values(FAILURE_FOLDERS).includes(folder)) rules[folder] = { permitted: ['AC', 'WA', 'TLE', 'RTE'] };
    const rule = {
      ...placement.rule,
      ...(!isFile && entrypointOf(solution.language, source)),
      ...(solution.path === problem.referenceProgram?.path && { model_solution: true }),
    };
    if (Object.keys(rule).length > 0) rules[path] = rule;
  }
  if (Object.keys(rules).length > 0) files.set('submissions/submissions.yaml', yamlContent(rules));
  if (![...paths].some((path) => path.startsWith('accepted/'))) {
    notes.push('Kattis requires an accepted submission, and the package has none. Add one to submissions/accepted/.');
  }
  if ([...files.keys()].some((path) => /^submissions\/.*\.ts$/.test(path))) {
    notes.push('Some submissions are in TypeScript. Add that language to problemtools or BAPCtools to run them there.');
  }
}

function placeSolution({ problem }: ExportDraft, { expected, expectedScore }: Solution): Placement | undefined {
  const verdicts = new Set(expected.flatMap((verdict) => KATTIS_VERDICTS[verdict] ?? []));
  const maxScore = sum(problem.groups.map(({ points }) => points));
  if (expectedScore !== undefined && expectedScore < maxScore) verdicts.delete('AC');
  if (verdicts.size === 0) return undefined;
  // Partial credit is a WA here, and an AC with fewer points on Kattis.
  if (verdicts.has('WA') && mayGiveCredit(problem)) verdicts.add('AC');
  const list = [...verdicts];
  const score = expectedScore === undefined || isPassFail(problem) ? {} : { score: scoreRange(expectedScore) };
  const folder = list.join() === 'AC' ? 'accepted' : FAILURE_FOLDERS[list.join()];
  if (folder) return { folder, rule: score };
  if (verdicts.has('AC')) return { folder: 'mixed', rule: { permitted: list, ...score } };
  return { folder: 'rejected', rule: { required: list, ...score } };
}

function scoreRange(score: number): number | number[] {
  return Number.isInteger(score) ? score : [score - ROUNDING, score + ROUNDING].map((end) => Number(end.toFixed(3)));
}

/** Returns the files that Kattis can build, or the reason why there are none. */
async function prepareSource(draft: ExportDraft, solution: Solution): Promise<FlatSource | string> {
  try {
    const source = solution.readSource();
    const isPlain = Object.keys(source.files).length === 1 && /\.[jt]s$/.test(source.entry);
    if (NODE_LANGUAGES.includes(source.language) && !isPlain) {
      const translated = await translateSource(draft, source);
      if (typeof translated === 'string') return translated;
      return translated.entry.endsWith('.cjs') ? renameEntry(translated, 'main.js') : 'it runs only as an ES module';
    }
    const flat = flattenSource(source);
    if (typeof flat === 'string' || isKattisName(flat.entry)) return flat;
    return renameEntry(flat, `main${findBuiltIn(source.language)?.extensions[0] ?? posix.extname(flat.entry)}`);
  } catch (error) {
    if (error instanceof SourceError) return error.message.replace(/\.$/, '');
    throw error;
  }
}

function entrypointOf(language: string, { entry, files }: FlatSource): { entrypoint?: string } {
  if (language === 'c' || language === 'cpp') return {};
  if (language !== 'java') return { entrypoint: entry };
  const content = files[entry];
  const prefix = content && /^\s*package\s+([\w.]+)/m.exec(bytesOf(content).toString())?.[1];
  const { name } = posix.parse(entry);
  return { entrypoint: prefix ? `${prefix}.${name}` : name };
}
