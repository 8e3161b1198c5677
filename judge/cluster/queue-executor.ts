import type { BuildJob, Executor, Invocation } from '../executor/executor.ts';
import type { SessionOptions } from '../executor/session.ts';
import { keyOf } from '../files/hash.ts';
import { createTemporaryFolder } from '../files/temporary.ts';
import { QUEUE } from '../messages/cluster.ts';
import { MessageError } from '../messages/error.ts';
import type { Message } from '../messages/message.ts';
import { InputError, messageOf } from '../model/diagnostic.ts';
import type { Execution } from '../model/execution.ts';
import type { Program } from '../model/problem.ts';
import { mergeMachines } from '../model/report/merge.ts';
import type { Machine } from '../model/report/report.ts';
import { sum } from '../model/score.ts';
import type { Settings } from '../model/settings.ts';
import { connect } from './connection.ts';
import { Dispatcher } from './dispatcher.ts';
import { WorkerPool } from './worker-pool.ts';

interface RemoteBuild {
  readonly build: BuildJob;
  readonly builders: Set<string>;
  readonly packages: readonly string[];
}

/** Opens an executor that uses the workers of a Redis server. Built files stay there, so its programs list no files. */
export async function openQueueExecutor(url: string, settings: Settings, options: SessionOptions): Promise<Executor> {
  const temporary = createTemporaryFolder();
  const connection = await connect(url);
  const pool = new WorkerPool(connection, settings, Boolean(options.untrusted || options.requireIsolation));
  const dispatcher = new Dispatcher(connection, pool, temporary.path);
  const close = (): Promise<void> => dispatcher.close().finally(temporary.remove);
  try {
    await pool.refresh();
    await dispatcher.open();
    await pool.workersFor({ languages: [] });
  } catch (error) {
    await close();
    throw new InputError(messageOf(error));
  }

  const first = pool.reportedWorkers;
  const machine = (): Machine => {
    const reportedWorkers = pool.reportedWorkers.length > 0 ? pool.reportedWorkers : first;
    const machines = reportedWorkers.map(({ machine, languages }) => {
      const versions = Object.entries(languages).map(([id, { version }]) => [id, version]);
      return { ...machine, toolchains: Object.fromEntries(versions) };
    });
    return mergeMachines(machines);
  };
  const remoteBuilds = new WeakMap<Program, RemoteBuild>();
  const remoteBuildOf = (program: Program): RemoteBuild => {
    const remoteBuild = remoteBuilds.get(program);
    if (!remoteBuild) throw new Error(`${program.entry} was not built through the queue.`);
    return remoteBuild;
  };
  const serialize = ({ program, ...rest }: Invocation): object => {
    return { build: remoteBuildOf(program).build, ...rest };
  };
  return {
    get slots() {
      const present = sum([...pool.workers.values()].map(({ slots }) => slots));
      return Math.max(1, Math.min(present, options.jobs ?? present));
    },
    get machine() {
      return machine();
    },
    get warnings() {
      return pool.warnings;
    },
    async toolchain(language) {
      const version = machine().toolchains[language];
      if (version === undefined) throw new MessageError(QUEUE.noToolchain({ language }));
      const toolchains = pool.reportedWorkers.flatMap(({ languages }) => languages[language] ?? []);
      // A worker's language files may differ from ours. Their keys are included, so updating them reruns a failure.
      const own = pool.keysOf(language).filesKey;
      const otherFiles = toolchains.map(({ filesKey }) => filesKey).filter((key) => key !== own);
      const installation = [...new Set([...toolchains.map((one) => one.installation), ...otherFiles])].sort().join();
      return { version, key: keyOf(toolchains.map(({ key }) => key)), installation };
    },
    async build(build, signal) {
      const { language, entry, libraries, suite } = build.source;
      const builders = new Set<string>();
      const packages = await pool.packagesFor(build.source);
      const request = { task: { build }, languages: [language], packages, hasSuite: Boolean(suite), builders };
      const { compileError, warnings } = (
        await dispatcher.send<{ compileError?: Message } & Pick<Program, 'warnings'>>(request, signal)
      ).outcome;
      if (compileError !== undefined) return { compileError };
      const program = { hash: keyOf(build), language, entry, main: entry, libraries, files: {}, warnings };
      remoteBuilds.set(program, { build, builders, packages });
      return { program };
    },
    async execute(job, signal) {
      const { input, interactor, typed, alone, fresh: _fresh, keepsStderr, follow: _follow, ...invocation } = job;
      if (keepsStderr) throw new Error('A worker cannot return the whole of stderr.');
      const { program } = invocation;
      const task = { run: serialize(invocation), input, interactor: interactor && serialize(interactor), typed, alone };
      const programs = [program, ...(interactor ? [interactor.program] : [])];
      const languages = programs.map(({ language }) => language);
      const packages = programs.flatMap((one) => remoteBuildOf(one).packages);
      const { build, builders } = remoteBuildOf(program);
      const request = { task, languages, packages, hasSuite: Boolean(build.source.suite), builders };
      const { outcome, worker } = await dispatcher.send<Execution>(request, signal);
      return { ...outcome, machine: worker };
    },
    release: (program) => void remoteBuilds.delete(program),
    close,
  };
}
