// The gate is a script in the repository's git folder, which is never committed. It alone knows this machine's paths.
// A hook only calls it if it is there, so the hook's text can be committed, or shared by many repositories.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { contentOf } from '../../files/content.ts';
import { writeOutput } from '../../files/output-folder.ts';
import { packageRoot } from '../../files/package.ts';
import { recordElsewhere } from '../../files/written-record.ts';
import { shellWord } from '../../reporters/shared/shell.ts';
import { type Repository, runGit } from '../git/repository.ts';

/** The check's flags for each workspace that the hook checks, by the workspace's prefix. */
type FlagsByWorkspace = ReadonlyMap<string, readonly string[]>;

const NAME = 'judge-pre-push';
const RECORD = '# workspaces: ';

/** The gate's path, as a shell expression that works inside a hook. */
export const GATE_IN_SHELL = `"$(git rev-parse --git-common-dir)/${NAME}"`;

export function gatePath(repository: Repository): string {
  return join(pathFromGit(repository, ['--git-common-dir']), NAME);
}

export function pathFromGit(repository: Repository, question: readonly string[]): string {
  const output = runGit(repository, ['rev-parse', ...question]).toString();
  return resolve(repository.top, output.replace(/\n$/, ''));
}

export function readGate(path: string): FlagsByWorkspace {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  const record = lines.find((line) => line.startsWith(RECORD));
  try {
    return new Map(record ? JSON.parse(record.slice(RECORD.length)) : []);
  } catch {
    return new Map();
  }
}

/** Writes the gate script, or removes it if no workspace is left to check. A gate that was edited is kept beside it. */
export function writeGate(path: string, guarded: FlagsByWorkspace): void {
  const files = new Map(guarded.size > 0 ? [[NAME, contentOf(scriptOf(guarded))]] : []);
  writeOutput(
    { path: dirname(path), record: recordElsewhere(path), recognise: () => 'unknown' },
    { files, removes: () => true, unrecorded: [NAME], keepsAt: () => `${path}.kept` },
  );
}

function scriptOf(guarded: FlagsByWorkspace): string {
  const checks = [...guarded].map(([prefix, flags]) => {
    const words = ['-C', `./${prefix}`, 'hook', 'run', ...flags].map(shellWord).join(' ');
    return `printf '%s\\n' "$refs" | "$node" "$judge" ${words} -- "$@" || status=$?`;
  });
  return `# Written by \`judge hook install\`, and removed by \`judge hook uninstall\`.
${RECORD}${JSON.stringify([...guarded])}
node=${shellWord(process.execPath)}
judge=${shellWord(join(packageRoot, 'dist/judge.cjs'))}
lost() {
  printf '%s\\n' "The pre-push hook cannot find $1, so nothing was checked or pushed." \\
    'Run \`judge hook install\` again, or skip the check with \`git push --no-verify\`.' >&2
  exit 1
}
[ -f "$judge" ] || lost "the judge at $judge"
[ -x "$node" ] || node=$(command -v node) || lost 'Node.js'
refs=$(cat)
status=0
${checks.join('\n')}
exit $status
`;
}
