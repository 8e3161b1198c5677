import { bytesOf, contentOf } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import type { Execution, InteractorExecution } from '../../model/execution.ts';
import { KB } from '../../model/units.ts';
import type { RunJob } from '../executor.ts';
import { runKeyOf } from '../keys.ts';
import { everyValue } from './builds.ts';
import { givesSameVerdict, isWorthKeeping } from './reuse.ts';
import type { BlobRef, CacheStore } from './store.ts';

type ByName<Value> = Readonly<Record<string, Value>>;

interface StoredExecution {
  readonly key: string;
  readonly facts: Omit<Execution, 'stdout' | 'cached' | 'files' | 'interactor'>;
  readonly stdout: BlobRef;
  readonly files?: ByName<BlobRef>;
  readonly interactor?: Omit<InteractorExecution, 'files'>;
  readonly interactorFiles?: ByName<BlobRef>;
}

const STOPPED_OUTPUT_BYTES = 2 * KB;

/** The stored executions of one program, under one toolchain on one machine. */
export class Executions {
  #entries: ReadonlyMap<string, StoredExecution> | undefined;

  constructor(
    private readonly store: CacheStore,
    /** The key of the program together with its toolchain. */
    readonly journal: string,
  ) {}

  /** `interactor` is the key of the job's interactor program. */
  find(job: RunJob, interactor?: string): Execution | undefined {
    this.#entries ??= new Map(this.store.records<StoredExecution>(this.journal).map((entry) => [entry.key, entry]));
    const entry = this.#entries.get(runKeyOf(job, interactor));
    if (!entry || !givesSameVerdict(entry.facts, job.limits)) return undefined;
    const fetched: (Content | undefined)[] = [];
    const fetch = (kept: BlobRef): Content | undefined => {
      fetched.push(this.store.fetch(kept));
      return fetched.at(-1);
    };
    const stdout = fetch(entry.stdout);
    const files = entry.files && everyValue(entry.files, fetch);
    const interactorFiles = entry.interactorFiles && everyValue(entry.interactorFiles, fetch);
    if (!stdout || fetched.includes(undefined)) {
      for (const content of fetched) content?.discard();
      return undefined;
    }
    const reply = entry.interactor && { interactor: { ...entry.interactor, files: interactorFiles } };
    return { ...entry.facts, stdout, ...(files && { files }), ...reply, cached: true };
  }

  add(job: RunJob, { stdout, cached: _, files, interactor: reply, ...facts }: Execution, interactor?: string): void {
    if (!isWorthKeeping(facts) || (reply && !(isWorthKeeping(reply) && reply.stoppedFor === null))) return;
    const keep = (content: Content): BlobRef | undefined => this.store.keep(content);
    // A report shows only the start of what a program printed before it was stopped.
    const shownBytes = (facts.reads?.at(-1)?.[0] ?? 0) + STOPPED_OUTPUT_BYTES;
    const kept = keep(facts.stoppedFor === null ? stdout : contentOf(bytesOf(stdout, 0, shownBytes)));
    const keptFiles = files && everyValue(files, keep);
    const interactorFiles = reply?.files && everyValue(reply.files, keep);
    if (!kept || (files && !keptFiles) || (reply?.files && !interactorFiles)) return;
    const replied = reply && { interactor: { ...reply, files: undefined }, interactorFiles };
    const entry: StoredExecution = {
      key: runKeyOf(job, interactor),
      facts,
      stdout: kept,
      files: keptFiles,
      ...replied,
    };
    this.store.append(this.journal, entry);
  }
}
