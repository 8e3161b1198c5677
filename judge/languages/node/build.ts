import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { extname, join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { BUILD_ERRORS, BUILD_FAULTS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import type { Message } from '../../messages/message.ts';
import { joinParts } from '../../messages/message.ts';
import { distinctMessages, word } from '../../messages/words.ts';
import { type BuildContext, CompileError, OUTPUT_FOLDER, type ToolResult } from '../language.ts';
import { writeHarness } from './calls.ts';
import { BRIDGE_FOLDER, DRIVER_FOLDER, isScript, prepareDriver } from './driver.ts';
import { keepProvidedFiles, keepWorkerScripts, markOthersSources } from './output.ts';
import { addPrelude } from './prelude.ts';
import { siteScriptsFor } from './site-names.ts';
import { compilerOptionsFor, prepareSources, restoreSources } from './sources.ts';
import { describeMissing, prepareSuite, writeSuiteHarness } from './suite.ts';

interface Metafile {
  readonly inputs: Readonly<Record<string, unknown>>;
  readonly outputs: Readonly<Record<string, { readonly imports: readonly { path: string }[] }>>;
}

interface Translation extends Metafile {
  readonly main: string;
}

const METAFILE = '.meta.json';
const NEEDS_MODULE = /^\S \[ERROR\] (Top-level await|"import\.meta" is not available)/m;
const STATIC_IMPORT = /(?<![\w$.])(?:from|import|import\s+[\w$]+\s*=\s*require\s*\()\s*['"]([^'"]*)/dg;
const MODULE_FILE = /\.([cm]?[jt]s|json)$/;

// These statements share one line, because more lines would shift the source map.
const COMMONJS_NAMES = [
  'import { createRequire as judgeCreateRequire } from "node:module";',
  'Object.assign(globalThis, { require: judgeCreateRequire(import.meta.url), module: { exports: {} }, exports: {},',
  '__filename: process.argv[1], __dirname: process.argv[1].replace(/\\/[^/]*$/, "") });',
  'globalThis.require.main = globalThis.module;',
].join(' ');

export async function bundle(context: BuildContext, esbuild: string, target: string): Promise<string> {
  const { source, folder } = context;
  const extension = extname(source.entry);
  const commandFor = (start: string): string[] => [
    ...[esbuild, start, `--loader:${extension}=${/ts$/i.test(extension) ? 'ts' : 'js'}`],
    ...['--platform=node', `--target=${target}`, '--define:import.meta.main=true'],
    `--tsconfig-raw=${JSON.stringify({ compilerOptions: compilerOptionsFor(context) })}`,
    ...['--sourcemap=external', '--sources-content=false', `--metafile=${METAFILE}`, '--charset=utf8'],
    // A test may ask for the name of a class, which bundling would change.
    ...(source.suite ? ['--keep-names'] : []),
    ...['--log-level=error', '--log-limit=5', '--color=false'],
  ];
  const entry = prepareSources(context, !isScript(source));
  const translateEntry = async (): Promise<Translation> => {
    // Bundling turns top-level const into var, which hides errors and slows loops, so a lone file is only translated.
    const alone = await translate(context, commandFor(entry));
    return needsBundling(alone, context) ? translate(context, [...commandFor(entry), '--bundle']) : alone;
  };
  const start = source.suite
    ? prepareSuite(context, source.suite, entry)
    : source.driver && prepareDriver(context, source.driver, entry);
  const translation = start ? translate(context, [...commandFor(start), '--bundle']) : translateEntry();
  const { main, inputs } = await translation.catch(async (error: unknown) => {
    if (!(error instanceof CompileError) || !(source.callee || start)) throw error;
    // It is a CE only if the student's files also fail alone, as they were written.
    restoreSources(context);
    await translateEntry();
    const missing = source.suite && describeMissing(word(error.data));
    if (missing) throw new CompileError(missing);
    throw new MessageError(
      (source.driver ? BUILD_FAULTS.withDriver : BUILD_FAULTS.withHarness)({ errors: error.data }),
    );
  });
  // Where the runner cannot confine it, esbuild can read outside the folder, so the list of its inputs is checked.
  if (Object.keys(inputs).some((path) => path.startsWith('../')))
    throw new CompileError(BUILD_ERRORS.nodeOutside({ place: source.entry }));
  addPrelude(join(folder, OUTPUT_FOLDER, main));
  keepWorkerScripts(context);
  keepProvidedFiles(context);
  if (start || source.provided) markOthersSources(context, main);
  if (source.suite) return writeSuiteHarness(context, source.suite, main);
  return source.callee ? writeHarness(folder, source.callee, main, siteScriptsFor(context)) : main;
}

/** Prefers CommonJS, which starts faster and allows sloppy-mode code. It falls back to an ES module. */
async function translate(context: BuildContext, command: readonly string[]): Promise<Translation> {
  const libraries = context.source.libraries.map((library) => join(context.folder, library));
  const build = (main: string, ...options: string[]): Promise<ToolResult> =>
    context.run({
      argv: [...command, `--outfile=${OUTPUT_FOLDER}/${main}`, ...options],
      env: { NODE_PATH: libraries.join(':'), GOMAXPROCS: '2' },
    });
  let main = 'main.cjs';
  let outcome = await build(main, '--format=cjs', '--log-override:empty-import-meta=error');
  if (!outcome.ok && NEEDS_MODULE.test(outcome.output)) {
    main = 'main.mjs';
    outcome = await build(main, '--format=esm', `--banner:js=${COMMONJS_NAMES}`);
  }
  if (!outcome.ok) throw new CompileError(rewriteErrors(outcome.output, context));
  return { main, ...(JSON.parse(readFileSync(join(context.folder, METAFILE), 'utf8')) as Metafile) };
}

/** A lone file's `require` may never be reached, as in `if (local) require('./debug')`, so it is left to Node. */
function needsBundling({ outputs }: Metafile, { texts, source }: BuildContext): boolean {
  const foreign = Object.values(outputs).flatMap(({ imports }) => imports.filter(({ path }) => !isBuiltin(path)));
  if (foreign.length === 0) return false;
  const isProvidedData = (path: string): boolean => !!source.provided?.includes(path) && !MODULE_FILE.test(path);
  if ([...texts.keys()].some((path) => path !== source.entry && !isProvidedData(path))) return true;
  const text = texts.get(source.entry) ?? '';
  const imports = [...codeOf(text, 'javascript').matchAll(STATIC_IMPORT)];
  const imported = new Set(imports.map(({ indices }) => text.slice(...(indices?.[1] ?? [0, 0]))));
  return foreign.some(({ path }) => imported.has(path));
}

/** Rewrites errors as `file:line:column: message` and the code. It drops esbuild's advice and outside files. */
function rewriteErrors(output: string, { texts, source }: BuildContext): Message {
  const errors = output.split(/^(?:✘|X) \[ERROR\] /m).slice(1);
  const placed = errors.map((error) => /^(.*)\n\n {4}(.+):(\d+):(\d+):\n(.*\n.*)/.exec(error)).filter((one) => !!one);
  if (placed.length === 0) throw new MessageError(BUILD_FAULTS.esbuild({ output: output.slice(0, 500) }));
  const rewritten = placed.map(([, message = '', file = '', line, column, code]) => {
    // A driver's code is never quoted.
    if (file.startsWith(DRIVER_FOLDER)) return `${file.slice(DRIVER_FOLDER.length + 1)}:${line}: ${message}`;
    if (file.startsWith(BRIDGE_FOLDER)) return `${source.entry}: ${message}`;
    if (!texts.has(file)) return BUILD_ERRORS.nodeOutside({ place: source.entry });
    const error = `${file}:${line}:${Number(column) + 1}: ${message}`;
    const isOutside = /^(Could not resolve|Cannot read)/.test(message);
    return joinParts(
      [isOutside ? BUILD_ERRORS.nodeOutside({ place: error }) : error, code?.replace(/^ {4}/gm, '')],
      '\n',
    );
  });
  return joinParts(distinctMessages(rewritten), '\n');
}
