import { cpSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, extname, join, relative } from 'node:path';
import { codeOf, withoutComments } from '../../files/code.ts';
import { type BuildContext, CompileError, OUTPUT_FOLDER, type ToolResult } from '../language.ts';
import { compilerOptionsFor, prepareSources } from './sources.ts';

interface Metafile {
  readonly inputs: Readonly<Record<string, unknown>>;
  readonly outputs: Readonly<Record<string, { readonly imports: readonly { path: string }[] }>>;
}

interface Translation extends Metafile {
  readonly main: string;
}

export const OUTSIDE = 'a solution can import only its own files, the libraries in judge.yaml and the modules of Node';

const METAFILE = '.meta.json';
const NEEDS_MODULE = /^\S \[ERROR\] (Top-level await|"import\.meta" is not available)/m;
const STATIC_IMPORT = /(?<![\w$.])(?:from|import|import\s+[\w$]+\s*=\s*require\s*\()\s*['"]([^'"]*)/dg;
const WORKER_MODULE = /['"`](node:)?worker_threads['"`]/;

// These statements share one line, because more lines would shift the source map.
const COMMONJS_NAMES = [
  'import { createRequire as judgeCreateRequire } from "node:module";',
  'Object.assign(globalThis, { require: judgeCreateRequire(import.meta.url), module: { exports: {} }, exports: {},',
  '__filename: process.argv[1], __dirname: process.argv[1].replace(/\\/[^/]*$/, "") });',
  'globalThis.require.main = globalThis.module;',
].join(' ');

export async function bundle(context: BuildContext, esbuild: string, target: string): Promise<string> {
  const extension = extname(context.source.entry);
  const command = [
    ...[esbuild, prepareSources(context), `--loader:${extension}=${/ts$/i.test(extension) ? 'ts' : 'js'}`],
    ...['--platform=node', `--target=${target}`, '--define:import.meta.main=true'],
    `--tsconfig-raw=${JSON.stringify({ compilerOptions: compilerOptionsFor(context) })}`,
    ...['--sourcemap=external', '--sources-content=false', `--metafile=${METAFILE}`, '--charset=utf8'],
    ...['--log-level=error', '--log-limit=5', '--color=false'],
  ];
  // Bundling turns top-level const into var, which hides errors and slows loops, so a lone file is only translated.
  const alone = await translate(context, command);
  const { main, inputs } = needsBundling(alone, context) ? await translate(context, [...command, '--bundle']) : alone;
  // Without Landlock, esbuild can read outside the folder, so the list of its inputs is checked.
  if (Object.keys(inputs).some((path) => path.startsWith('../'))) {
    throw new CompileError(`${context.source.entry}: ${OUTSIDE}`);
  }
  keepWorkerScripts(context);
  return main;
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
  if (texts.size > 1) return true;
  const text = texts.get(source.entry) ?? '';
  const imports = [...codeOf(text, 'javascript').matchAll(STATIC_IMPORT)];
  const imported = new Set(imports.map(({ indices }) => text.slice(...(indices?.[1] ?? [0, 0]))));
  return foreign.some(({ path }) => imported.has(path));
}

/** Copies the scripts that a worker thread may load. A bundler misses them, as they are named only by a path. */
function keepWorkerScripts({ folder, texts, source }: BuildContext): void {
  if (![...texts.values()].some((text) => WORKER_MODULE.test(withoutComments(text, 'javascript')))) return;
  for (const path of texts.keys()) {
    const name = relative(dirname(source.entry), path);
    if (!/\.[cm]?js$/.test(name) || name.startsWith('../') || path === source.entry) continue;
    cpSync(join(folder, path), join(folder, OUTPUT_FOLDER, name), { force: false });
  }
}

/** Rewrites errors as `file:line:column: message` and the code. It drops esbuild's advice and outside files. */
function rewriteErrors(output: string, { texts, source }: BuildContext): string {
  const errors = output.split(/^(?:✘|X) \[ERROR\] /m).slice(1);
  const placed = errors.map((error) => /^(.*)\n\n {4}(.+):(\d+):(\d+):\n(.*\n.*)/.exec(error)).filter((one) => !!one);
  if (placed.length === 0) throw new Error(`esbuild failed: ${output.slice(0, 500)}`);
  const rewritten = placed.map(([, message = '', file = '', line, column, code]) => {
    if (!texts.has(file)) return `${source.entry}: ${OUTSIDE}`;
    const advice = /^(Could not resolve|Cannot read)/.test(message) ? `: ${OUTSIDE}` : '';
    return `${file}:${line}:${Number(column) + 1}: ${message}${advice}\n${code?.replace(/^ {4}/gm, '')}`;
  });
  return [...new Set(rewritten)].join('\n');
}
