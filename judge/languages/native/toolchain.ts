import { machine } from 'node:os';
import { basename, join } from 'node:path';
import { realPathOf } from '../../files/paths.ts';
import type { LanguageSettings } from '../../model/settings.ts';
import type { Toolchain } from '../language.ts';
import { ask, compilerPaths, partsBeside, requireCommand } from '../probe.ts';
import { compileNative, EXECUTABLE } from './build.ts';
import { explainNativeCrash } from './crash.ts';
import { findHeaderFolders } from './headers.ts';
import { canPrecompile } from './precompiled-header.ts';

/** A dialect holds what differs between C and C++. */
export interface Dialect {
  /** The language's name for the `-x` option. */
  readonly name: string;
  readonly commands: readonly string[];
  readonly flags: readonly string[];
  /** The flag for a later standard, which is tried when a source does not compile with the default flags. */
  readonly laterStandard?: string;
  readonly extensions: readonly string[];
  readonly installHint: string;
}

const DEFINES = ['-DONLINE_JUDGE', '-DBOJ'];

export async function locateCompiler(dialect: Dialect, settings: LanguageSettings): Promise<Toolchain> {
  const found = requireCommand(settings.command ? [settings.command] : dialect.commands, dialect.installHint);
  const flags = [...DEFINES, ...(settings.flags ?? [...dialect.flags, '-w'])];
  const [{ all }, headers] = await Promise.all([
    ask([found, '-v'], dialect.installHint),
    findHeaderFolders([found, ...flags], dialect.name, settings.env),
  ]);
  // When the command is a shim or ccache, gcc prints its real path as COLLECT_GCC.
  const compiler = /^COLLECT_GCC=(\/.+)$/m.exec(all)?.[1] ?? found;
  const real = realPathOf(compiler) ?? compiler;
  const target = /^Target: (\S+)/m.exec(all)?.[1] ?? `${machine()}-linux-gnu`;
  const { name: language, extensions } = dialect;
  const laterStandard = settings.flags ? undefined : dialect.laterStandard;
  // clang ties a precompiled header to the folder in which it was made, so only gcc gets one.
  const precompiles =
    language === 'c++' && /^gcc version /m.test(all) && !settings.env && canPrecompile(flags, headers);
  const precompiledFrom = precompiles ? headers : undefined;
  return {
    version: /^.*(gcc|clang) version \S+/m.exec(all)?.[0].replace(' version', '') ?? basename(compiler),
    identity: [real, all, flags, laterStandard],
    readable: {
      build: [real, ...headers, ...compilerPaths(compiler), ...compilerPaths(real), ...partsBeside(real, [target])],
      run: real.startsWith('/usr/bin/') ? [] : partsBeside(real, ['lib', 'lib64']),
    },
    build: (context) =>
      compileNative(context, { argv: [compiler, ...flags], language, extensions, laterStandard, precompiledFrom }),
    // A sanitizer's leak check needs ptrace, which a confined program may not use.
    command: ({ folder }) => ({ argv: [join(folder, EXECUTABLE)], env: { ASAN_OPTIONS: 'detect_leaks=0' } }),
    explain: explainNativeCrash,
  };
}
