import { contentOf } from '../../../files/content.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { MEMORY, type Measure, readLimitNotes, readQuantity, TIME } from '../../../workspace/yaml/quantities.ts';
import type { FirstSolution } from '../../first-solution.ts';
import { type Imported, type ImportOptions, installSamples, limitsOf } from '../draft.ts';
import type { Page } from './page.ts';

/** Writes the problem that a page describes. A limit in `options` outranks the page's limit, and its note too. */
export function importPage(
  workspace: OpenedWorkspace,
  id: string,
  page: Page,
  options: ImportOptions,
  solution: FirstSolution,
): Imported {
  const pageNotes = readLimitNotes(page.time, page.memory);
  const limits = limitsOf(
    options.time ?? readLimit(page.time, TIME, 'time'),
    options.memory ?? readLimit(page.memory, MEMORY, 'memory'),
    {
      noExtraTime: options.noExtraTime || (options.time === undefined && pageNotes.noExtraTime),
      noExtraMemory: options.noExtraMemory || (options.memory === undefined && pageNotes.noExtraMemory),
    },
  );
  const title = page.title ?? id;
  const spec = { title, url: page.site.urlOf(page.id ?? id), statement: `${id}/statement.md`, limits };
  const statement = statementOf(title, page.statement);
  const files = new Map([[`problems/${id}/statement.md`, contentOf(statement)]]);
  const imported = installSamples(workspace, { id, spec, files }, page.samples, solution, options.force);
  const isOtherNumber = page.id !== undefined && /^\d+$/.test(id) && Number(id) !== Number(page.id);
  return {
    ...imported,
    summary: `Read "${title}" from ${page.site.name}: ${limits.time}, ${limits.memory}. ${imported.summary}`,
    notes: [
      ...(isOtherNumber ? [`The page is that of problem ${page.id}, but you gave the id ${id}.`] : []),
      ...page.warnings,
      ...imported.notes,
    ],
  };
}

export function statementOf(title: string, markdown: string): string {
  return `# ${title.replace(/[\\`*_[\]<&$]/g, '\\$&')}\n\n${markdown}`;
}

function readLimit(text: string, measure: Measure, name: string): number {
  const reading = readQuantity(text, measure);
  if ('value' in reading) return reading.value;
  throw new InputError(`The page's ${name} limit cannot be read. Give it with --${name}, such as ${measure.examples}.`);
}
