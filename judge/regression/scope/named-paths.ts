// Finds the problems whose files may name a changed path. Parsing thousands of problems would take seconds, so this
// compares only words, and says yes when in doubt.
import { basename, dirname, join } from 'node:path';
import { kindOf } from '../../discovery/source-tree.ts';
import { isWithin, namesIn, statOf } from '../../files/paths.ts';
import { groupBy } from '../../model/group-by.ts';
import type { SourceKind } from '../../model/settings.ts';
import { type ListedWorkspace, peekAtProblem } from '../../workspace/listing.ts';
import { stemOf } from '../../workspace/paths.ts';
import { foldersAbove, foldPath } from '../path-set.ts';

const SEPARATORS = /[\s"',:[\]{}]+/;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U000([\da-f]{5}))/gi;
const CONTINUED_LINE = /\\\n\s*/g;
const PATH_KEYS = /File|suite/;
/** A path that leaves its folder, or is absolute. */
const LEAVING = /(?:^|[\s"',:[{/\\])\.\.[/\\]|[\s"',[{]\/[^\s/]/;
/** A path may start in such a folder, and then does not spell the folder's name. */
const ANY_FOLDER = '';

interface Words {
  /** Each part of each word, as if the word were a path. */
  readonly parts: ReadonlySet<string>;
  readonly lastParts: ReadonlySet<string>;
}

/** A folder with a change in or below it. */
interface ChangedFolder {
  readonly word: string;
  /** Whether the folder is changed as a whole. */
  readonly isWhole: boolean;
  /** The changed files in it, and the programs and suites in it, which get files from anywhere below it. */
  readonly files: Set<string>;
}

export function findProblemsNaming(
  workspace: ListedWorkspace,
  kinds: readonly SourceKind[],
  changed: readonly string[],
): string[] {
  const byWord = groupBy(listChangedFolders(workspace.root, kinds, changed), ({ word }) => word);
  const namesChange = ({ parts, lastParts }: Words, mayNameFolder: boolean): boolean =>
    [ANY_FOLDER, ...parts].some((word) =>
      byWord
        .get(word)
        ?.some(
          ({ isWhole, files }) =>
            isWhole || (mayNameFolder && lastParts.has(word)) || [...lastParts].some((name) => files.has(name)),
        ),
    );
  return workspace.problemIds.filter((id) => {
    const cases = peekAtProblem(workspace, 'testcases', id);
    return (
      namesChange(wordsOf(peekAtProblem(workspace, 'problems', id)), true) ||
      (PATH_KEYS.test(cases) && namesChange(wordsOf(cases), false))
    );
  });
}

/** Whether the problem may have a program that lies neither in problems/ nor among its solutions. */
export function mayNameOutsider(workspace: ListedWorkspace, id: string): boolean {
  return LEAVING.test(peekAtProblem(workspace, 'problems', id));
}

function listChangedFolders(root: string, kinds: readonly SourceKind[], changed: readonly string[]): ChangedFolder[] {
  const starts = ['problems', 'testcases'].map((name) => join(root, name));
  const folderOf = (path: string, files: readonly string[], isWhole = false): ChangedFolder => ({
    word: starts.includes(path) || isWithin(root, path || '/') ? ANY_FOLDER : lastWordOf(path),
    isWhole,
    files: new Set(files.map(lastWordOf)),
  });
  // No program or suite gets the YAML files of the problems.
  const taken = changed.filter((path) => !starts.includes(dirname(path)) || stemOf(path) === path);
  const programsIn = (folder: string): string[] => namesIn(folder || '/').filter((name) => kindOf(name, kinds));
  return [
    ...changed.filter((path) => statOf(path)?.isDirectory()).map((path) => folderOf(path, [], true)),
    ...[...groupBy(changed, dirname)].map(([folder, paths]) => folderOf(folder, paths)),
    ...[...new Set(taken.flatMap(foldersAbove))].map((folder) => folderOf(folder, programsIn(folder))),
  ];
}

function wordsOf(text: string): Words {
  const parts = new Set<string>();
  const lastParts = new Set<string>();
  for (const word of foldPath(textOf(text)).split(SEPARATORS)) {
    const own = word.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
    for (const part of own) parts.add(part);
    if (own.length > 0) lastParts.add(own.at(-1) as string);
  }
  return { parts, lastParts };
}

/** A backslash may start an escape or separate folders, so a text with escapes is given in both readings. */
function textOf(typed: string): string {
  const read = typed
    .replace(CONTINUED_LINE, '')
    .replace(ESCAPE, (_, a, b, c) => String.fromCodePoint(Number.parseInt(a ?? b ?? c, 16)));
  return read === typed ? typed : `${read}\n${typed}`;
}

function lastWordOf(path: string): string {
  return foldPath(basename(path)).split(SEPARATORS).findLast(Boolean) ?? ANY_FOLDER;
}
