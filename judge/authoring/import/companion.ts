import * as z from 'zod';
import { InputError } from '../../model/diagnostic.ts';
import { MB } from '../../model/units.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import { firstFree, oneLine } from '../case-entries.ts';
import type { FirstSolution } from '../first-solution.ts';
import { type Imported, type ImportOptions, idOf, installSamples, limitsOf } from './draft.ts';

const channel = z.object({ type: z.string(), fileName: z.string().optional() }).nullish();

export const taskSchema = z.object({
  name: z.string(),
  url: z.string().nullish(),
  timeLimit: z.number().nullish(),
  memoryLimit: z.number().nullish(),
  interactive: z.boolean().nullish(),
  tests: z.array(z.object({ input: z.string(), output: z.string() })).max(1000),
  input: channel,
  output: channel,
  batch: z.object({ id: z.string(), size: z.int().positive() }).nullish(),
});

/** What the Competitive Companion extension sends for one problem. */
export type CompanionTask = z.infer<typeof taskSchema>;

/** Each pattern captures the parts of a site's URL that form the problem's usual id on that site. */
const ID_IN_URL: readonly RegExp[] = [
  /^(?:acmicpc\.net\/problem|boj\.kr)\/(\d+)/,
  /^acmicpc\.net\/contest\/problem\/(\d+\/\d+)/,
  /^codeforces\.com\/(?:problemset\/problem|contest|gym)\/(\d+)\/(?:problem\/)?(\w+)/,
  /^atcoder\.jp\/contests\/[^/]+\/tasks\/(\w+)/,
  /^\w+\.kattis\.com\/(?:.*\/)?problems\/([\w.]+)/,
];

/** `earlier` lists the ids that this batch has used, so that a problem does not replace one with the same name. */
export function importTask(
  workspace: OpenedWorkspace,
  task: CompanionTask,
  options: ImportOptions,
  earlier: readonly string[],
  solution: FirstSolution,
): Imported {
  const title = oneLine(task.name);
  if (task.interactive) {
    throw new InputError(`${title} is interactive, and its interactor is not sent. Start it with \`judge new\`.`);
  }
  if (task.tests.length === 0) throw new InputError(`${title} has no samples. Start it with \`judge new\`.`);
  const url = task.url && /^https?:\/\/[^\s\p{Cc}]+$/iu.test(task.url) && URL.canParse(task.url) ? task.url : undefined;
  const id = firstFree(idOf(options.id, idInUrl(url) ?? title), (one) => !earlier.includes(one));
  const time = options.time ?? (task.timeLimit || undefined);
  const memory = options.memory ?? (task.memoryLimit ? Math.round(task.memoryLimit * MB) : undefined);
  const limits = limitsOf(time, memory, options);
  const samples = task.tests.map(({ input, output }) => ({ input, answer: output }));
  const spec = { title: title || undefined, url, limits };
  const imported = installSamples(workspace, { id, spec }, samples, solution, options.force);
  const usesFiles = [task.input, task.output].some((one) => one && !['stdin', 'stdout'].includes(one.type));
  const notes = [
    ...(time && memory ? [] : [`The page lacks a limit, so ${id} has ${limits.time} and ${limits.memory}.`]),
    ...(usesFiles ? [`On its site, ${id} uses files. Here a solution reads stdin and writes stdout.`] : []),
  ];
  return { ...imported, notes: [...notes, ...imported.notes] };
}

function idInUrl(url = ''): string | undefined {
  const address = url.replace(/^https?:\/\/(www\.)?/i, '');
  const match = ID_IN_URL.map((pattern) => pattern.exec(address)).find(Boolean);
  return match?.slice(1).join('');
}
