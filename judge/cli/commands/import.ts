import { importTask } from '../../authoring/import/companion.ts';
import { receiveBatch } from '../../authoring/import/companion-server.ts';
import { type Imported, idOf } from '../../authoring/import/draft.ts';
import { importKattis } from '../../authoring/import/kattis/kattis.ts';
import { importTests } from '../../authoring/import/tests.ts';
import { InputError } from '../../model/diagnostic.ts';
import { plainText, proseLines } from '../../reporters/shared/plain-text.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { RunnerFlags } from '../flags.ts';
import { type ImportFlags, withLimits } from '../import-flags.ts';
import { interruption } from '../interruption.ts';
import { workspaceOrBare } from '../locate.ts';
import { say, warn } from '../output.ts';

interface TestsFlags extends ImportFlags {
  readonly group?: string;
  readonly sample?: boolean;
  readonly raw?: boolean;
}

interface KattisFlags extends ImportFlags, RunnerFlags {
  readonly passFail?: boolean;
  readonly allowUnconfined?: boolean;
}

export function tests(flags: TestsFlags, folder: string): Promise<ExitCode> {
  return importing((signal) => importTests(workspaceOrBare(flags), folder, { ...withLimits(flags), signal }));
}

export function kattis(flags: KattisFlags, path: string): Promise<ExitCode> {
  const onMeasuring = (): void => say('The package has no time limit. Timing its accepted submissions...');
  const options = { ...withLimits(flags), untrusted: !flags.allowUnconfined, onMeasuring };
  return importing((signal) => importKattis(workspaceOrBare(flags), path, { ...options, signal }));
}

export async function companion(flags: ImportFlags & { readonly port: number }): Promise<ExitCode> {
  const [workspace, options, signal] = [workspaceOrBare(flags), withLimits(flags), interruption()];
  // A bad id is refused before the user is asked for anything.
  idOf(flags.id);
  const tasks = await receiveBatch({
    ...{ port: flags.port, signal },
    onListening: (port) => say(`Listening on 127.0.0.1:${port}. Click Competitive Companion on a problem's page.`),
    onRefusal: (reason) => warn(`Refused a request: ${reason}.`),
  });
  const ids: string[] = [];
  for (const task of tasks) {
    try {
      ids.push(show(importTask(workspace, task, options, ids)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      process.stderr.write(`${proseLines(error.message).join('\n')}\n`);
    }
  }
  if (signal.aborted) return EXIT.interrupted;
  return ids.length === tasks.length ? EXIT.ok : EXIT.badInput;
}

async function importing(work: (signal: AbortSignal) => Promise<Imported>): Promise<ExitCode> {
  const signal = interruption();
  try {
    show(await work(signal));
    return EXIT.ok;
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    throw error;
  }
}

function show({ id, summary, notes }: Imported): string {
  for (const note of notes) warn(plainText(note));
  say(plainText(summary));
  return id;
}
