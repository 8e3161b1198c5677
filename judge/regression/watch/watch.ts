import { keyOf } from '../../files/hash.ts';
import { statOf } from '../../files/paths.ts';
import type { GradeOptions } from '../../grading/grade.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { compareResults } from '../../model/report/result.ts';
import { withPathMapping } from '../../workspace/paths.ts';
import { type Fingerprints, LatestResults } from './latest-results.ts';
import { type Selector, type WatchedWork, WorkReader } from './reader.ts';
import { watchSaves } from './saves.ts';

export interface WatchOptions {
  /** The absolute paths to watch. */
  readonly paths: readonly string[];
  readonly signal: AbortSignal;
  /** An `again` event on this target has every solution judged again. */
  readonly requests: EventTarget;
  /** Announces a round, with the absolute paths of the files whose saves caused it. */
  onRound(saved: readonly string[]): void;
  /** Says whether the judge itself writes this file, so that its saves start nothing. */
  isOutput(path: string): boolean;
  readonly select: Selector;
  judge(selection: WatchedWork, round: Required<Pick<GradeOptions, 'signal' | 'onEvent' | 'urgent'>>): Promise<Report>;
  /** `judged` lists the results that are new in this round. */
  onReport(report: Report, judged: readonly Result[]): Promise<void> | void;
  /** Reports an error. Watching continues, because the next save may fix it. */
  onFault(message: string): void;
}

/** Judges now, and again after each save that changes what a result depends on, until the signal is aborted. */
export async function watchAndJudge(options: WatchOptions): Promise<void> {
  const { paths, signal, onFault } = options;
  const saves = await watchSaves(paths, signal, onFault, options.isOutput);
  const reader = new WorkReader(options.select);
  const reportError = (error: unknown): void => onFault(messageOf(error));
  const latest = new LatestResults();
  let round = { state: '', controller: new AbortController(), finished: Promise.resolve() };
  const cancel = (): Promise<void> => {
    round.controller.abort();
    return round.finished;
  };

  let isRequested = false;
  options.requests.addEventListener('again', () => {
    isRequested = true;
    saves.wake();
  });

  for (let saved: string[] = []; !signal.aborted; saved = await saves.next()) {
    const named = new Set<string>();
    const note = (path: string): string => {
      named.add(path);
      return path;
    };
    if (isRequested || saves.mayMissSome()) reader.forget();
    const snapshot = withPathMapping(note, () => takeSnapshot(reader, saved));
    // A half-typed path, such as `/`, may name a folder that is far too large to watch.
    saves.add([...named].filter((path) => 'selection' in snapshot || !statOf(path)?.isDirectory()));
    if (snapshot.state === round.state && !isRequested) continue;
    await cancel();
    if (isRequested) latest.expire();
    options.onRound(isRequested ? [] : saved);
    isRequested = false;
    round = { state: snapshot.state, controller: new AbortController(), finished: Promise.resolve() };
    if ('selection' in snapshot)
      round.finished = judgeRound(options, snapshot, latest, round.controller.signal).catch(reportError);
    else onFault(snapshot.state);
  }
  await Promise.all([cancel(), saves.close()]);
}

interface WorkspaceSnapshot {
  readonly state: string;
  readonly selection: WatchedWork;
  readonly fingerprints: Fingerprints;
}

/** Reads the workspace. If its files have errors, `state` is the error message. */
function takeSnapshot(reader: WorkReader, saved: readonly string[]): WorkspaceSnapshot | { readonly state: string } {
  try {
    const { selection, fingerprints } = reader.read(saved);
    return { state: keyOf([[...fingerprints], selection.work.warnings]), selection, fingerprints };
  } catch (error) {
    return { state: messageOf(error) };
  }
}

async function judgeRound(
  options: WatchOptions,
  snapshot: WorkspaceSnapshot,
  latest: LatestResults,
  signal: AbortSignal,
): Promise<void> {
  const { workspace, work } = snapshot.selection;
  const { kept, stale } = latest.split(work.solutions, snapshot.fingerprints);
  const round = await options.judge(
    { workspace, work: { ...work, solutions: stale } },
    {
      signal,
      urgent: (solution) => latest.failedCases(solution),
      onEvent: (event) => event.type === 'finished' && latest.remember(event.result, snapshot.fingerprints),
    },
  );
  if (signal.aborted) return;
  const results = [...kept, ...round.results].sort(compareResults);
  const problems = await latest.headingsOf(work.problems);
  const machine = { ...round.machine, toolchains: latest.withToolchains(round.machine.toolchains) };
  const complete = results.every(({ finished }) => finished);
  await options.onReport({ ...round, machine, complete, problems, results }, round.results);
}
