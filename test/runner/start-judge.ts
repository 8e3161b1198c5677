import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { execa, type Options } from 'execa';
import { packageRoot } from '../../judge/files/package.ts';
import { folder, openFolder } from './jobs.ts';
import type { Plan } from './small-judge.ts';

const noteExeca: Plugin = {
  name: 'note-execa',
  setup(bundler) {
    bundler.onLoad({ filter: /execa\/index\.js$/ }, async ({ path }) => ({
      contents: `globalThis.execaIsLoaded = true; ${await readFile(path, 'utf8')}`,
    }));
  },
};

// A copy of the package that any user can read.
const script = join(folder, 'small-judge.mjs');
mkdirSync(join(folder, 'judge/runner'), { recursive: true });
cpSync(join(packageRoot, 'judge/runner/supervisor/c'), join(folder, 'judge/runner/supervisor/c'), { recursive: true });
writeFileSync(join(folder, 'package.json'), '{}');
await build({
  entryPoints: [join(import.meta.dirname, 'small-judge.ts')],
  outfile: script,
  bundle: true,
  format: 'esm',
  platform: 'node',
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  plugins: [noteExeca],
});

/** The wrapper is a command that runs the rest of its arguments. */
type StartOptions = Pick<Options, 'env' | 'uid' | 'gid'> & { wrapper?: string[] };

export function startJudge(rounds: Plan['rounds'], { wrapper = [], ...options }: StartOptions = {}) {
  const temporary = openFolder();
  const plan = join(temporary, 'plan.json');
  writeFileSync(plan, JSON.stringify({ temporary, rounds }));
  const [command, ...args] = [...wrapper, process.execPath, script, plan];
  return execa(command, args, { cwd: temporary, ...options });
}

export async function runJudge(...args: Parameters<typeof startJudge>) {
  return JSON.parse((await startJudge(...args)).stdout);
}
