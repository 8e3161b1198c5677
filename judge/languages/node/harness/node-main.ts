// The main program for a function or a class. calls.ts embeds it, after the declarations of the two constants below.
import { RESULT_MARK } from '../../../model/calls.ts';
import type { Callee } from '../../../model/problem.ts';
import { createLocator, findOwnLine, type Locator } from '../source-lines.ts';
import { decodeInput } from './decode.ts';
import { TOP_LEVEL, type TopLevel } from './names.ts';
import { type Host, NEVER, runCalls } from './run.ts';

declare const setup: { readonly callee: Callee; readonly script: string; readonly folder: string };
/** Node's `require` and `import`, under names that the bundler leaves alone. */
declare const loader: { require: NodeJS.Require; import(path: string): Promise<object> };

const { readFileSync, writeSync } = loader.require('node:fs') as typeof import('node:fs');
const { parse } = JSON;
const NativePromise = Promise;
const toBytes = Buffer.from.bind(Buffer);
const exit = process.exit.bind(process);
const keepAlive = setImmediate;
const globals = globalThis as { [TOP_LEVEL]?: TopLevel; module?: { exports: object } };

let locator: Locator | undefined;
let onIdle: (() => void) | undefined;

const host: Host = {
  write(line) {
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

async function loadModule(): Promise<void> {
  // If the entry waits for ever, as for a line of input, the functions that it has declared can still be called.
  const namespace = await host.settle(loader.import(`./${setup.script}`));
  const hasExports = namespace !== NEVER && Object.keys(namespace as object).length > 0;
  await callAndExit(hasExports ? namespace : globals.module?.exports);
}

const input = decodeInput(readFileSync(0, 'utf8'));
process.on('beforeExit', () => {
  // Node emits this event again only if its loop has had more work.
  if (onIdle) keepAlive(onIdle);
  onIdle = undefined;
});
(setup.script.endsWith('.mjs') ? loadModule() : callAndExit(loader.require(`./${setup.script}`))).catch(crash);
