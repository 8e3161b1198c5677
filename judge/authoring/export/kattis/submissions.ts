import { posix } from 'node:path';
import { bytesOf, contentOf } from '../../../files/content.ts';
import { findBuiltIn, languagesOf } from '../../../languages/registry.ts';
import type { Content } from '../../../model/content.ts';
import { type Problem, type Solution, SourceError } from '../../../model/problem.ts';
import { solutionOf } from '../../../workspace/selection.ts';
import { findSolutions } from '../../../workspace/solutions/solutions.ts';
import { TRANSLATION_MARK } from '../../adapter/translation.ts';
import { firstFree } from '../../case-entries.ts';
import type { ExportDraft } from '../export.ts';
import { plainName } from '../names.ts';
import { yamlContent } from './data.ts';
import { placeSolution } from './placement.ts';
import {
  type FlatSource,
  flattenSource,
  isKattisName,
  NODE_LANGUAGES,
  renameEntry,
  translateSource,
} from './sources.ts';
import type { Version } from './versions.ts';

/**
 * Adds the problem's solutions to submissions/, with what is expected of them. A legacy package needs them judged, and
 * then this returns the time of the slowest accepted one.
 */
export async function addSubmissions(draft: ExportDraft, version: Version): Promise<number | undefined> {
  const { workspace, problem, files, notes } = draft;
  const found = findSolutions(workspace, languagesOf(workspace.settings), { problems: [problem.id] }).solutions;
  const solutions = [...ownReferenceOf(problem), ...found.map((one) => solutionOf(one, problem))];
  const results = version.isLegacy && solutions.length > 0 ? await draft.judge(solutions) : [];
  const times: number[] = [];
  const rules: Record<string, object> = {};
  const paths = new Set<string>();
  for (const solution of solutions) {
    const result = results.find((one) => one.solution === solution.path);
    const placement = placeSolution(problem, solution, result);
    const source = placement ? await prepareSource(draft, solution) : 'Kattis does not have its verdict';
    if (!placement || typeof source === 'string') {
      notes.push(`Left out ${solution.path}: ${source}.`);
      continue;
    }
    const { folder, folderRule } = placement;
    if (folder === 'accepted' && result?.verdict === 'AC') times.push(result.cpuMs / draft.session.settings.timeScale);
    // Kattis takes a Java class's name from its file, so that file keeps its name inside a folder.
    const isFile = Object.keys(source.files).length === 1 && solution.language !== 'java';
    const extension = isFile ? posix.extname(source.entry) : '';
    const wish = `${folder}/${plainName(posix.parse(solution.path).name) || 'solution'}`;
    // A TypeScript file also takes the name of its copy in JavaScript.
    const taken = extension === '.ts' && version.isLegacy ? '.js' : extension;
    const stem = firstFree(wish, (one) => !paths.has(one.toLowerCase() + taken));
    const path = stem + extension;
    paths.add(stem.toLowerCase() + taken);
    for (const [name, content] of Object.entries(source.files)) {
      files.set(`submissions/${isFile ? path : `${path}/${name}`}`, content);
    }
    if (folderRule) rules[folder] = folderRule;
    const rule = {
      ...placement.rule,
      ...(!isFile && entrypointOf(solution.language, source)),
      ...(solution.path === problem.referenceProgram?.path && { model_solution: true }),
    };
    if (Object.keys(rule).length > 0) rules[path] = rule;
    if (version.isLegacy && extension === '.ts') {
      const copy = await translateSource(draft, solution.readSource());
      if (typeof copy === 'string') notes.push(`${solution.path} has no copy in JavaScript: ${copy}.`);
      else
        files.set(
          `submissions/${stem}.js`,
          contentOf(`${bytesOf(copy.files[copy.entry] as Content)}${TRANSLATION_MARK}`),
        );
    }
  }
  if (Object.keys(rules).length > 0) files.set('submissions/submissions.yaml', yamlContent(rules));
  if (![...paths].some((path) => path.startsWith('accepted/'))) {
    notes.push('Kattis requires an accepted submission, and the package has none. Add one to submissions/accepted/.');
  }
  if (!version.isLegacy && [...files.keys()].some((path) => /^submissions\/.*\.ts$/.test(path))) {
    notes.push('Some submissions are in TypeScript. Add that language to problemtools or BAPCtools to run them there.');
  }
  return times.length > 0 ? Math.max(...times) : undefined;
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

/** A package needs an accepted submission, so a reference that is not among the solutions becomes one. */
function ownReferenceOf({ id, reference, referenceProgram }: Problem): Solution[] {
  if (reference || !referenceProgram) return [];
  const { path, readSource } = referenceProgram;
  return [{ problem: id, path, language: readSource().language, expected: ['AC'], readSource }];
}
