// The reference's run says what tests a file has.
import { posix } from 'node:path';
import type { Session } from '../../executor/session.ts';
import { causeOfError, MessageError } from '../../messages/error.ts';
import type { Message } from '../../messages/message.ts';
import { SUITE_FAULTS, TEST_FAILURES } from '../../messages/suites.ts';
import type { Problem, ProblemProgram, Source, Suite, SuiteFile } from '../../model/problem.ts';
import { completeSource } from '../full-source.ts';
import { limitsFor } from '../limits.ts';
import { generousLimits } from '../problem-programs/programs.ts';
import { withSuite } from './build.ts';
import { describeFailure, type EndedTest, judgeEnding, runProcess } from './process.ts';
import { processLimits } from './suite-run.ts';

export interface FoundTest {
  readonly name: string;
  readonly isSkipped?: boolean;
  /** Why the reference does not pass it. */
  readonly fault?: Message;
}

/** A stub of the solution often lies beside its tests. It is no helper, or it would replace every student's file. */
export function suiteFor(file: SuiteFile, solutionName: string, reference?: Source): Suite {
  const stemOf = (path: string): string => path.replace(/\.\w+$/, '');
  const folder = posix.dirname(reference?.entry ?? '.');
  const own = Object.keys(reference?.files ?? {}).map((path) => posix.relative(folder, path));
  const taken = new Set([solutionName, ...own].map(stemOf));
  const files = Object.entries(file.files).filter(([path]) => path === file.entry || !taken.has(stemOf(path)));
  return { ...file, files: Object.fromEntries(files), solutionName };
}

/** Gives the tests in the framework's order. It throws if the file does not load, or does not run to its end. */
export async function findTests(
  problem: Problem,
  reference: ProblemProgram,
  suite: Suite,
  { executor, settings, signal }: Session & { readonly signal: AbortSignal },
): Promise<FoundTest[]> {
  const place = { file: suite.path, reference: reference.path };
  const notLoaded = (cause: Message): Error => new MessageError(SUITE_FAULTS.notLoaded({ ...place, cause }));
  const source = withSuite(completeSource(reference.readSource(), problem, settings), suite);
  const build = await executor.build({ source, typecheck: settings.typecheck }, signal).catch((error: unknown) => {
    throw notLoaded(causeOfError(error));
  });
  if ('compileError' in build) throw notLoaded(build.compileError);
  const { program } = build;
  const timeScale = Math.max(1, settings.timeScale);
  const usual = limitsFor(problem.limits, source.language, { ...settings, timeScale });
  const generous = generousLimits('reference', usual, timeScale);
  // The whole file runs here, and each of its tests may take up to the limit.
  const limits = processLimits(
    { ...generous, cpuMs: Math.max(generous.cpuMs, 30_000 * timeScale) },
    suite.framework,
    timeScale,
  );
  const job = { program, limits, files: { ...problem.provided, ...suite.data } };
  const run = await runProcess(executor, job, signal).finally(() => executor.release(program));
  const fails = (test: string, cause: Message): Message => SUITE_FAULTS.referenceFails({ ...place, test, cause });
  if (run.loadFailure) throw notLoaded(describeFailure(run.loadFailure));
  if (!run.isFinished) {
    const { message } = judgeEnding(run, limits);
    throw run.open === undefined ? notLoaded(message) : new MessageError(fails(run.open, message));
  }
  if (run.ended.size > 0 && run.controls.some((outcome) => outcome !== 'failed'))
    throw notLoaded(TEST_FAILURES.switchedOff());
  const describe = ({ test: name, outcome, failure = { message: '' } }: EndedTest): FoundTest => {
    if (outcome === 'passed' || outcome === 'skipped') return { name, isSkipped: outcome === 'skipped' };
    return { name, fault: fails(name, describeFailure(failure, outcome === 'failed')) };
  };
  return [...run.ended.values()].map(describe);
}
