import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUILD_ERRORS } from '../../messages/builds.ts';
import type { Message, Part } from '../../messages/message.ts';
import { joinParts, mapTexts, trimMessage } from '../../messages/message.ts';
import { word } from '../../messages/words.ts';
import { restoreSolutionPaths } from '../driver-files.ts';
import {
  asArgument,
  type BuildContext,
  type Command,
  CompileError,
  OUTPUT_FOLDER,
  type ToolResult,
} from '../language.ts';
import { searchPathFor } from '../probe.ts';
import type { Compiler } from './compiler.ts';
import { hideDriver, planWithDriver } from './driver.ts';
import { STAND_IN_FOLDER, writeStandIns } from './headers.ts';
import { assertHasSanitizer, instrument } from './instruments.ts';
import { findLeadingHeaders, optionsToLoad, precompiledHeaderOf, testlibsOf } from './precompiled-header.ts';
import { canShareObjects, findSharedUnit, objectFileOf } from './shared-unit.ts';
import { type Attempt, planProgram } from './units.ts';
import { readWarnings, warningFlags, warnsOfUnsetValue } from './warnings.ts';

export const EXECUTABLE = 'main';

const ALWAYS = ['-fdiagnostics-color=never', '-pipe'];
/** This flag also defines a macro, so a precompiled header needs it too. */
const THREADS = '-pthread';
const PREPROCESSED = '.preprocessed';
const UNDEFINED_SYMBOL = /undefined (reference|symbol)/i;
/** The compiler printed nothing, and the linker misses a symbol. */
const ONLY_LINKER_ERRORS = /^\S*ld: .*: in function .*\n.*undefined reference/;
const LINKER_NOISE =
  /^\S*ld: (?=.*: in function ).*\n|^collect2: .*\n?|(?<!\S)\S*\b(cc\w{6}|\w{1,255}-[\da-f]{6})\.o:/gm;
/** With any error, gcc also lists the warnings that we turned off and that only clang or a later gcc has. */
const UNKNOWN_OPTION =
  /^(?:At (?:top level|global scope):\n)?cc1\w*: \w+: unrecognized command.line option .-Wno-.*\n?/gm;
const MICROSOFT_ONLY = /\b(w?scanf_s|printf_s|gets_s|str[a-z]+_s|(conio|windows|stdafx|pch)\.h)\b/i;

export async function compileNative(context: BuildContext, usual: Compiler): Promise<string> {
  const { standard } = context.source;
  const compiler = await instrument(
    context,
    standard ? { ...usual, argv: [...usual.argv, `-std=${standard}`] } : usual,
  );
  if (compiler.language === 'c++') writeStandIns(context.folder);
  const { argv, retries, extensions } = compiler;
  const { driver } = context.source;
  const attempts = driver ? planWithDriver(context, driver.entry, extensions) : planProgram(context, extensions);
  const first = await compileAndLink(context, compiler, attempts);
  if (first.ok) return EXECUTABLE;
  assertHasSanitizer(first.output);
  for (const flags of retries) {
    const later = { ...compiler, argv: [...argv, ...flags], isRetry: true };
    if ((await compileAndLink(context, later, attempts)).ok) return EXECUTABLE;
  }
  const output = first.output.replace(UNKNOWN_OPTION, '');
  const lines = driver ? hideDriver(restoreSolutionPaths(output)) : output.split('\n');
  throw new CompileError(first.refusal ?? rewriteErrors(lines, context));
}

type Outcome = ToolResult & { readonly refusal?: Message };

/** Makes one attempt after another, for as long as a symbol is missing. */
async function compileAndLink(
  context: BuildContext,
  compiler: Compiler,
  attempts: readonly Attempt[],
): Promise<Outcome> {
  let reported: Outcome = { ok: false, output: '' };
  for (const attempt of attempts) {
    const result = (await checkIncludes(context, compiler, attempt)) ?? (await link(context, compiler, attempt));
    if (result.ok || !attempt.isGuess) reported = result;
    if (result.ok || !UNDEFINED_SYMBOL.test(result.output)) break;
  }
  return reported;
}

/** Only a success counts while warnings are on, so that they can change no verdict and no CE's text. */
async function link(context: BuildContext, compiler: Compiler, attempt: Attempt): Promise<ToolResult> {
  if (context.quick || context.source.trace) return runCompiler(context, compiler, attempt);
  const asked = warningFlags(compiler);
  const result = await runCompiler(context, compiler, attempt, asked).catch((error: unknown) => {
    if (error instanceof CompileError && error.data.id !== BUILD_ERRORS.timeLimit.id) return undefined;
    throw error;
  });
  if (!result?.ok) {
    return result && isSameWithoutWarnings(result.output, compiler) ? result : runCompiler(context, compiler, attempt);
  }
  context.warn?.(readWarnings(result.output, context));
  // Only the optimiser sees most unset values, but it also makes one up, which may hide the mistake.
  const isUnset = context.source.asAtHome && warnsOfUnsetValue(result.output, context);
  const flags = compiler.leakCheckAtExit ?? (isUnset ? ['-O0'] : undefined);
  if (!flags) return result;
  const plain = await runCompiler(context, { ...compiler, argv: [...compiler.argv, ...flags] }, attempt);
  // Some programs link only with the optimiser, such as one with an `inline` function in C.
  return plain.ok ? plain : runCompiler(context, compiler, attempt);
}

/** Nobody reads a retry's output, so its failure stands unless a warning became an error, which then names its option. */
function isSameWithoutWarnings(failure: string, { isRetry }: Compiler): boolean {
  if (!/warning|\[-W/.test(failure)) return true;
  return isRetry === true && /^\S+ error: /m.test(failure) && !/error: .*\[-/.test(failure);
}

function runCompiler(
  context: BuildContext,
  compiler: Compiler,
  attempt: Attempt,
  warnings?: readonly string[],
): Promise<ToolResult> {
  const linking = ['-x', 'none', ...compiler.linking, '-lm', THREADS, '-o', join(OUTPUT_FOLDER, EXECUTABLE)];
  const { precompiledFrom, quickFlags } = compiler;
  // The flags do not depend on a prepared file, so the program is the same with and without one.
  const isQuick = context.quick && attempt.units.length === 1 && testlibsOf(context).length > 0;
  const argv = isQuick ? [...compiler.argv, ...quickFlags] : compiler.argv;
  // Under -Werror, the user has chosen which warnings count.
  const isWarning = warnings && !argv.some((flag) => flag.startsWith('-Werror'));
  const withWarnings = isWarning ? [...argv.filter((flag) => flag !== '-w'), ...warnings] : argv;
  const command = commandFor(context, { ...compiler, argv: withWarnings }, attempt, linking);
  const preparing = { argv: [...argv, ...ALWAYS, THREADS], env: command.env };
  const headers = precompiledFrom && findLeadingHeaders(context, attempt, precompiledFrom);
  if (headers) {
    const file = precompiledHeaderOf(preparing, headers);
    const argvWith = (path: string): string[] => [...command.argv, ...optionsToLoad(path)];
    return context.run({ ...command, faster: { file, argvWith, finalFailure: ONLY_LINKER_ERRORS } });
  }
  const shared = compiler.isPlainGcc && canShareObjects(argv.slice(1)) && findSharedUnit(context, attempt);
  if (!shared) return context.run(command);
  const file = objectFileOf(
    { ...preparing, argv: [...preparing.argv, ...(attempt.options ?? []), '-x', compiler.language] },
    shared,
  );
  // The object takes the unit's place, because the order of linking is the order in which static objects are made.
  const argvWith = (path: string): string[] =>
    command.argv.flatMap((word) =>
      word === asArgument(shared.unit) ? ['-x', 'none', path, '-x', compiler.language] : word,
    );
  // The linker names the object, but a message about a driver keeps only the missing symbols.
  const finalFailure = context.source.driver && ONLY_LINKER_ERRORS;
  return context.run({ ...command, faster: { file, argvWith, finalFailure } });
}

function commandFor(
  { source, texts }: BuildContext,
  { argv, language }: Compiler,
  { units, options = [] }: Attempt,
  output: readonly string[],
): Command {
  // A project's own include/ folder is searched last, so that it shadows nothing.
  const folders = new Set([...texts.keys()].filter((path) => /\.h\w*$/i.test(path)).map((path) => dirname(path)));
  return {
    argv: [
      ...argv,
      ...options,
      ...ALWAYS,
      ...source.libraries.map((library) => `-I${library}`),
      ...[...folders, STAND_IN_FOLDER].map((folder) => `-idirafter./${folder}`),
      ...['-x', language, ...units.map(asArgument), ...output],
    ],
    env: { PATH: searchPathFor(argv[0] ?? ''), CCACHE_DISABLE: '1' },
  };
}

/** When the runner cannot confine the compiler, this asks the preprocessor which files a build would read. */
async function checkIncludes(
  context: BuildContext,
  compiler: Compiler,
  { units, options }: Attempt,
): Promise<Outcome | undefined> {
  const { mayRead, folder, texts } = context;
  if (!mayRead) return undefined;
  for (const unit of units) {
    const refusal = { ok: false, output: '', refusal: BUILD_ERRORS.nativeOutside({ place: unit }) };
    const command = commandFor(context, compiler, { units: [unit], options }, ['-E', '-o', PREPROCESSED]);
    const { ok, output } = await context.run(command);
    if (!ok) {
      const own = restoreSolutionPaths(output)
        .split('\n')
        .filter((line) => texts.has(/^(.+?):\d+:\d+: /.exec(line)?.[1] ?? ''));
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
function rewriteErrors(output: readonly Part[], { texts }: BuildContext): Message {
  let quotesOwnFile = false;
  const lines = output.filter((part) => {
    const line = word(part);
    if (/^[\s\d+]*\|/.test(line)) return quotesOwnFile;
    quotesOwnFile = texts.has(join(/^(.+?):\d+:/.exec(line)?.[1] ?? ''));
    return true;
  });
  const message = mapTexts(joinParts(lines, '\n'), (text) => text.replace(LINKER_NOISE, ''));
  const microsoft = MICROSOFT_ONLY.exec(
    lines
      .map((line) => word(line))
      .filter((line) => /error|undefined/.test(line))
      .join(),
  )?.[0];
  return microsoft ? joinParts([trimMessage(message), BUILD_ERRORS.visualCpp({ name: microsoft })], '\n') : message;
}
