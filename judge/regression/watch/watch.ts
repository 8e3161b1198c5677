import { keyOf } from '../../files/hash.ts';
import { type GradeOptions, headingsOf } from '../../grading/grade.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { compareResults } from '../../model/report/result.ts';
import { statOf, withPathMapping } from '../../workspace/paths.ts';
import type { Work } from '../../workspace/selection.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Fingerprints, fingerprintsOf, Memory } from './memory.ts';
import { watchSaves } from './saves.ts';

export interface Selection {
  readonly workspace: Workspace;
  readonly work: Work;
}

export interface WatchOptions {
  /** Absolute. */
  readonly paths: readonly string[];
  readonly signal: AbortSignal;
  /** Reads the files as they are now. */
  select(): Selection;
  judge(selection: Selection, round: Required<Pick<GradeOptions, 'signal' | 'onEvent' | 'urgent'>>): Promise<Report>;
  /** `judged` are those of the report's results that this round made. */
  onReport(report: Report, judged: readonly Result[]): Promise<void> | void;
  /** The watch goes on: the next save may mend it. */
  onFault(message: string): void;
}

/** Judges now, and again after each save that changes what a result depends on, until the signal is aborted. */
export async function watchAndJudge(watching: WatchOptions): Promise<void> {
  const { paths, signal, onFault } = watching;
  const saves = await watchSaves(paths, signal, onFault);
  const memory = new Memory();
  let flight = { state: '', controller: new AbortController(), landed: Promise.resolve() };
  const cancel = (): Promise<void> => {
    flight.controller.abort();
    return flight.landed;
  };

  for (; !signal.aborted; await saves.next()) {
    const named = new Set<string>();
    const note = (path: string): string => {
      named.add(path);
      return path;
    };
    const seen = withPathMapping(note, () => look(watching));
    // A half-typed path, such as `/`, may name a folder that is far too large to watch.
    saves.add([...named].filter((path) => 'selection' in seen || !statOf(path)?.isDirectory()));
    if (seen.state === flight.state) continue;
    await cancel();
    const controller = new AbortController();
    flight = { state: seen.state, controller, landed: Promise.resolve() };
    if (!('selection' in seen)) {
      onFault(seen.state);
      continue;
    }
    flight.landed = judgeRound(watching, seen, memory, controller.signal).catch((error) => onFault(messageOf(error)));
  }
  await Promise.all([cancel(), saves.close()]);
}

interface Sight {
  readonly state: string;
  readonly selection: Selection;
  readonly fingerprints: Fingerprints;
}

/** Where the files have faults, their text is the state. */
function look({ select }: WatchOptions): Sight | { readonly state: string } {
  try {
    const selection = select();
    const fingerprints = fingerprintsOf(selection.work, selection.workspace.settings);
    return { state: keyOf([[...fingerprints], selection.work.warnings]), selection, fingerprints };
  } catch (error) {
    return { state: messageOf(error) };
  }
}

async function judgeRound(watching: WatchOptions, sight: Sight, memory: Memory, signal: AbortSignal): Promise<void> {
  const { workspace, work } = sight.selection;
  const { kept, stale } = memory.split(work.solutions, sight.fingerprints);
  const round = await watching.judge(
    { workspace, work: { ...work, solutions: stale } },
    {
      signal,
      urgent: (solution) => memory.failedCases(solution),
      onEvent: (event) => event.type === 'finished' && memory.remember(event.result, sight.fingerprints),
    },
  );
  if (signal.aborted) return;
  const results = [...kept, ...round.results].sort(compareResults);
  const problems = headingsOf(work.problems);
  const machine = { ...round.machine, toolchains: memory.withToolchains(round.machine.toolchains) };
  const complete = results.every(({ finished }) => finished);
  await watching.onReport({ ...round, machine, complete, problems, results }, round.results);
}
