import { contentOf } from '../../files/content.ts';
import { keyOf } from '../../files/hash.ts';
import type { Execution } from '../../model/execution.ts';
import type { RunJob } from '../executor.ts';
import { decides, isWorthKeeping } from './reuse.ts';
import type { Kept, Store } from './store.ts';

interface Entry {
  readonly key: string;
  readonly facts: Omit<Execution, 'stdout' | 'cached'>;
  readonly stdout: Kept;
}

const NOTHING = contentOf('');

/** The stored executions of one program, under one toolchain on one machine. */
export class Executions {
  #entries: ReadonlyMap<string, Entry> | undefined;

  constructor(
    private readonly store: Store,
    private readonly journal: string,
  ) {}

  find(job: RunJob): Execution | undefined {
    this.#entries ??= new Map(this.store.records<Entry>(this.journal).map((entry) => [entry.key, entry]));
    const entry = this.#entries.get(keyOfRun(job));
    if (!entry || !decides(entry.facts, job.limits)) return undefined;
    const stdout = this.store.fetch(entry.stdout);
    return stdout && { ...entry.facts, stdout, cached: true };
  }

  add(job: RunJob, { stdout, cached: _, ...facts }: Execution): void {
    if (!isWorthKeeping(facts)) return;
    // No checker will ever see what a program printed before it was stopped.
    const kept = this.store.keep(facts.stoppedFor === null ? stdout : NOTHING);
    if (kept) this.store.append(this.journal, { key: keyOfRun(job), facts, stdout: kept } satisfies Entry);
  }
}

/** All of a job counts, but its program, which names the journal, and what decides only when it is stopped. */
function keyOfRun({ program: _, alone: __, fresh: ___, limits, ...rest }: RunJob): string {
  return keyOf([rest, limits.memoryBytes, limits.outputBytes]);
}
