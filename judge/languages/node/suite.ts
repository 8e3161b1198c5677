/// <reference path="../../reporters/html/embed.d.ts" />
import { basename, dirname, extname, join, relative } from 'node:path';
import { codeOf, withoutComments } from '../../files/code.ts';
import { bytesOf, contentOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import { joinParts, type Message } from '../../messages/message.ts';
import { TEST_FAILURES } from '../../messages/suites.ts';
import { distinctMessages } from '../../messages/words.ts';
import type { Source } from '../../model/problem.ts';
import type { SuiteSource } from '../../model/suites.ts';
import { writeFiles } from '../driver-files.ts';
import { type BuildContext, OUTPUT_FOLDER } from '../language.ts';
import { BRIDGE_FOLDER, DRIVER_FOLDER, IMPORT, prepareDriver } from './driver.ts';
import { spellingsOf } from './imports.ts';
import { awaitsAtTopLevel, endOfDirectives } from './top-level.ts';
import readHarness from './vitest/main.ts?embed-on-use';

export const SUITE_HARNESS = 'judge-suite.cjs';

const SCRIPT = /\.[cm]?[jt]s$/i;
const FRAMEWORK = join(BRIDGE_FOLDER, 'framework.cjs');
const IS_MODULE = /^\s*(import\b(?!\s*\()|export\b)/m;
const NUMBERED = /(?<![\w$])[A-Za-z_$][\w$]*\d\b/g;
const GLOBAL =
  /(?<![\w$])(?:[xf]?(?:describe|it)|x?test|suite|(?:before|after)(?:All|Each)|expect(?:TypeOf)?|assert|vi|jest|onTest(?:Failed|Finished))(?![\w$])/g;
const NO_FILE = /: Could not resolve "((?:\.\.?|[@~]|src)\/.*)"$/;
const NO_EXPORT = /: No matching export in "([^.].*)" for import "(.*)"$/;
const BRACKET_OR_BINDING =
  /[([{]|[)\]}]|(?<![\w$.])(?:import|const|let|var|function|class)\b\s*(?:\*\s*as\s+)?(?:[\w$]+\s*,?\s*)?(?:\{[^{}]*\})?/g;

/** Puts the tests into the build's folder as a driver, and returns the file to bundle. */
export function prepareSuite(context: BuildContext, suite: SuiteSource, entryLink: string): string {
  const entry = context.texts.get(context.source.entry) ?? '';
  const scripts = textsOf(suite).map(([path, text]) => {
    const linked = text.replace(IMPORT, (written, keyword: string, name: string) => {
      const target = findTarget(name, path, suite, context.source);
      return target ? keyword + JSON.stringify(target) : written;
    });
    // `require` cannot wait for an entry with a top-level await, so such an entry is imported first.
    const waiting = path === suite.entry && awaitsAtTopLevel(entry) ? "\n;import './solution';" : '';
    return [path, contentOf(withGlobals(linked, pathFrom(path, FRAMEWORK)) + waiting)];
  });
  writeFiles(context.folder, [[FRAMEWORK, 'module.exports = judgeFramework; delete globalThis.judgeFramework;']]);
  const driver = { entry: suite.entry, files: { ...suite.files, ...Object.fromEntries(scripts) } };
  return prepareDriver(context, driver, entryLink, "require('./framework.cjs');");
}

/** Writes the program that runs the tests in `script`, and returns its name. */
export function writeSuiteHarness({ folder, texts }: BuildContext, suite: SuiteSource, script: string): string {
  const isJest = !textsOf(suite).some(([, text]) => /['"]vitest['"]/.test(withoutComments(text, 'javascript')));
  const written = [...texts.values(), ...textsOf(suite).map(([, text]) => text)];
  const numberedNames = [...new Set(written.flatMap((text) => codeOf(text, 'javascript').match(NUMBERED) ?? []))];
  const harness = `const setup = ${JSON.stringify({ script, isJest, numberedNames })};\n${readHarness()}`;
  writeFiles(folder, [[join(OUTPUT_FOLDER, SUITE_HARNESS), harness]]);
  return SUITE_HARNESS;
}

/** Names the files and exports that the tests import and the solution lacks, if those are all of esbuild's `errors`. */
export function describeMissing(errors: string): Message | undefined {
  const missing = errors.split('\n').map((error) => {
    const [, path] = NO_FILE.exec(error) ?? [];
    const [, file, name] = NO_EXPORT.exec(error) ?? [];
    if (path) return TEST_FAILURES.noFile({ file: basename(path) });
    return file && name ? TEST_FAILURES.noExport({ file, name }) : undefined;
  });
  return missing.every((one) => one !== undefined) ? joinParts(distinctMessages(missing), '\n') : undefined;
}

function textsOf({ files }: SuiteSource): [string, string][] {
  return Object.entries(files).flatMap(([path, file]) =>
    SCRIPT.test(path) ? [[path, decodeText(bytesOf(file))]] : [],
  );
}

function pathFrom(suiteFile: string, target: string): string {
  return relative(dirname(join(DRIVER_FOLDER, suiteFile)), target);
}

/** Tells where an import leads if not to one of the suite's own files: to the framework, or into the solution. */
function findTarget(name: string, importer: string, suite: SuiteSource, source: Source): string | undefined {
  if (name === 'vitest' || name === '@jest/globals') return pathFrom(importer, FRAMEWORK);
  if (!/^(\.\.?|[@~]|src)\//.test(name)) return undefined;
  const path = join(dirname(importer), name);
  const stem = suite.solutionName.slice(0, -extname(suite.solutionName).length);
  const bare = path.replace(SCRIPT, '');
  if (bare !== stem && spellingsOf(path).some((one) => Object.hasOwn(suite.files, one))) return undefined;
  if (`/${bare}`.endsWith(`/${stem}`)) return './solution';
  // The tests may have lain anywhere in the teacher's project, so the path's first folders may mean nothing here.
  const parts = path.split('/').filter((part) => part !== '..');
  const own = parts
    .flatMap((_, index) => spellingsOf(join(dirname(source.entry), ...parts.slice(index))))
    .find((one) => Object.hasOwn(source.files, one));
  if (own) return own === source.entry ? './solution' : pathFrom(importer, own);
  return stem === 'index' ? './solution' : undefined;
}

/** Declares Jest's globals in the file itself, where a solution's own global `it` or `expect` cannot replace them. */
function withGlobals(text: string, framework: string): string {
  const code = codeOf(text, 'javascript');
  const names = new Set(code.match(GLOBAL));
  let depth = 0;
  for (const [found] of code.matchAll(BRACKET_OR_BINDING)) {
    if (found.length === 1) depth += '([{'.includes(found) ? 1 : -1;
    else if (depth === 0) for (const name of found.match(GLOBAL) ?? []) names.delete(name);
  }
  // A module is strict, and a test may expect that assigning to a read-only property throws.
  const strict = IS_MODULE.test(code) ? '"use strict"' : '';
  const start = endOfDirectives(code);
  const declaration = `${strict};var { ${[...names].join(', ')} } = require(${JSON.stringify(framework)});`;
  return text.slice(0, start) + declaration + text.slice(start);
}
