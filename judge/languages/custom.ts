import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findExecutable, realPathOf } from '../files/paths.ts';
import type { LanguageSettings } from '../model/settings.ts';
import { USUAL_IMPORTS, USUAL_MAIN } from './imports.ts';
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

/** Creates a language from its definition in `judge.yaml`. */
export function customLanguage(id: string, { extensions = [], echo }: LanguageSettings): Language {
  const locate: Language['locate'] = (settings) => locateCustom(id, settings);
  return { id, extensions, companions: [], imports: USUAL_IMPORTS, mainPattern: USUAL_MAIN, echo, locate };
}

async function locateCustom(id: string, settings: LanguageSettings): Promise<Toolchain> {
  const hint = `Install it, or correct languages.${id} in judge.yaml.`;
  const home = settings.home && (await ask(settings.home, hint)).stdout.trim();
  // The toolchain's own bin folder comes first: a shim on PATH needs the home folder, which a build cannot read.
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
    build: (context) => buildWith(context, build, run),
    command: ({ folder, program }) => ({ argv: fill(run, join(folder, program.entry), join(folder, PROGRAM)) }),
    explain: () => ({ crash: {} }),
  };
}

async function buildWith(
  context: BuildContext,
  build: readonly string[] | undefined,
  run: readonly string[],
): Promise<string> {
  const output = join(context.folder, OUTPUT_FOLDER);
  if (run.some((argument) => argument.includes('{source}'))) {
    for (const path of context.texts.keys()) cpSync(join(context.folder, path), join(output, path));
  }
  if (build) {
    const argv = fill(build, asArgument(context.source.entry), join(OUTPUT_FOLDER, PROGRAM));
    assertBuilt(await context.run({ argv, env: { PATH: searchPathFor(argv[0] ?? '') } }));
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
