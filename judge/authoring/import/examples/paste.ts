import { extname, join } from 'node:path';
import { filesWithin, peekAt } from '../../../discovery/source-tree.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { Callee } from '../../../model/problem.ts';
import { findNamedProblems } from '../../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import type { FirstSolution } from '../../first-solution.ts';
import { type Draft, type Imported, type ImportOptions, installDraft, summaryOf } from '../draft.ts';
import { readPastedPage } from './pages.ts';
import { convert, NO_TYPES } from './problem.ts';

/** Writes the problem that a pasted LeetCode or Programmers page describes. */
export function importCallPage(
  workspace: OpenedWorkspace,
  id: string,
  pasted: string,
  options: ImportOptions & { readonly callee: Callee },
  first: FirstSolution,
): Imported & Pick<Draft, 'cases'> {
  const page = readPastedPage(pasted, id);
  if (!page) {
    throw new InputError(
      "The text is not a problem's page from LeetCode or Programmers: it has no examples. Select the whole page, and copy it again.",
    );
  }
  const { root, settings } = workspace;
  const named = findNamedProblems(
    { ...workspace, problemIds: [...new Set([...workspace.problemIds, id])] },
    languagesOf(settings),
    [id],
  );
  const paths = named.filter((one) => one.id === id).flatMap((one) => one.paths.map((path) => join(root, path)));
  const sources = paths.flatMap((path) => [path, ...filesWithin(path)]).map((path) => ({ path, text: peekAt(path) }));
  const converted = convert(id, page, sources, options);
  if (typeof converted === 'string') {
    const fix = converted === NO_TYPES ? ` Save the site's starting code in solutions/${id}/, and paste again.` : '';
    throw new InputError(`The page's examples cannot judge this problem: ${converted}.${fix}`);
  }
  const { draft, callee, parameters, unread } = converted;
  if (callee.kind !== options.callee.kind || callee.name !== options.callee.name) {
    const flag = callee.kind === 'class' ? callee.name : 'NAME';
    throw new InputError(`The page's examples are those of a ${callee.kind}. Give --${callee.kind} ${flag} instead.`);
  }
  const solution = installDraft(workspace, draft, options.force, withParameters(first, callee, parameters));
  const notes = unread.map((number) => `Example ${number} cannot be read for certain, so it is left out.`);
  return { id, summary: summaryOf(draft), notes, solution, cases: draft.cases };
}

/** Replaces the skeleton, which adds two numbers, with an empty function that has the page's parameters. */
function withParameters(first: FirstSolution, { kind, name }: Callee, parameters: readonly string[]): FirstSolution {
  const list = parameters.map((one, index) => (/^[a-z_]\w*$/i.test(one) ? one : `arg${index + 1}`));
  const isClass = kind === 'class';
  const scriptOf = (typed: string[]): string =>
    isClass ? `class ${name} {\n}\n` : `function ${name}(${typed.join(', ')}) {\n}\n`;
  const texts: Record<string, string> = {
    '.ts': scriptOf(list.map((one) => `${one}: any`)),
    '.js': scriptOf(list),
    '.py': `${isClass ? `class ${name}` : `def ${name}(${list.join(', ')})`}:\n    pass\n`,
  };
  return { ...first, text: texts[extname(first.name)] ?? first.text };
}
