import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { execa } from 'execa';
import { codeOf } from '../../files/code.ts';
import { createTemporaryFolder } from '../../files/temporary.ts';
import type { BuildContext } from '../../languages/language.ts';
import { findPackage, PLATFORM } from '../../languages/node/packages.ts';
import { compilerOptionsFor, prepareSources } from '../../languages/node/sources.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { Source } from '../../model/problem.ts';
import { reserveNames, restoreNames } from './asked-names.ts';

const OLDEST_NODE = 12;
/** esbuild would rewrite these into code that is several times slower than the source that was judged. */
const NATIVE_SYNTAX = [
  ...['class-field', 'class-static-field', 'class-static-blocks', 'class-private-brand-check'],
  ...['field', 'method', 'accessor'].flatMap((kind) => [`class-private-${kind}`, `class-private-static-${kind}`]),
  ...['regexp-match-indices', 'regexp-set-notation', 'regexp-unicode-property-escapes'],
];
const NEWER_SYNTAX: readonly (readonly [RegExp, string, number])[] = [
  [/^\s*(?:(?:static|async|get|set) )*\*?#[^\s(]+\(/m, 'a #private method', 14.6],
  [/#[^\s(]+ in /, '"#name in"', 16.4],
  [/^\s*static \{/m, 'a static block', 16.11],
];
const IMPORT_OR_EXPORT = /^(?:import [^;(]*|export \{[^}]*\});\n/gm;

/** esbuild rewrites new syntax, but it cannot add a function. These came after the oldest Node, in this version. */
const NEWER_FUNCTIONS: readonly (readonly [RegExp, number])[] = [
  [/\.(replaceAll)\(/, 15],
  [/\.(at)\(|\b(Object\.hasOwn)\(/, 16],
  [/\b(structuredClone)\(/, 17],
  [/\.(findLast(?:Index)?)\(/, 18],
  [/\.(toSorted|toReversed|toSpliced)\(/, 20],
  [/\b((?:Object|Map)\.groupBy)\(/, 21],
];

/** Joins the files into one CommonJS script. esbuild only reads them, so none of their code runs here. */
export async function bundleJavaScript(source: Source, texts: ReadonlyMap<string, string>): Promise<string> {
  const temporary = createTemporaryFolder();
  try {
    const context = createContext(temporary.path, source, texts);
    const extension = extname(source.entry);
    const common = [
      ...['--platform=node', `--target=node${OLDEST_NODE}`, '--charset=utf8', '--legal-comments=inline'],
      ...NATIVE_SYNTAX.map((feature) => `--supported:${feature}=true`),
      ...['--define:import.meta.main=true', '--log-override:empty-import-meta=error', '--log-level=error'],
      `--tsconfig-raw=${JSON.stringify({ compilerOptions: compilerOptionsFor(context) })}`,
    ];
    const translate = (...args: string[]): ReturnType<BuildContext['run']> =>
      context.run({ argv: [...common, ...args] });
    const link = prepareSources(context);
    const asked = texts.size > 1 && source.callee ? [...new Set([source.callee.name, 'Solution'])] : [];
    const entry = [
      link,
      ...reserveNames(context, asked),
      `--loader:${extension}=${/ts$/i.test(extension) ? 'ts' : 'js'}`,
      // A function that only the judge calls looks unused.
      `--tree-shaking=${!source.callee && !source.driver}`,
      // Bundling turns top-level const into var, which slows loops, so a lone file is only translated.
      ...(texts.size > 1 ? ['--bundle'] : []),
    ];
    let { ok, output } = await translate(...entry, '--format=cjs');
    if (!ok && output.includes('Top-level await')) {
      ({ ok, output } = await translate(...entry, '--format=esm', '--supported:top-level-await=true'));
      if (ok) {
        writeFileSync(join(temporary.path, '.wrapped.js'), wrapInAsyncFunction(output));
        ({ ok, output } = await translate('./.wrapped.js', '--format=cjs'));
      }
    }
    if (!ok) throw new InputError(`${source.entry} cannot be made into a script for Node ${OLDEST_NODE}.\n${output}`);
    return removeNodePrefixes(restoreNames(output, asked, texts));
  } finally {
    temporary.remove();
  }
}

export function warnOfNewerFunctions(script: string): string[] {
  const code = codeOf(script, 'javascript');
  const syntax = NEWER_SYNTAX.filter(([pattern]) => pattern.test(code)).map(
    ([, name, version]) => `The bundle has ${name}, so the site needs Node ${version}.`,
  );
  const functions = NEWER_FUNCTIONS.flatMap(([pattern, version]) => {
    const name = pattern.exec(code)?.slice(1).find(Boolean);
    return name ? `The bundle calls ${name}(). If that is the built-in one, the site needs Node ${version}.` : [];
  });
  return [...syntax, ...functions];
}

function createContext(folder: string, source: Source, texts: ReadonlyMap<string, string>): BuildContext {
  for (const [path, text] of texts) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const esbuild = join(findPackage('esbuild', `@esbuild/${PLATFORM}`).folder, 'bin/esbuild');
  const env = { NODE_PATH: source.libraries.map((library) => join(folder, library)).join(':') };
  const run: BuildContext['run'] = async ({ argv }) => {
    const done = await execa(esbuild, argv, { cwd: folder, env, reject: false, stripFinalNewline: false });
    if (done.exitCode === undefined) throw new Error(`esbuild failed: ${done.shortMessage}`);
    return { ok: !done.failed, output: done.failed ? done.stderr : done.stdout };
  };
  // The judge adds its code for a callee or a driver when it builds the bundle, so the bundle must not hold it.
  return { source: { ...source, callee: undefined, driver: undefined }, typecheck: false, folder, texts, run };
}

/** A script has no top-level await, so all but the imports of esbuild's module go into a function. */
function wrapInAsyncFunction(module: string): string {
  const code = codeOf(module, 'javascript');
  let imports = '';
  const body = module.replace(/^#!.*/, (line) => ' '.repeat(line.length));
  const rest = body.replace(IMPORT_OR_EXPORT, (statement, offset: number) => {
    if (code[offset] === ' ') return statement;
    if (statement.startsWith('import')) imports += statement;
    return '';
  });
  return `"use strict";\n${imports}(async () => {\n${rest}})();\n`;
}

/** Node before 14.18 cannot require "node:fs". */
function removeNodePrefixes(script: string): string {
  const code = codeOf(script, 'javascript');
  return script.replace(/require\("node:/g, (call, offset: number) => (code[offset] === ' ' ? call : 'require("'));
}
