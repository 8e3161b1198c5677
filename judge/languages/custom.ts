import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findExecutable, realPathOf } from '../files/paths.ts';
import type { LanguageSettings } from '../model/settings.ts';
import {
  asArgument,
  assertBuilt,
  type BuildContext,
  type Language,
  OUTPUT_FOLDER,
  type Toolchain,
} from './language.ts';
import { ask, compilerPaths, partsBeside, requireCommand, searchPathFor } from './probe.ts';

const PROGRAM = 'program';

/** A language that `judge.yaml` describes. */
export function customLanguage(id: string, { extensions = [], echo }: LanguageSettings): Language {
  return { id, extensions, companions: [], echo, locate: (settings) => locate(id, settings) };
}

async function locate(id: string, settings: LanguageSettings): Promise<Toolchain> {
  const hint = `Install it, or correct languages.${id} in judge.yaml.`;
  const home = settings.home && (await ask(settings.home, hint)).stdout.trim();
  // The toolchain's own bin comes first: a shim on PATH needs the user's home folder, which is out of reach.
  const resolve = ([command = '', ...args]: readonly string[]): string[] => {
    if (command.includes('{')) return [command, ...args];
    return [(home && findExecutable(join(home, 'bin', command))) || requireCommand([command], hint), ...args];
  };
  const build = settings.build && resolve(settings.build);
  const run = resolve(settings.run ?? []);
  const realToolOf = (argv: readonly string[] | undefined): string[] => [realPathOf(argv?.[0] ?? '') ?? []].flat();
  const homes = home ? [home] : [];
  const version = settings.version && (await ask(resolve(settings.version), hint)).all.split('\n')[0];
  return {
    version: version || id,
    identity: [build, run, realToolOf(build), realToolOf(run)],
    readable: {
      build: [...homes, ...realToolOf(build).flatMap(compilerPaths)],
      run: [
        ...homes,
        ...realToolOf(run).flatMap((tool) => [tool, ...partsBeside(tool, ['lib', 'lib64', `share/${id}`])]),
      ],
    },
    build: (site) => buildWith(site, build, run),
    command: ({ folder, program }) => ({ argv: fill(run, join(folder, program.entry), join(folder, PROGRAM)) }),
    explain: () => ({ crash: {} }),
  };
}

async function buildWith(
  site: BuildContext,
  build: readonly string[] | undefined,
  run: readonly string[],
): Promise<string> {
  const output = join(site.folder, OUTPUT_FOLDER);
  if (run.some((argument) => argument.includes('{source}'))) {
    for (const path of site.texts.keys()) cpSync(join(site.folder, path), join(output, path));
  }
  if (build) {
    const argv = fill(build, asArgument(site.source.entry), join(OUTPUT_FOLDER, PROGRAM));
    assertBuilt(await site.run({ argv, env: { PATH: searchPathFor(argv[0] ?? '') } }));
  }
  if (!existsSync(output) || readdirSync(output).length === 0) {
    throw new Error(
      'The build left nothing to run. In judge.yaml, `build` must write {program}, or `run` use {source}.',
    );
  }
  return PROGRAM;
}

function fill(argv: readonly string[], source: string, program: string): string[] {
  return argv.map((argument) =>
    argument.replace(/\{(source|program)\}/g, (_, key) => (key === 'source' ? source : program)),
  );
}
