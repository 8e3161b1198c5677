import { contentOf } from '../files/content.ts';
import { limitsFor } from '../grading/limits.ts';
import { languagesOf } from '../languages/registry.ts';
import type { Content } from '../model/content.ts';
import type { Files, Limits, Problem } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';
import {
  type AssignedProblem,
  INDEX_PAGE,
  type IndexedProblem,
  renderIndexPage,
} from '../reporters/html/handout/index-page.ts';
import { renderHandoutPage } from '../reporters/html/handout/page.ts';
import { linkAddressOf } from '../reporters/shared/closed-site.ts';
import type { View } from '../reporters/shared/view.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import { observeNodes } from './check/built-ins.ts';
import { sampleCheckSection } from './check/section.ts';
import { checkCopiedFiles } from './given-files.ts';
import { copyLibrary, listLibraries } from './libraries.ts';
import { placeStarter, providedPath, writeProblemFiles } from './problem-files.ts';
import { includePrograms } from './programs.ts';
import { type SampledProblem, showSamples, showText } from './samples.ts';
import type { Secrets } from './secrets.ts';
import { listAllowances, writeSettings } from './settings.ts';
import { readStatement } from './statement.ts';

export interface HandedProblem {
  readonly page: string;
  readonly sampleCount: number;
  readonly starterCount: number;
  /** The teacher's programs that students can read. */
  readonly programs: readonly { readonly role: string; readonly paths: readonly string[] }[];
}

export interface BuiltHandout {
  /** The key is the path in the handout's folder. */
  readonly files: ReadonlyMap<string, Content>;
  readonly problems: readonly HandedProblem[];
  /** The library folders that were copied. */
  readonly libraries: readonly string[];
  readonly warnings: readonly string[];
}

/** Makes every file of a handout, and writes none. */
export async function buildHandout(
  workspace: OpenedWorkspace,
  sampled: readonly SampledProblem[],
  assign: (id: string) => AssignedProblem,
  view: View,
  secrets: Secrets,
): Promise<BuiltHandout> {
  const { root, settings } = workspace;
  const kinds = languagesOf(settings);
  const files = new Map<string, Content>();
  const warnings = new Set<string>();
  const warn = (text: string): void => void warnings.add(text);
  const add = (more: Files): void => {
    for (const [path, content] of Object.entries(more)) files.set(path, content);
  };
  const libraries = listLibraries(workspace);
  const context = { root, libraries, isSecret: secrets.isSecret };
  const libraryFiles = libraries.map((library) => copyLibrary(library, root, kinds, secrets));
  const statements = await Promise.all(
    sampled.map(({ id, statement }) => statement && readStatement(root, id, statement, warn)),
  );

  const nodes = await observeNodes(settings, warn);
  const indexed: IndexedProblem[] = [];
  const problems = sampled.map((problem, position): HandedProblem => {
    const { id, cases, statement, provided = {} } = problem;
    const programs = cases.length > 0 ? includePrograms(problem, context) : [];
    const starter = placeStarter(problem, kinds);
    for (const included of programs) add(included.files);
    checkCopiedFiles(workspace, problem, Object.assign({}, ...libraryFiles, ...programs.map((one) => one.files)));
    add(starter);
    for (const [name, content] of Object.entries(provided)) files.set(providedPath(id, name), content);
    if (cases.length > 0)
      add(writeProblemFiles(problem, (one) => programs.find(({ program }) => program === one)?.path ?? ''));
    else warn(`${id} has no sample, so students cannot try their solutions. Give a case "sample: true".`);
    if (!statement && !linkAddressOf(problem.url))
      warn(`${id} has no statement. Name a file under "statement" in problems/${id}.yaml.`);
    const entry = { ...assign(id), id, title: problem.title, page: namePage(id, sampled) };
    indexed.push(entry);
    const page = {
      ...entry,
      problem,
      statement: statements[position],
      languageLimits: listLanguageLimits(problem, settings),
      samples: showSamples(problem),
      starter: Object.entries(starter).map(([name, content]) => ({ name, ...showText(content, name) })),
      check: cases.length > 0 && !problem.suites ? sampleCheckSection(problem, cases, nodes, view) : undefined,
    };
    files.set(entry.page, contentOf(renderHandoutPage(page, view)));
    return {
      page: entry.page,
      sampleCount: cases.length,
      starterCount: Object.keys(problem.starter ?? {}).length,
      programs: programs.map((included) => ({ role: included.role, paths: Object.keys(included.files) })),
    };
  });

  files.set(INDEX_PAGE, contentOf(renderIndexPage(indexed, view)));
  libraryFiles.forEach(add);
  const copied = libraries.filter((_, index) => Object.keys(libraryFiles[index] ?? {}).length > 0);
  const used = libraries.filter(
    ({ path }) => path === '.' || [...files.keys()].some((file) => file.startsWith(`${path}/`)),
  );
  const settingsFile = writeSettings(
    settings,
    used.map(({ path }) => path),
    warn,
  );
  if (settingsFile) files.set('judge.yaml', settingsFile);
  return { files, problems, libraries: copied.map(({ path }) => path), warnings: [...warnings] };
}

/** A problem named "index" gets another page. Some disks take "Index" for the same name. */
function namePage(id: string, all: readonly SampledProblem[]): string {
  if (`${id.toLowerCase()}.html` !== INDEX_PAGE) return `${id}.html`;
  let stem = `${id}-problem`;
  while (all.some((other) => other.id.toLowerCase() === stem.toLowerCase())) stem += '_';
  return `${stem}.html`;
}

/** The time scale is left out, because it only makes up for the speed of the teacher's machine. */
function listLanguageLimits({ limits }: Problem, settings: Settings): Map<string, Limits> {
  const all = listAllowances(settings).map(
    ([id]) => [id, limitsFor(limits, id, { ...settings, timeScale: 1 })] as const,
  );
  return new Map(
    all.filter(([, { cpuMs, memoryBytes }]) => cpuMs !== limits.cpuMs || memoryBytes !== limits.memoryBytes),
  );
}
