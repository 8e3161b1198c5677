import { readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { codeOf, withoutComments } from '../../files/code.ts';
import { asArgument, type BuildContext, CompileError, OUTPUT_FOLDER, type ToolResult } from '../language.ts';
import { searchPathFor } from '../probe.ts';
import { STAND_IN_FOLDER, writeStandIns } from './headers.ts';

export interface Compiler {
  /** The compiler's path and its flags. */
  readonly argv: readonly string[];
  /** The language's name for the `-x` option. */
  readonly language: string;
  readonly extensions: readonly string[];
  /** The flag for a later standard, which is tried when the source does not compile. */
  readonly laterStandard?: string;
}

export const EXECUTABLE = 'main';

const ALWAYS = ['-fdiagnostics-color=never', '-pipe'];
const PREPROCESSED = '.preprocessed';
const UNDEFINED_SYMBOL = /undefined (reference|symbol)/i;
const LINKER_NOISE =
  /^\S*ld: (?=.*: in function ).*\n|^collect2: .*\n?|(?<!\S)\S*\b(cc\w{6}|\w{1,255}-[\da-f]{6})\.o:/gm;
const OUTSIDE = 'a solution can include only its own files, the libraries in judge.yaml and system headers';
const MICROSOFT_ONLY = /\b(w?scanf_s|printf_s|gets_s|str[a-z]+_s|(conio|windows|stdafx|pch)\.h)\b/i;

export async function compileNative(context: BuildContext, compiler: Compiler): Promise<string> {
  if (compiler.language === 'c++') writeStandIns(context.folder);
  const first = await compileAndLink(context, compiler);
  if (first.ok) return EXECUTABLE;
  const { argv, laterStandard } = compiler;
  if (laterStandard && (await compileAndLink(context, { ...compiler, argv: [...argv, laterStandard] })).ok) {
    return EXECUTABLE;
  }
  throw new CompileError(rewriteErrors(first.output, context));
}

/** Compiles the entry alone first. Other files may be drafts, so they are added only when a symbol is missing. */
async function compileAndLink(context: BuildContext, compiler: Compiler): Promise<ToolResult> {
  const { entry } = context.source;
  const link = async (units: readonly string[]): Promise<ToolResult> => {
    const refusal = await checkIncludes(context, compiler, units);
    const libraries = ['-x', 'none', '-lm', '-pthread'];
    return refusal ?? invoke(context, compiler, units, [...libraries, '-o', join(OUTPUT_FOLDER, EXECUTABLE)]);
  };
  const alone = await link([entry]);
  if (alone.ok || !UNDEFINED_SYMBOL.test(alone.output)) return alone;
  const included = new Set([...context.texts.values()].flatMap(includedNames));
  const others = [...context.texts]
    .filter(([path]) => path !== entry && compiler.extensions.includes(extname(path).toLowerCase()))
    .filter(([path, text]) => !/\bmain\s*\(/.test(codeOf(text)) && !included.has(basename(path)))
    .map(([path]) => path);
  return others.length > 0 ? link([entry, ...others]) : alone;
}

function includedNames(text: string): string[] {
  const written = withoutComments(text);
  const directives = [...codeOf(text).matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\r\n]*)/dgm)];
  return directives.map(({ indices }) => basename(written.slice(...(indices?.[1] ?? [0, 0]))));
}

function invoke(
  { run, source, texts }: BuildContext,
  { argv, language }: Compiler,
  units: readonly string[],
  options: readonly string[],
): Promise<ToolResult> {
  // A project's own include/ folder is searched last, so that it shadows nothing.
  const folders = new Set([...texts.keys()].filter((path) => /\.h\w*$/i.test(path)).map((path) => dirname(path)));
  return run({
    argv: [
      ...argv,
      ...ALWAYS,
      ...source.libraries.map((library) => `-I${library}`),
      ...[...folders, STAND_IN_FOLDER].map((folder) => `-idirafter./${folder}`),
      ...['-x', language, ...units.map(asArgument), ...options],
    ],
    env: { PATH: searchPathFor(argv[0] ?? ''), CCACHE_DISABLE: '1' },
  });
}

/** When the runner cannot confine the compiler, this asks the preprocessor which files a build would read. */
async function checkIncludes(
  context: BuildContext,
  compiler: Compiler,
  units: readonly string[],
): Promise<ToolResult | undefined> {
  const { mayRead, folder, texts } = context;
  if (!mayRead) return undefined;
  for (const unit of units) {
    const refusal = { ok: false, output: `${unit}: ${OUTSIDE}` };
    const { ok, output } = await invoke(context, compiler, [unit], ['-E', '-o', PREPROCESSED]);
    if (!ok) {
      const own = output.split('\n').filter((line) => texts.has(/^(.+?):\d+:\d+: /.exec(line)?.[1] ?? ''));
      return own.length > 0 ? { ok, output: own.join('\n') } : refusal;
    }
    const text = readFileSync(join(folder, PREPROCESSED), 'utf8');
    const entered = [...text.matchAll(/^# \d+ "(?!<[-\w ]+>")(.*)" 1/gm)].map(([, path = '']) => path);
    const embedsFile = /\basm\b|__asm/.test(text) && /\.(incbin|include)\s*\\"/i.test(text.replace(/"\s*"/g, ''));
    if (embedsFile || !entered.every(mayRead)) return refusal;
  }
  return undefined;
}

/** Removes the text that differs between builds, and quotes of outside files, which `#line` can make gcc print. */
function rewriteErrors(output: string, { texts }: BuildContext): string {
  let quotesOwnFile = false;
  const lines = output.split('\n').filter((line) => {
    if (/^[\s\d+]*\|/.test(line)) return quotesOwnFile;
    quotesOwnFile = texts.has(join(/^(.+?):\d+:/.exec(line)?.[1] ?? ''));
    return true;
  });
  const message = lines.join('\n').replace(LINKER_NOISE, '');
  const microsoft = MICROSOFT_ONLY.exec(lines.filter((line) => /error|undefined/.test(line)).join())?.[0];
  return microsoft ? `${message.trimEnd()}\n${microsoft} belongs to Visual C++: use the standard library` : message;
}
