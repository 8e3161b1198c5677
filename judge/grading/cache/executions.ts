import { contentOf } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import type { Execution, PartnerExecution } from '../../model/execution.ts';
import type { RunJob } from '../executor.ts';
import { runKeyOf } from '../keys.ts';
import { everyValue } from './builds.ts';
import { decides, isWorthKeeping } from './reuse.ts';
import type { Kept, Store } from './store.ts';

type Table<Value> = Readonly<Record<string, Value>>;

interface Entry {
  readonly key: string;
  readonly facts: Omit<Execution, 'stdout' | 'cached' | 'files' | 'partner'>;
  readonly stdout: Kept;
  readonly files?: Table<Kept>;
  readonly partner?: Omit<PartnerExecution, 'files'>;
  readonly partnerFiles?: Table<Kept>;
}

const NOTHING = contentOf('');

/** The stored executions of one program, under one toolchain on one machine. */
export class Executions {
  #entries: ReadonlyMap<string, Entry> | undefined;

  constructor(
    private readonly store: Store,
    /** It names the program with its toolchain. */
    readonly journal: string,
  ) {}

  /** `partner` is the journal of the job's partner. */
  find(job: RunJob, partner?: string): Execution | undefined {
    this.#entries ??= new Map(this.store.records<Entry>(this.journal).map((entry) => [entry.key, entry]));
    const entry = this.#entries.get(runKeyOf(job, partner));
    if (!entry || !decides(entry.facts, job.limits)) return undefined;
    const fetched: (Content | undefined)[] = [];
    const fetch = (kept: Kept): Content | undefined => {
      fetched.push(this.store.fetch(kept));
      return fetched.at(-1);
    };
    const stdout = fetch(entry.stdout);
    const [files, partnerFiles] = [entry.files, entry.partnerFiles].map((table) => table && everyValue(table, fetch));
    if (!stdout || fetched.includes(undefined)) {
      for (const content of fetched) content?.discard();
      return undefined;
    }
    const reply = entry.partner && { partner: { ...entry.partner, files: partnerFiles } };
    return { ...entry.facts, stdout, ...(files && { files }), ...reply, cached: true };
  }

  add(job: RunJob, { stdout, cached: _, files, partner: reply, ...facts }: Execution, partner?: string): void {
    if (!isWorthKeeping(facts) || (reply && !(isWorthKeeping(reply) && reply.stoppedFor === null))) return;
    const keep = (content: Content): Kept | undefined => this.store.keep(content);
    // No checker will ever see what a program printed before it was stopped.
    const kept = keep(facts.stoppedFor === null ? stdout : NOTHING);
    const [own, partnerFiles] = [files, reply?.files].map((table) => table && everyValue(table, keep));
    if (!kept || (files && !own) || (reply?.files && !partnerFiles)) return;
    const replied = reply && { partner: { ...reply, files: undefined }, partnerFiles };
    const entry: Entry = { key: runKeyOf(job, partner), facts, stdout: kept, files: own, ...replied };
    this.store.append(this.journal, entry);
  }
}
