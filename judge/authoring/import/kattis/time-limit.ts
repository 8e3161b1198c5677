import { type SessionOptions, withSession } from '../../../executor/session.ts';
import { createTemporaryFolder } from '../../../files/temporary.ts';
import { grade } from '../../../grading/grade.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { Result } from '../../../model/report/report.ts';
import { formatTime } from '../../../model/units.ts';
import { selectWork } from '../../../workspace/selection.ts';
import { listedAgain, type OpenedWorkspace, openWorkspace } from '../../../workspace/workspace.ts';
import { type Draft, installDraft } from '../draft.ts';
import type { Import } from './validators.ts';

/** The time limit for a submission while its time is measured. */
export const MEASURING_LIMIT_MS = 60_000;

export interface TimingOptions extends SessionOptions {
  readonly signal?: AbortSignal;
}

/** Finds a time limit by judging `draft`, which holds the submissions that may not time out, in a temporary workspace. */
export async function measureTimeLimit(
  workspace: OpenedWorkspace,
  { pack, metadata }: Import,
  draft: Draft,
  options: TimingOptions,
): Promise<number> {
  const results = await judgeDraft(workspace, draft, options);
  options.signal?.throwIfAborted();
  const nameOf = ({ solution }: Result): string => solution.split('/').slice(2).join('/');
  const isTimed = ({ verdict, expected, cases }: Result): boolean =>
    expected.some((one) => one === verdict) && cases.every((one) => one.verdict !== 'TLE');
  const failures = results
    .filter((result) => !isTimed(result))
    .map((result) => {
      const message = result.message ?? result.cases.find(({ verdict }) => verdict === result.verdict)?.message;
      return `${nameOf(result)} got ${result.verdict}, so it was not timed: ${message?.split('\n')[0]}`;
    });
  const [slowest] = results.filter(isTimed).sort((a, b) => b.cpuMs - a.cpuMs);
  if (!slowest || !results.some(({ verdict }) => verdict === 'AC')) throw cannotMeasure(failures);
  const { multiplier, stepMs } = metadata.timing;
  const limitMs = Math.max(1, Math.ceil((slowest.cpuMs * multiplier) / workspace.settings.timeScale / stepMs)) * stepMs;
  const basis = `${multiplier} × the ${formatTime(slowest.cpuMs)} of ${nameOf(slowest)}, rounded up`;
  pack.notes.push(...failures, `The time limit of ${formatTime(limitMs)} was measured here: ${basis}.`);
  return limitMs;
}

export function cannotMeasure(causes: readonly string[]): InputError {
  const message = 'The package has no time limit, and no accepted submission could be timed. Give one with --time.';
  return new InputError([...causes, message].map((text) => ({ message: text })));
}

async function judgeDraft(home: OpenedWorkspace, draft: Draft, options: TimingOptions): Promise<readonly Result[]> {
  const folder = createTemporaryFolder();
  try {
    const settings = { ...home.settings, libraries: [] };
    const empty = { ...openWorkspace(folder.path), settings };
    installDraft(empty, draft);
    const workspace = listedAgain(empty);
    const work = selectWork(workspace, languagesOf(settings), {});
    const sessionOptions = { ...options, cache: false, hidden: [home.root, ...(options.hidden ?? [])] };
    const report = await withSession(workspace, sessionOptions, (session) =>
      grade(work, { ...session, allCases: true, signal: options.signal }),
    );
    return report.results;
  } finally {
    folder.remove();
  }
}
