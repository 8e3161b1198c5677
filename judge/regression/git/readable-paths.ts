import { PROJECT_FILES } from '../../languages/node/tsconfig.ts';
import { yamlFilesAmong } from '../../workspace/paths.ts';
import { askGit, listGit, type Repository } from './repository.ts';

export interface TreeEntry {
  readonly mode: string;
  readonly oid: string;
  /** The path from the repository's top folder. */
  readonly path: string;
}

export const MODES = { link: '120000', submodule: '160000' } as const;

/** The standard paths of every workspace. */
const OWN = ['problems', 'testcases', 'solutions', 'judge.yaml', 'judge.yml'];
const EVERYTHING = '.';
/** These patterns are for `git grep -E`. They allow the zero byte that UTF-16 puts beside each character. */
const UPWARD = '\\.[^[:print:]]?\\.[^[:print:]]?[/\\]';
const ABSOLUTE = `(^|[[:space:]'",[])[^[:print:]]?/[^[:space:]/]`;

/**
 * Yields paths that cover all that this commit's workspace can read, first those that are quickest to find. It parses
 * no YAML, so it may yield too much.
 */
export function* readablePaths(repository: Repository, commit: string): Generator<string> {
  const { prefix } = repository;
  const own = OWN.map((name) => prefix + name);
  yield* own;
  const folder = prefix.replace(/[*?[\\]/g, '\\$&');
  const search = (pattern: string, names: readonly string[]): boolean => {
    const files = names.map((name) => `:(glob,icase)${folder}${name}.y*ml`);
    const args = ['grep', '--quiet', '--no-recurse-submodules', '-E', pattern, commit, '--', ...files];
    return askGit(repository, args) !== undefined;
  };
  const hasLinks = (paths: readonly string[]): boolean => entriesOf(repository, commit, paths).some(isLinkOrSubmodule);
  const hasFolders = search('libraries|solutions|newSolution', ['judge']);
  if (hasFolders) yield prefix.slice(0, -1) || EVERYTHING;
  if (hasFolders && prefix === '') return;
  const hasSettings = entriesOf(repository, commit, own.slice(-2)).length > 0;
  const mayLeave =
    hasLinks(hasFolders ? [prefix] : own) ||
    search(`${UPWARD}|${ABSOLUTE}`, ['problems/*', 'testcases/*']) ||
    mayHaveAliases(repository, commit) ||
    // If the search finds no word in judge.yaml, the file may be in UTF-16.
    (hasSettings && (search('\\.\\.', ['judge']) || !search('[a-z]{4}', ['judge']))) ||
    (hasFolders && search(ABSOLUTE, ['judge']));
  if (mayLeave) yield EVERYTHING;
}

/** A tsconfig.json in or above the workspace, and any file that it extends, can say where an import leads. */
function mayHaveAliases(repository: Repository, commit: string): boolean {
  const files = PROJECT_FILES.map((name) => `:(glob)**/${name}`);
  const args = [
    'grep',
    '--quiet',
    '--no-recurse-submodules',
    '-E',
    '"(paths|baseUrl|extends)"',
    commit,
    '--',
    ...files,
  ];
  return askGit(repository, args) !== undefined;
}

/** The ids of a commit's problems, in NFC. Git cannot list those behind a link or in a submodule. */
export function problemIdsAt(repository: Repository, commit: string): string[] | undefined {
  const folder = `${repository.prefix}problems`;
  const entries = entriesOf(repository, commit, [`${folder}/`], '-z');
  if (entries.every(isLinkOrSubmodule) && entriesOf(repository, commit, [folder], '-z').some(isLinkOrSubmodule))
    return undefined;
  return [...yamlFilesAmong(entries.map(({ path }) => path.slice(folder.length + 1))).keys()];
}

function entriesOf(repository: Repository, commit: string, paths: readonly string[], how = '-rz'): TreeEntry[] {
  return listGit(repository, ['--literal-pathspecs', 'ls-tree', how, commit, '--', ...paths]).map((record) => {
    const tab = record.indexOf('\t');
    return {
      mode: record.slice(0, 6),
      oid: record.slice(record.indexOf(' ', 7) + 1, tab),
      path: record.slice(tab + 1),
    };
  });
}

export function isLinkOrSubmodule({ mode }: TreeEntry): boolean {
  return mode === MODES.link || mode === MODES.submodule;
}
