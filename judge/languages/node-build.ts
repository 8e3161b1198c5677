import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { assertBuilt, type BuildSite, CompileError, OUTPUT_FOLDER, type ToolOutcome } from './language.ts';

interface Metafile {
  readonly inputs: Readonly<Record<string, unknown>>;
}

const METAFILE = '.meta.json';
const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*(['"`])(.+?)\1/g;
const AM_I_MAIN = /require\.main\s*===?\s*module\b|\bmodule\s*===?\s*require\.main|import\.meta\.main\b/g;
const NEEDS_MODULE = /Top-level await|"import\.meta" is not available/;
const OUTSIDE = 'a solution can import only its own files, the libraries in judge.yaml and the modules of Node';

// On one line, as the source map counts lines.
const COMMONJS_NAMES = [
  'import { createRequire as judgeCreateRequire } from "node:module";',
  'Object.assign(globalThis, { require: judgeCreateRequire(import.meta.url), module: { exports: {} }, exports: {},',
  '__filename: process.argv[1], __dirname: process.argv[1].replace(/\\/[^/]*$/, "") });',
  'globalThis.require.main = globalThis.module;',
].join(' ');

/** CommonJS where it can be, which starts faster and is sloppy, as people's code is; else an ES module. */
export async function bundle(site: BuildSite, esbuild: string, target: string): Promise<string> {
  const { entry, libraries } = site.source;
  // Bundling turns top-level const into var, which hides errors and slows loops, so a lone file is only translated.
  const specifiers = [...(site.texts.get(entry) ?? '').matchAll(SPECIFIER)].map(([, , specifier = '']) => specifier);
  const imports = !specifiers.every((specifier) => isBuiltin(specifier));
  prepare(site);

  const build = async (main: string, ...options: string[]): Promise<ToolOutcome> => {
    const { ok, output } = await site.run({
      argv: [
        ...[esbuild, `./${entry}`, `--outfile=${OUTPUT_FOLDER}/${main}`, ...options, ...(imports ? ['--bundle'] : [])],
        ...['--platform=node', `--target=${target}`, '--tsconfig-raw={}', '--define:import.meta.main=true'],
        ...['--sourcemap=external', '--sources-content=false', `--metafile=${METAFILE}`, '--charset=utf8'],
        ...['--log-level=error', '--log-limit=5', '--color=false'],
      ],
      env: { NODE_PATH: libraries.map((library) => join(site.folder, library)).join(':'), GOMAXPROCS: '2' },
    });
    return { ok, output: ok ? output : restate(output, site) };
  };
  let main = 'main.cjs';
  let outcome = await build(main, '--format=cjs', '--log-override:empty-import-meta=error');
  if (!outcome.ok && NEEDS_MODULE.test(outcome.output)) {
    main = 'main.mjs';
    outcome = await build(main, '--format=esm', `--banner:js=${COMMONJS_NAMES}`);
  }
  assertBuilt(outcome);

  // Without Landlock, nothing has kept esbuild inside the folder.
  const { inputs } = JSON.parse(readFileSync(join(site.folder, METAFILE), 'utf8')) as Metafile;
  if (Object.keys(inputs).some((path) => path.startsWith('../'))) throw new CompileError(`${entry}: ${OUTSIDE}`);
  return main;
}

function prepare({ folder, texts, source }: BuildSite): void {
  for (const [path, text] of texts) {
    if (/(^|\/)(package|[tj]sconfig)\.json$/.test(path)) rmSync(join(folder, path));
    // In one bundle, every file would take itself for the main one.
    else if (path !== source.entry && text.search(AM_I_MAIN) >= 0) {
      writeFileSync(
        join(folder, path),
        text.replace(AM_I_MAIN, (test) => 'false'.padEnd(test.length)),
      );
    }
  }
  // Ends esbuild's search for a package.json above the folder.
  writeFileSync(join(folder, 'package.json'), '{}');
}

/** As `file:line:column: message` above the code, without esbuild's advice on its own options or a word on other files. */
function restate(output: string, { texts, source }: BuildSite): string {
  const errors = output.split(/^(?:✘|X) \[ERROR\] /m).slice(1);
  if (errors.length === 0) throw new Error(`esbuild failed: ${output.slice(0, 500)}`);
  const restated = errors.map((error) => {
    const [, message = '', file = '', line, column, code] =
      /^(.*)\n\n {4}(.+):(\d+):(\d+):\n(.*\n.*)/.exec(error) ?? [];
    if (!texts.has(file)) return `${source.entry}: ${OUTSIDE}`;
    const advice = /^(Could not resolve|Cannot read)/.test(message) ? `: ${OUTSIDE}` : '';
    return `${file}:${line}:${Number(column) + 1}: ${message}${advice}\n${code?.replace(/^ {4}/gm, '')}`;
  });
  return [...new Set(restated)].join('\n');
}
