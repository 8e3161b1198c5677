import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOf } from '../files/content.ts';
import { findExecutable, realPathOf } from '../files/paths.ts';
import { BUILD_FAULTS } from '../messages/builds.ts';
import { MessageError } from '../messages/error.ts';
import { TOOLCHAINS } from '../messages/machine.ts';
import type { LanguageSettings } from '../model/settings.ts';
import { hideDriver, joinDriver } from './custom-driver.ts';
import { writeFiles } from './driver-files.ts';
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
  const hint = TOOLCHAINS.install({ id });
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
    command: ({ folder, program }) => {
      const source = program.main === PROGRAM ? program.entry : program.main;
      return { argv: fill(run, join(folder, source), join(folder, PROGRAM)) };
    },
    explain(stderr, { main, entry, files }) {
      if (main === PROGRAM) return { crash: {} };
      const driver = files[main];
      return { crash: {}, stderr: hideDriver(stderr, entry, main, driver ? bytesOf(driver).toString() : '') };
    },
  };
}

/** Returns the driver's path as the program's `main`, if there is a driver. */
async function buildWith(
  context: BuildContext,
  build: readonly string[] | undefined,
  run: readonly string[],
): Promise<string> {
  const output = join(context.folder, OUTPUT_FOLDER);
  const { entry, driver } = context.source;
  const { start, texts } = driver ? joinDriver(context, driver.entry) : { start: entry, texts: context.texts };
  if (driver) {
    rmSync(join(context.folder, entry));
    writeFiles(context.folder, texts);
  }
  if (run.some((argument) => argument.includes('{source}'))) writeFiles(output, texts);
  if (build) {
    const argv = fill(build, asArgument(start), join(OUTPUT_FOLDER, PROGRAM));
    const result = await context.run({ argv, env: { PATH: searchPathFor(argv[0] ?? '') } });
    assertBuilt(
      driver ? { ...result, output: hideDriver(result.output, entry, start, texts.get(start) ?? '') } : result,
    );
  }
  if (!existsSync(output) || readdirSync(output).length === 0) {
    throw new MessageError(BUILD_FAULTS.nothingToRun());
  }
  return driver ? start : PROGRAM;
}

function fill(argv: readonly string[], source: string, program: string): string[] {
  return argv.map((argument) =>
    argument.replace(/\{(source|program)\}/g, (_, key) => (key === 'source' ? source : program)),
  );
}
