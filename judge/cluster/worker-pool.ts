import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { judgeRevision, judgeVersion } from '../files/package.ts';
import { listImports, listPackages } from '../languages/python/packages.ts';
import { QUEUE } from '../messages/cluster.ts';
import { MessageError } from '../messages/error.ts';
import type { Message } from '../messages/message.ts';
import { joinParts } from '../messages/message.ts';
import { distinctMessages } from '../messages/words.ts';
import { describeExposure } from '../model/isolation.ts';
import type { Source } from '../model/problem.ts';
import { compareText } from '../model/report/result.ts';
import type { Settings } from '../model/settings.ts';
import type { Connection } from './connection.ts';
import { createLanguageKeys, type LanguageKeys } from './language-keys.ts';
import { listLiveWorkers, queueOf, unregisterWorker, type WorkerInfo } from './worker-registry.ts';

/** A worker, as one client knows it. */
export interface RemoteWorker extends WorkerInfo {
  readonly queue: Queue;
  /** The number of this client's tasks that the worker has not answered yet. */
  load: number;
}

/** What a worker must have for a task. */
export interface Needs {
  readonly languages: readonly string[];
  readonly packages?: readonly string[];
  readonly hasSuite?: boolean;
}

/** How long the client waits for a worker that is starting or restarting. */
const GRACE_MS = 2000;
const RETRY_MS = 100;

/** The workers that one client may use. */
export class WorkerPool {
  readonly workers = new Map<string, RemoteWorker>();
  readonly keysOf: (language: string) => LanguageKeys;
  readonly #used = new Set<WorkerInfo>();
  readonly #languages = new Set<string>();
  readonly #rejections = new Map<string, Message>();
  #ownPackages?: Promise<string[]>;
  #waitUntil = performance.now() + GRACE_MS;

  constructor(
    private readonly connection: Connection,
    private readonly settings: Settings,
    private readonly confinedOnly: boolean,
  ) {
    this.keysOf = createLanguageKeys(settings);
  }

  /** The workers that have done a task, or all workers if none has done one yet. */
  get reportedWorkers(): WorkerInfo[] {
    return [...(this.#used.size > 0 ? this.#used : this.workers.values())];
  }

  get warnings(): Message[] {
    const { reportedWorkers } = this;
    const unlike = (describe: (worker: WorkerInfo) => string | undefined): Message[] => {
      const described = reportedWorkers.filter(describe);
      if (new Set(described.map(describe)).size < 2) return [];
      const sorted = described.toSorted((a, b) => compareText(a.name, b.name));
      const list = sorted.map((worker) => QUEUE.workerHas({ name: worker.name, what: describe(worker) ?? '' }));
      return [joinParts(distinctMessages(list), '; ')];
    };
    const otherBuilds = reportedWorkers.filter(({ revision }) => revision !== judgeRevision());
    return distinctMessages([
      ...this.#rejections.values(),
      ...reportedWorkers.flatMap(({ name, warnings }) => warnings.map((text) => joinParts([name, text], ': '))),
      ...otherBuilds.map(({ name }) => QUEUE.otherBuild({ name })),
      ...unlike(({ machine }) => `${machine.cpu}, ${machine.platform}, ${machine.runner}`).map((list) =>
        QUEUE.unlikeMachines({ list }),
      ),
      ...[...this.#languages].flatMap((id) =>
        unlike(({ languages }) => languages[id]?.version).map((list) => QUEUE.unlikeToolchains({ id, list })),
      ),
    ]);
  }

  async refresh(): Promise<void> {
    const alive = await listLiveWorkers(this.connection);
    for (const [id, { queue }] of this.workers) {
      if (alive.some((worker) => worker.id === id)) continue;
      this.workers.delete(id);
      this.#waitUntil = performance.now() + GRACE_MS;
      await queue.close();
      // This client may have added a task after the worker cleared its queue.
      await unregisterWorker(this.connection, id);
    }
    for (const worker of alive.filter(({ id }) => !this.workers.has(id))) {
      const reason = this.#reasonToReject(worker);
      if (reason) this.#rejections.set(worker.name, QUEUE.rejected({ name: worker.name, reason }));
      else this.workers.set(worker.id, { ...worker, queue: queueOf(this.connection, worker.id), load: 0 });
    }
  }

  /** Lists the packages that a source imports, and that are installed here or on some worker. */
  async packagesFor(source: Source): Promise<string[]> {
    const imports = listImports(source);
    if (imports.length === 0) return [];
    this.#ownPackages ??= listPackages(this.settings);
    const installed = [await this.#ownPackages, ...[...this.workers.values()].map(({ packages = [] }) => packages)];
    return imports.filter((name) => installed.some((packages) => packages.includes(name)));
  }

  /** Returns the workers that meet these needs. If there is none, it waits briefly and then throws. */
  async workersFor(
    { languages, packages = [], hasSuite = false }: Needs,
    signal?: AbortSignal,
  ): Promise<RemoteWorker[]> {
    const describeLack = (worker: WorkerInfo): Message | undefined =>
      languages.map((id) => this.#describeMissingLanguage(worker, id, hasSuite)).find(Boolean) ??
      describeMissingPackages(worker, packages);
    for (;;) {
      this.connection.lost.throwIfAborted();
      const workers = [...this.workers.values()];
      const fit = workers.filter((worker) => !describeLack(worker));
      if (fit.length > 0) return fit;
      if (performance.now() < this.#waitUntil) await sleep(RETRY_MS, undefined, { signal });
      else if (workers.length > 0) throw new MessageError(joinParts(workers.map(describeLack), ' '));
      else {
        const absence = QUEUE.noWorker({ name: this.connection.name });
        throw new MessageError(joinParts([absence, ...this.#rejections.values()], ' '));
      }
    }
  }

  noteUse(worker: RemoteWorker, languages: readonly string[]): void {
    this.#used.add(worker);
    for (const language of languages) this.#languages.add(language);
  }

  #reasonToReject({ version, machine }: WorkerInfo): Message | undefined {
    if (version !== judgeVersion()) return QUEUE.otherVersion({ version, own: judgeVersion() });
    const exposure = this.confinedOnly && describeExposure(machine.isolation);
    return exposure ? QUEUE.unconfined() : undefined;
  }

  #describeMissingLanguage({ name, languages }: WorkerInfo, id: string, hasSuite: boolean): Message | undefined {
    const theirs = languages[id];
    if (!theirs) return QUEUE.lacksToolchain({ name, id });
    const ours = this.keysOf(id);
    const hasOtherJars = hasSuite && theirs.jarsKey !== ours.jarsKey;
    const onlyOneNamesJars = hasOtherJars && !(theirs.jarsKey && ours.jarsKey);
    if (theirs.settingsKey !== ours.settingsKey || onlyOneNamesJars) return QUEUE.otherSettings({ name, id });
    return theirs.filesKey !== ours.filesKey || hasOtherJars ? QUEUE.otherFiles({ id, name }) : undefined;
  }
}

function describeMissingPackages({ name, packages = [] }: WorkerInfo, wanted: readonly string[]): Message | undefined {
  const lacking = wanted.filter((one) => !packages.includes(one)).join(', ');
  if (lacking === '') return undefined;
  return QUEUE.lacksPackages({ name, packages: lacking });
}
