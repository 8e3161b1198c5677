// The main program for a function or a class. calls.ts embeds it, after the declarations of the two constants below.
import { providesNodes, RESULT_MARK } from '../../../model/calls.ts';
import type { Callee } from '../../../model/problem.ts';
import { createLocator, findOwnLine, type Locator } from '../source-lines.ts';
import { decodeInput } from './decode.ts';
import { TOP_LEVEL, type TopLevel } from './names.ts';
import { provideNodeClasses } from './nodes.ts';
import { type Host, isOutOfMemory, NEVER, runCalls } from './run.ts';

declare const setup: { readonly callee: Callee; readonly script: string; readonly folder: string };
/** Node's `require` and `import`, under names that the bundler leaves alone. */
declare const loader: { require: NodeJS.Require; import(path: string): Promise<object> };

const { readFileSync, writeSync } = loader.require('node:fs') as typeof import('node:fs');
const { parse } = JSON;
const NativePromise = Promise;
const toBytes = Buffer.from.bind(Buffer);
const exit = process.exit.bind(process);
const keepAlive = setImmediate;
/** Matches the result of a call that needs something below the statement at which loading failed. */
const NEEDS_MORE_CODE = /^(error |throws \{"names":\["ReferenceError")/;
const globals = globalThis as { [TOP_LEVEL]?: TopLevel; module?: { exports: object } };

let locator: Locator | undefined;
let onIdle: (() => void) | undefined;
let isLoading = true;
/** What ended the entry's top-level code early. It counts only if the calls cannot do without the rest. */
let loadFailure: { readonly thrown: unknown } | undefined;

const host: Host = {
  write(line) {
    if (loadFailure && NEEDS_MORE_CODE.test(line)) throw loadFailure.thrown;
    const bytes = toBytes(`${RESULT_MARK}${line}\n`);
    for (let written = 0; written < bytes.length; ) {
      try {
        written += writeSync(1, bytes, written);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      }
    }
  },
  locate(stack) {
    const { SourceMap } = loader.require('node:module') as typeof import('node:module');
    locator ??= createLocator(parse(readFileSync(`${setup.folder}/${setup.script}.map`, 'utf8')), SourceMap);
    return findOwnLine(stack, locator);
  },
  settle: (promise) =>
    new NativePromise((resolve, reject) => {
      onIdle = () => resolve(NEVER);
      (promise as Promise<unknown>).then(resolve, reject);
    }),
};

async function callAndExit(exported: unknown): Promise<void> {
  isLoading = false;
  process.off('uncaughtException', noteLoadFailure);
  await runCalls(setup.callee, input, { exported, topLevel: globals[TOP_LEVEL] ?? {} }, host);
  process.removeAllListeners('exit');
  exit(0);
}

/** An error that is thrown outside a promise ends the program as it would without the harness. */
function crash(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}

function noteLoadFailure(thrown: unknown): void {
  if (isOutOfMemory(thrown)) throw thrown;
  loadFailure ??= { thrown };
}

function loadScript(): Promise<void> {
  const path = loader.require.resolve(`./${setup.script}`);
  // Node forgets a module that throws, so the module is taken when its first statement leaves the top-level names.
  let entry: NodeJS.Module | undefined;
  let topLevel: TopLevel | undefined;
  const set = (value: TopLevel): void => {
    topLevel = value;
    entry = loader.require.cache[path];
  };
  Object.defineProperty(globals, TOP_LEVEL, { get: () => topLevel, set });
  try {
    return callAndExit(loader.require(path));
  } catch (thrown) {
    noteLoadFailure(thrown);
    return callAndExit(entry?.exports);
  }
}

async function loadModule(): Promise<void> {
  process.on('uncaughtException', noteLoadFailure);
  // If the entry waits for ever, as for a line of input, the functions that it has declared can still be called.
  const namespace = await host.settle(loader.import(`./${setup.script}`)).catch(noteLoadFailure);
  const hasExports = namespace && namespace !== NEVER && Object.keys(namespace as object).length > 0;
  await callAndExit(hasExports ? namespace : globals.module?.exports);
}

const input = decodeInput(readFileSync(0, 'utf8'));
if (providesNodes(setup.callee)) provideNodeClasses();
process.exit = (code) => {
  if (isLoading) throw new Error('process.exit() ended the top-level code before all that the call needs was defined');
  return exit(code);
};
// A trial call of an async function may be rejected while the case's own call still waits.
process.on('unhandledRejection', () => {});
process.on('beforeExit', () => {
  // Node emits this event again only if its loop has had more work.
  if (onIdle) keepAlive(onIdle);
  onIdle = undefined;
});
(setup.script.endsWith('.mjs') ? loadModule() : loadScript()).catch(crash);
