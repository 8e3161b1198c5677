// The worker's script. It runs one solution on one sample, and reports how the run ended.

import { decodeInput } from '../../../../languages/node/harness/decode.ts';
import { TOP_LEVEL } from '../../../../languages/node/harness/names.ts';
import { provideNodeClasses } from '../../../../languages/node/harness/nodes.ts';
import { type Host, NEVER, runCalls } from '../../../../languages/node/harness/run.ts';
import { QUEUE_NAMES } from '../../../../languages/node/harness/site-names.ts';
import { providesNodes } from '../../../../model/calls.ts';
import type { Job } from '../../data.ts';
import { toBytes } from '../node/buffer.ts';
import { runTicks, runUntilIdle } from '../node/loop.ts';
import { Output } from '../node/output.ts';
import { createRuntime, type Runtime } from '../node/process.ts';
import { inspectCaught, refuse, refuseIfExhausted, reportTo, withhold } from '../node/refuse.ts';
import { dialectOf } from './dialect.ts';
import { replaceGlobals } from './globals.ts';
import { type Entry, loadEntry } from './modules.ts';
import { findOwnLine } from './translate.ts';

/** Node's exit code for a top-level `await` that never ends. */
const UNSETTLED_AWAIT = 13;
const LONGEST_EXCEPTION = 300;

reportTo(postMessage.bind(globalThis));
addEventListener('message', ({ data }: MessageEvent<Job>) => start(data), { once: true });

function start(job: Job): void {
  const dialect = dialectOf(job.source);
  const node = job.nodes[dialect] ?? refuse('runtime');
  const output = new Output(job.outputBytes, !job.callee);
  const locate: Host['locate'] = (stack) => {
    const line = findOwnLine(stack);
    return line === undefined ? undefined : { file: job.source.name ?? 'solution', line };
  };
  const crash = (thrown: unknown): void => {
    try {
      inspectCaught(thrown);
      const place = thrown instanceof Error ? locate(thrown.stack ?? '') : undefined;
      output.exit(1, `${String(thrown).slice(0, LONGEST_EXCEPTION)}${place ? ` at ${place.file}:${place.line}` : ''}`);
    } catch {
      // Ending a run always throws, and there is nothing left to stop here.
    }
  };
  const listen = addEventListener.bind(globalThis);
  const runtime = createRuntime(job, output);
  // A failure up to here is ours, and reaches the page as an error of the worker.
  replaceGlobals(node, runtime.globals);
  listen('error', (event) => {
    event.preventDefault();
    crash(event.error);
  });
  listen('unhandledrejection', (event) => {
    event.preventDefault();
    crash(event.reason);
  });
  run(job, runtime, () => loadEntry(job, runtime.modules, dialect, node), output, locate, crash).catch(crash);
}

async function run(
  job: Job,
  { process }: Runtime,
  load: () => Entry,
  output: Output,
  locate: Host['locate'],
  crash: (thrown: unknown) => void,
): Promise<void> {
  const { callee } = job;
  const input = callee && decodeInput(toBytes(job.input).toString());
  let onIdle: (() => void) | undefined;
  const host: Host = {
    locate,
    write(line) {
      if (/^(throws|error|invalid) /.test(line)) refuseIfExhausted(line);
      output.write('results', `${line}\n`);
    },
    settle: (promise) =>
      new Promise((resolve, reject) => {
        onIdle = () => resolve(NEVER);
        (promise as Promise<unknown>).then(resolve, reject);
      }),
  };

  if (providesNodes(callee)) provideNodeClasses();
  if (callee?.siteNames) for (const name of [...QUEUE_NAMES, '_']) withhold(globalThis, name, name);
  const { module, finished } = load();
  runTicks();
  const follow = async (): Promise<void> => {
    const isStuck = finished && (await host.settle(finished)) === NEVER;
    if (callee) {
      await runCalls(callee, input, { exported: module.exports, topLevel: Reflect.get(globalThis, TOP_LEVEL) }, host);
      output.exit(0);
    }
    if (isStuck) process.exitCode ??= UNSETTLED_AWAIT;
  };
  follow().catch(crash);

  for (;;) {
    await runUntilIdle();
    const wake = onIdle;
    onIdle = undefined;
    if (!wake) process.exit();
    wake?.();
  }
}
