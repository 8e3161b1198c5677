import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { languageKeyOf, type Setup } from '../executor/keys.ts';
import { judgeRevision, judgeVersion } from '../files/package.ts';
import { describeExposure } from '../model/isolation.ts';
import type { Connection } from './connection.ts';
import { callRoll, type Member, queueOf, strikeOff } from './worker-registry.ts';

/** A worker, as one client knows it. */
export interface RemoteWorker extends Member {
  readonly queue: Queue;
  /** Our jobs that it has yet to answer. */
  load: number;
}

/** How long a worker that is starting, or starting again, is waited for. */
const GRACE_MS = 2000;
const RETRY_MS = 100;

/** The workers that one client may use. */
export class WorkerPool {
  readonly hands = new Map<string, RemoteWorker>();
  readonly #used = new Set<Member>();
  readonly #languages = new Set<string>();
  readonly #refusals = new Set<string>();
  #patientUntil = performance.now() + GRACE_MS;

  constructor(
    private readonly connection: Connection,
    private readonly setup: Setup,
    private readonly confinedOnly: boolean,
  ) {}

  /** Those that took a job, or until one has, all. */
  get members(): Member[] {
    return [...(this.#used.size > 0 ? this.#used : this.hands.values())];
  }

  get warnings(): string[] {
    const { members } = this;
    const unlike = (what: string, describe: (member: Member) => string | undefined): string[] => {
      const described = members.filter(describe);
      if (new Set(described.map(describe)).size < 2) return [];
      const list = new Set(described.map((member) => `${member.name} has ${describe(member)}`));
      return [`The workers have different ${what}, so times and verdicts may differ: ${[...list].sort().join('; ')}.`];
    };
    const otherFiles = (id: string): string[] =>
      members
        .filter(({ languages }) => languages[id] && languages[id].filesKey !== this.setup.filesKeyOf(id))
        .map(
          ({ name }) =>
            `The files that languages.${id} names in judge.yaml are not the same on the worker ${name} as here, so verdicts may differ.`,
        );
    const otherBuilds = members.filter(({ revision }) => revision !== judgeRevision());
    return [
      ...new Set([
        ...this.#refusals,
        ...members.flatMap(({ name, warnings }) => warnings.map((text) => `${name}: ${text}`)),
        ...otherBuilds.map(({ name }) => `The worker ${name} runs another build of this version of the judge.`),
        ...unlike('machines', ({ machine }) => `${machine.cpu}, ${machine.platform}, ${machine.runner}`),
        ...[...this.#languages].flatMap((id) => unlike(`${id} toolchains`, ({ languages }) => languages[id]?.version)),
        ...[...this.#languages].flatMap(otherFiles),
      ]),
    ];
  }

  async refresh(): Promise<void> {
    const alive = await callRoll(this.connection);
    for (const [id, { queue }] of this.hands) {
      if (alive.some((member) => member.id === id)) continue;
      this.hands.delete(id);
      this.#patientUntil = performance.now() + GRACE_MS;
      await queue.close();
      // We may have added a job after it had cleared its queue.
      await strikeOff(this.connection, id);
    }
    for (const member of alive.filter(({ id }) => !this.hands.has(id))) {
      const objection = this.#objectionTo(member);
      if (objection) this.#refusals.add(`The worker ${member.name} is not used: ${objection}`);
      else this.hands.set(member.id, { ...member, queue: queueOf(this.connection, member.id), load: 0 });
    }
  }

  /** The workers that can take these languages: never none. */
  async fitFor(languages: readonly string[], signal?: AbortSignal): Promise<RemoteWorker[]> {
    for (;;) {
      this.connection.lost.throwIfAborted();
      const hands = [...this.hands.values()];
      const fit = hands.filter((hand) => !this.#lackOf(hand, languages));
      if (fit.length > 0) return fit;
      if (performance.now() < this.#patientUntil) await sleep(RETRY_MS, undefined, { signal });
      else if (hands.length > 0) throw new Error(hands.map((hand) => this.#lackOf(hand, languages)).join(' '));
      else {
        const absence = `No worker is ready at ${this.connection.name}. Start one with \`judge worker --queue URL\`.`;
        throw new Error([absence, ...this.#refusals].join(' '));
      }
    }
  }

  noteUse(hand: RemoteWorker, languages: readonly string[]): void {
    this.#used.add(hand);
    for (const language of languages) this.#languages.add(language);
  }

  #objectionTo({ version, machine }: Member): string | undefined {
    if (version !== judgeVersion()) return `it runs judge ${version}, and this is ${judgeVersion()}.`;
    const exposure = this.confinedOnly && describeExposure(machine.isolation);
    return exposure ? 'it does not confine programs, and this command requires that.' : undefined;
  }

  #lackOf({ name, languages }: Member, wanted: readonly string[]): string | undefined {
    const lacking = wanted.find((id) => languages[id]?.settingsKey !== languageKeyOf(this.setup.settings, id));
    if (lacking === undefined) return undefined;
    const mend = `Give it the same languages.${lacking} in its judge.yaml as here`;
    return languages[lacking]
      ? `The worker ${name} has other settings for ${lacking}. ${mend}.`
      : `The worker ${name} has no toolchain for ${lacking}. ${mend}, and run \`judge doctor\` there.`;
  }
}
