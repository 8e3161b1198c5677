import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, normalize, parse } from 'node:path';
import { withoutComments } from '../files/code.ts';
import { findExecutable } from '../files/paths.ts';
import { BUILD_ERRORS } from '../messages/builds.ts';
import { ENDINGS } from '../messages/cases.ts';
import { TOOLCHAINS } from '../messages/machine.ts';
import type { Crash } from '../model/execution.ts';
import type { LanguageSettings } from '../model/settings.ts';
import { MB } from '../model/units.ts';
import { DRIVER_FOLDER, restoreSolutionPaths, THE_DRIVER } from './driver-files.ts';
import {
  asArgument,
  type BuildContext,
  type BuiltInLanguage,
  CompileError,
  OUTPUT_FOLDER,
  type Toolchain,
  type ToolResult,
} from './language.ts';
import { ask, compilerPaths, requireCommand, searchPathFor } from './probe.ts';
import { addDriver, hideDriver } from './rust-driver.ts';
import { isRustTest } from './test-files.ts';

export const rust: BuiltInLanguage = {
  id: 'rust',
  extensions: ['.rs'],
  companions: [],
  imports: {
    style: 'modules',
    folderFile: 'mod',
    importsIn: (text, path) =>
      [...withoutComments(text).matchAll(MODULE)].map(([, name, file = '']) => {
        const stems = [name, `${parse(path).name}/${name}`];
        const paths = name === undefined ? [file] : stems.flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`]);
        return { name: name ?? file, start: 'file', paths };
      }),
  },
  mainPattern: /\bfn\s+main\s*\(/,
  isTest: isRustTest,
  speedRank: 3,
  syntax: 'rust',
  grammar: 'generic',
  bojAllowances: { rust: { timeFactor: 1, extraMs: 0, memoryFactor: 1, extraBytes: 16 * MB } },
  echo: 'fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n',
  locate,
};

/** Matches `mod heap;`, and the path in `#[path = "heap.rs"]` or `include!("heap.rs")`. */
const MODULE = /\bmod\s+([\p{L}\p{N}_]+)\s*;|"([^"\n]{1,200}\.rs)"/gu;
const INSTALL_HINT = TOOLCHAINS.installRust();
/** rustc's own default is the edition of 2015, in which much of today's code does not compile. */
const EDITION = '--edition=2021';
const DEFAULT_FLAGS = ['-O', '-Awarnings', '-Ccodegen-units=1', '-Cstrip=symbols'];
const EXECUTABLE = 'main';
const DEPENDENCY_LIST = '.dependencies';
/** Rust's own linker starts through `/proc/self/exe`, which in some private roots is that of rustc. */
const LLD_FAILURE = /lld-wrapper: /;
const SYSTEM_LINKER = '-Clink-arg=-fuse-ld=bfd';

/** Rust prints a panic's place before its message from version 1.73 on, and after it in earlier versions. */
const PANICS = [
  /^thread '[^'\n]*' panicked at (?!')(?<file>.{1,300}):(?<line>\d+):\d+:\n(?<message>.*)/m,
  /^thread '[^'\n]*' panicked at '(?<message>.{0,2000}?)(?:\n[\s\S]{0,2000}?)?', (?<file>[^'\n]{1,300}):(?<line>\d+):\d+$/m,
];

async function locate(settings: LanguageSettings): Promise<Toolchain> {
  const found = requireCommand([settings.command ?? 'rustc'], INSTALL_HINT);
  // rustup's shim needs the user's home folder, which a build cannot read. So the build runs the real compiler.
  const { stdout: sysroot } = await ask([found, '--print', 'sysroot'], INSTALL_HINT);
  const compiler = findExecutable(join(sysroot, 'bin/rustc')) ?? found;
  const { stdout: description } = await ask([compiler, '-vV'], INSTALL_HINT);
  const chosen = settings.flags ?? DEFAULT_FLAGS;
  const flags = chosen.some((flag) => flag.startsWith('--edition')) ? chosen : [EDITION, ...chosen];
  return {
    version: description.split(/\s/, 2).join(' '),
    identity: [compiler, description, flags],
    readable: { build: compilerPaths(compiler), run: [] },
    build: (context) => compile(context, compiler, flags),
    // A thread's stack is 2 MB by default. RUST_MIN_STACK lets it grow as far as the main thread's.
    command: ({ folder, memoryBytes }) => ({
      argv: [join(folder, EXECUTABLE)],
      env: { RUST_MIN_STACK: String(Math.floor(memoryBytes)) },
    }),
    explain(raw) {
      // A thread's number differs on every run, and a report must not.
      const stderr = restoreSolutionPaths(raw).replace(/^(thread '[^'\n]*') \(\d+\)/gm, '$1');
      const crash = explainRustCrash(stderr);
      if (!crash.location?.file.startsWith(`${DRIVER_FOLDER}/`)) return { stderr, crash };
      // A failed `assert!` quotes its source.
      const hide = (text: string): string =>
        text.replace(/(assertion failed): .*/, '$1').replace(/\.driver\/\S+:\d+/g, THE_DRIVER);
      const exception = hide(crash.exception ?? '');
      return { stderr: hide(stderr), crash: { exception, restated: ENDINGS.inDriver({ exception }) } };
    },
  };
}

async function compile(context: BuildContext, compiler: string, flags: readonly string[]): Promise<string> {
  const { entry, driver } = context.source;
  const root = driver ? addDriver(context, driver.entry) : entry;
  const argv = [compiler, ...flags, '--color=never', '--crate-name=solution', asArgument(root)];
  const runCompiler = (...options: string[]): Promise<ToolResult> =>
    context.run({ argv: [...argv, ...options], env: { PATH: searchPathFor(compiler) } });
  if (context.mayRead) checkIncludes(context, context.mayRead, await runCompiler(`--emit=dep-info=${DEPENDENCY_LIST}`));
  const output = ['-o', join(OUTPUT_FOLDER, EXECUTABLE)];
  const first = await runCompiler(...output);
  const last = !first.ok && LLD_FAILURE.test(first.output) ? await runCompiler(...output, SYSTEM_LINKER) : first;
  if (!last.ok) throw new CompileError(hideDriver(last.output));
  return EXECUTABLE;
}

/** Where the runner cannot confine rustc, this refuses a source that makes rustc read a file outside the solution. */
function checkIncludes(context: BuildContext, mayRead: (path: string) => boolean, { output }: ToolResult): void {
  const { folder, texts, source } = context;
  const allText = [...texts.values()].join('\n');
  const list = join(folder, DEPENDENCY_LIST);
  if (!existsSync(list)) {
    // rustc stopped before it listed what it had read, so its messages might quote a file from outside.
    if (!/\binclude(_str|_bytes)?\b|\bpath\b/.test(allText)) throw new CompileError(hideDriver(output));
    const places = [...output.matchAll(/^ *--> ((.+):\d+:\d+)$/gm)];
    const place = places.find(([, , file = '']) => texts.has(normalize(file)))?.[1];
    throw new CompileError(
      place ? BUILD_ERRORS.rustSyntax({ place }) : BUILD_ERRORS.rustOutside({ place: source.entry }),
    );
  }
  const listed = [...readFileSync(list, 'utf8').matchAll(/^(?!# )(.+):$/gm)];
  const paths = listed.map(([, path = '']) => path.replaceAll('\\ ', ' '));
  const embedsFile = /asm\b/.test(allText) && /\.(incbin|include)\b(?!\s*\()/i.test(allText);
  if (embedsFile || !paths.every(mayRead)) throw new CompileError(BUILD_ERRORS.rustOutside({ place: source.entry }));
}

export function explainRustCrash(stderr: string): Crash {
  const allocation = /^memory allocation of \d+ bytes failed/m.exec(stderr)?.[0];
  if (allocation) return { exception: allocation, outOfHeap: true };
  // The main thread's stack is as large as the memory limit. Another thread may have chosen a smaller one.
  const overflow = /^thread '([^'\n]*)' has overflowed its stack/m.exec(stderr);
  if (overflow) return { exception: overflow[0], outOfHeap: overflow[1] === 'main' };
  const { file, line, message } = PANICS.map((pattern) => pattern.exec(stderr)?.groups).find(Boolean) ?? {};
  if (!file) return {};
  // An absolute path is a place in the standard library.
  const location = isAbsolute(file) ? undefined : { file: normalize(file), line: Number(line) };
  return { exception: `panic: ${message}`, location };
}
