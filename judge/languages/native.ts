import { machine } from 'node:os';
import { basename, extname, join } from 'node:path';
import { realPathOf } from '../files/paths.ts';
import type { Crash } from '../model/execution.ts';
import type { LanguageSettings } from '../model/settings.ts';
import { asArgument, assertBuilt, type BuildSite, OUTPUT_FOLDER, type Toolchain } from './language.ts';
import { ask, compilerPaths, partsBeside, requireCommand, searchPathFor } from './probe.ts';

/** What differs between C and C++. */
export interface Dialect {
  /** As `-x` takes it. */
  readonly name: string;
  readonly commands: readonly string[];
  readonly flags: readonly string[];
  readonly extensions: readonly string[];
  readonly installHint: string;
}

const MAIN = 'main';
const DEFINES = ['-DONLINE_JUDGE', '-DBOJ'];
const ALWAYS = ['-w', '-fdiagnostics-color=never', '-pipe'];

export async function locateCompiler(dialect: Dialect, settings: LanguageSettings): Promise<Toolchain> {
  const found = requireCommand(settings.command ? [settings.command] : dialect.commands, dialect.installHint);
  const { all } = await ask([found, '-v'], dialect.installHint);
  // Behind a shim or ccache, gcc names its real self.
  const compiler = /^COLLECT_GCC=(\/.+)$/m.exec(all)?.[1] ?? found;
  const real = realPathOf(compiler) ?? compiler;
  const flags = settings.flags ?? [...dialect.flags, ...DEFINES];
  const target = /^Target: (\S+)/m.exec(all)?.[1] ?? `${machine()}-linux-gnu`;
  return {
    version: /^.*(gcc|clang) version \S+/m.exec(all)?.[0].replace(' version', '') ?? basename(compiler),
    identity: [real, all, flags],
    readable: {
      build: [...compilerPaths(compiler), ...compilerPaths(real), ...partsBeside(real, [target])],
      run: real.startsWith('/usr/bin/') ? [] : partsBeside(real, ['lib', 'lib64']),
    },
    build: (site) => compile(site, dialect, [compiler, ...flags]),
    command: ({ folder }) => ({ argv: [join(folder, MAIN)] }),
    explain: (stderr) => ({ crash: explainAbort(stderr) }),
  };
}

async function compile(site: BuildSite, dialect: Dialect, compiler: readonly string[]): Promise<string> {
  const { entry, libraries } = site.source;
  const includes = libraries.map((library) => `-I${library}`);
  const link = (units: readonly string[]): ReturnType<BuildSite['run']> =>
    site.run({
      argv: [
        ...[...compiler, ...ALWAYS, ...includes, '-o', join(OUTPUT_FOLDER, MAIN)],
        ...['-x', dialect.name, ...units.map(asArgument), '-x', 'none', '-lm', '-pthread'],
      ],
      env: { PATH: searchPathFor(compiler[0] ?? ''), CCACHE_DISABLE: '1' },
    });
  // Other files may be drafts or other exercises, so they join in only when the entry needs more than it has.
  const alone = await link([entry]);
  const others = [...site.texts]
    .filter(([path]) => path !== entry && dialect.extensions.includes(extname(path).toLowerCase()))
    .filter(([path, text]) => !/\bmain\s*\(/.test(text) && !site.texts.get(entry)?.includes(`${basename(path)}"`))
    .map(([path]) => path);
  const needsOthers = !alone.ok && others.length > 0 && /undefined (reference|symbol)/i.test(alone.output);
  assertBuilt(needsOthers ? await link([entry, ...others]) : alone);
  return MAIN;
}

function explainAbort(stderr: string): Crash {
  const thrown = /terminate called after throwing an instance of '(.+)'\n(?:\s*what\(\):\s*(.*))?/.exec(stderr);
  if (thrown)
    return { exception: thrown.slice(1).filter(Boolean).join(': '), outOfHeap: thrown[1] === 'std::bad_alloc' };
  const [, file, line, assertion] = /^main: (.+?):(\d+): .*?(Assertion .* failed)/m.exec(stderr) ?? [];
  return file ? { exception: assertion, location: { file, line: Number(line) } } : {};
}
