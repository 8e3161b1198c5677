/// <reference path="../text.d.ts" />
// The flags and the small runtimes with which a program explains its own crash.
import { join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { MessageError } from '../../messages/error.ts';
import { NATIVE_FAULTS } from '../../messages/native.ts';
import { writeFiles } from '../driver-files.ts';
import type { BuildContext } from '../language.ts';
import { searchPathFor } from '../probe.ts';
import type { Compiler } from './compiler.ts';
import leaks from './runtime/leaks.c?text';
import trace from './runtime/trace.c?text';

const RUNTIME = '.runtime/runtime';
const LINE_TABLE = ['-gdwarf-4', '-g1', '-fno-omit-frame-pointer', '-fno-optimize-sibling-calls'];
/** Without `-fno-builtin`, the optimiser removes a `malloc` whose block is never read, and its leak with it. */
const SANITIZE = ['-O1', '-fno-builtin', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
/** The optimiser forgets a pointer that is not used after `exit`. The symbol tells runtime/leaks.c that none was forgotten. */
const KEEP_VARIABLES = ['-O0', '-Wl,--defsym=judge_keeps_variables=main'];
const TRACE = { plain: ['-O0'], optimized: ['-fno-inline'] };
const MISSING_RUNTIME =
  /^\S*(?:ld|lld|clang|gcc|g\+\+)\S*: .*(?:cannot (?:find|open)|not found|No such file).*(?:asan|ubsan)|^\S*ld\S*: .*(?:asan|ubsan).*No such file/m;

/** Adds to the compiler what the source's `sanitize` or `trace`, or the user's own `-fsanitize`, needs. */
export async function instrument(context: BuildContext, compiler: Compiler): Promise<Compiler> {
  const { sanitize, trace: tracing } = context.source;
  const { argv, isGcc, isClang, isElf } = compiler;
  const hasOwn = argv.some((flag) => /^-fsanitize=.*\b(address|leak)\b/.test(flag));
  const isSanitized = sanitize ?? hasOwn;
  // Only gcc's runtime can name the lines of an inlined function. But an `inline` function in C may not link otherwise.
  const lessInlining = compiler.language === 'c' ? '-finline-hint-functions' : '-fno-inline';
  const flags = [
    ...(sanitize === false ? ['-fno-sanitize=all'] : []),
    ...(isSanitized ? [...(sanitize ? SANITIZE : ['-fsanitize=address']), ...(isClang ? [lessInlining] : [])] : []),
    ...(sanitize ? ['-D_GLIBCXX_ASSERTIONS'] : []),
    ...(tracing ? TRACE[tracing] : []),
    ...(context.source.debug ? ['-g', '-O0'] : []),
  ];
  if (!isElf || !(isSanitized || tracing)) return { ...compiler, argv: [...argv, ...flags] };
  writeFiles(context.folder, [[`${RUNTIME}.c`, tracing ? trace : leaks]]);
  const [command = ''] = argv;
  const { ok, output } = await context.run({
    argv: [
      ...[command, ...argv.filter((flag) => /^(-m(32|64)$|--sysroot=|--target=)/.test(flag))],
      // A problem's checker or generator is not graded, so it may leak.
      ...[`-DFINDS_LEAKS=${context.quick ? 0 : 1}`, `-DSYMBOLIZE="${isGcc ? 1 : 0}"`],
      ...['-O1', '-w', '-fPIC', '-pipe', '-x', 'c', '-c', `${RUNTIME}.c`, '-o', `${RUNTIME}.o`],
    ],
    env: { PATH: searchPathFor(command), CCACHE_DISABLE: '1' },
  });
  if (!ok) throw new MessageError(NATIVE_FAULTS.noSanitizer({ said: output.trim() }));
  const linking = [
    ...[join('.', `${RUNTIME}.o`), `-fdebug-prefix-map=${context.folder}=.`, '-Wl,--compress-debug-sections=none'],
    ...(tracing ? [] : ['-Wl,--wrap=exit']),
  ];
  const callsExit = [...context.texts.values()].some((text) => /\bexit\s*\(/.test(codeOf(text)));
  return {
    ...compiler,
    argv: [...argv, ...flags, ...LINE_TABLE],
    linking: [...compiler.linking, ...linking],
    ...(isSanitized && callsExit && { leakCheckAtExit: KEEP_VARIABLES }),
  };
}

/** A missing runtime is the machine's fault, so it must not become a CE. */
export function assertHasSanitizer(output: string): void {
  const said = MISSING_RUNTIME.exec(output)?.[0];
  if (said) throw new MessageError(NATIVE_FAULTS.noSanitizer({ said }));
}
