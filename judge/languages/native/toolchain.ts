import { machine } from 'node:os';
import { basename, join } from 'node:path';
import { realPathOf } from '../../files/paths.ts';
import type { Message } from '../../messages/message.ts';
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
  readonly standard: string;
  /** Warnings that a newer gcc or clang makes errors, about code that online judges accept. */
  readonly oldHabits: readonly string[];
  /** Headers that other headers brought along up to gcc 12, so that accepted code often leaves them out. */
  readonly onceImplied?: readonly string[];
  /** The flags for later standards, which are tried in turn when a source does not compile with the default flags. */
  readonly laterStandards?: readonly string[];
  readonly extensions: readonly string[];
  readonly installHint: Message;
}

const DEFINES = ['-DONLINE_JUDGE', '-DBOJ'];
/** On arm64, `char` is otherwise unsigned, and `a * b + c` is rounded once instead of twice. */
const AS_ON_X86 = ['-fsigned-char', '-ffp-contract=off'];
/** Most of a testlib program's build goes to the functions that it never calls, which `-fwhole-program` drops early. */
const QUICK = ['-O1', '-fwhole-program'];
const STRICT = /^-(Werror|pedantic-errors)/;
/** macOS fixes the main thread's stack when it links. 512 MB is the most that arm64 allows. */
const MAC_STACK = '-Wl,-stack_size,0x20000000';

export async function locateCompiler(dialect: Dialect, settings: LanguageSettings): Promise<Toolchain> {
  const found = requireCommand(settings.command ? [settings.command] : dialect.commands, dialect.installHint);
  const chosen = settings.flags ?? ['-O2', '-w'];
  // A warning that is turned off by name would stay off under the user's -Wall.
  const habits = chosen.some((flag) => STRICT.test(flag)) ? [] : dialect.oldHabits.map((habit) => `-Wno-${habit}`);
  const flags = [...DEFINES, ...AS_ON_X86, dialect.standard, ...habits, ...chosen];
  const [{ all }, headers] = await Promise.all([
    ask([found, '-v'], dialect.installHint),
    findHeaderFolders([found, ...flags], dialect.name, settings.env),
  ]);
  // When the command is a shim or ccache, gcc prints its real path as COLLECT_GCC.
  const compiler = /^COLLECT_GCC=(\/.+)$/m.exec(all)?.[1] ?? found;
  const real = realPathOf(compiler) ?? compiler;
  const target = /^Target: (\S+)/m.exec(all)?.[1] ?? `${machine()}-linux-gnu`;
  const { name: language, extensions } = dialect;
  const gccVersion = Number(/^gcc version (\d+)/m.exec(all)?.[1]);
  // From gcc 15, `= {0}` otherwise clears only a union's first member.
  const argv = [compiler, ...(gccVersion >= 15 ? ['-fzero-init-padding-bits=unions'] : []), ...flags];
  const implied = gccVersion <= 12 ? [] : (dialect.onceImplied ?? []).flatMap((header) => ['-include', header]);
  const laterStandards = settings.flags ? [] : (dialect.laterStandards ?? []).map((flag) => [flag]);
  const retries = [...laterStandards, ...(implied.length > 0 ? [implied] : [])];
  // A linker takes from a library only what the files before it need.
  const libraries = flags.filter((flag) => /^-l./.test(flag));
  const linking = [
    ...libraries,
    ...(target.includes('-apple-') && !/stack_size/.test(flags.join()) ? [MAC_STACK] : []),
  ];
  // clang ties a precompiled header to the folder in which it was made, so only gcc gets one.
  const isPlainGcc = gccVersion > 0 && !settings.env;
  const precompiles = language === 'c++' && isPlainGcc && canPrecompile(flags, headers);
  const precompiledFrom = precompiles ? headers : undefined;
  const isUsual = chosen.findLast((flag) => flag.startsWith('-O')) === '-O2';
  const quickFlags = gccVersion > 0 && isUsual ? QUICK : [];
  const kind = {
    isPlainGcc,
    isGcc: gccVersion > 0,
    isClang: /clang version/.test(all),
    isElf: target.includes('linux'),
  };
  return {
    version: /^.*(gcc|clang) version \S+/m.exec(all)?.[0].replace(' version', '') ?? basename(compiler),
    identity: [real, all, flags, retries],
    readable: {
      build: [real, ...headers, ...compilerPaths(compiler), ...compilerPaths(real), ...partsBeside(real, [target])],
      run: real.startsWith('/usr/bin/') ? [] : partsBeside(real, ['lib', 'lib64']),
    },
    build: (context) =>
      compileNative(context, { argv, language, extensions, retries, linking, precompiledFrom, quickFlags, ...kind }),
    command: ({ folder }) => ({ argv: [join(folder, EXECUTABLE)] }),
    explain: explainNativeCrash,
  };
}
