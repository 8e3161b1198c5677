import { PROJECT_FILES } from '../../languages/node/tsconfig.ts';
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
const EVERYTHING = ['.'];
/** These patterns are for `git grep -E`. They allow the zero byte that UTF-16 puts beside each character. */
const UPWARD = '\\.[^[:print:]]?\\.[^[:print:]]?[/\\]';
const ABSOLUTE = `(^|[[:space:]'",[])[^[:print:]]?/[^[:space:]/]`;

/** Returns paths that cover all that this commit's workspace can read. It parses no YAML, so it may return too much. */
export function readablePaths(repository: Repository, commit: string): string[] {
  const { prefix } = repository;
  const own = OWN.map((name) => prefix + name);
  const entries = entriesOf(repository, commit, own);
  if (entries.some(isLinkOrSubmodule)) return EVERYTHING;
  const folder = prefix.replace(/[*?[\\]/g, '\\$&');
  const search = (pattern: string, names: readonly string[]): boolean => {
    const files = names.map((name) => `:(glob,icase)${folder}${name}.y*ml`);
    const args = ['grep', '--quiet', '--no-recurse-submodules', '-E', pattern, commit, '--', ...files];
    return askGit(repository, args) !== undefined;
  };
  if (search(`${UPWARD}|${ABSOLUTE}`, ['problems/*', 'testcases/*'])) return EVERYTHING;
  if (mayHaveAliases(repository, commit)) return EVERYTHING;
  if (!entries.some(({ path }) => own.slice(-2).includes(path))) return own;
  // If the search finds no word in judge.yaml, the file may be in UTF-16.
  if (search('\\.\\.', ['judge']) || !search('[a-z]{4}', ['judge'])) return EVERYTHING;
  if (!search('libraries|solutions|newSolution', ['judge'])) return own;
  const mayLeave =
    prefix === '' || search(ABSOLUTE, ['judge']) || entriesOf(repository, commit, [prefix]).some(isLinkOrSubmodule);
  return mayLeave ? EVERYTHING : [prefix];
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

export function entriesOf(repository: Repository, commit: string, paths: readonly string[]): TreeEntry[] {
  return listGit(repository, ['--literal-pathspecs', 'ls-tree', '-rz', commit, '--', ...paths]).map((record) => {
    const [mode = '', , oid = ''] = record.split(/[ \t]/, 3);
    return { mode, oid, path: record.slice(record.indexOf('\t') + 1) };
  });
}

function isLinkOrSubmodule({ mode }: TreeEntry): boolean {
  return mode === MODES.link || mode === MODES.submodule;
}
