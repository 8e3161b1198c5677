import { withSession } from '../../../executor/session.ts';
import { planWork } from '../../../grading/plan.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { SourceError } from '../../../model/problem.ts';
import { plainJson, plainText, proseLines } from '../../../reporters/shared/plain-text.ts';
import { listingLines } from '../../../reporters/terminal/listing.ts';
import { profileLines } from '../../../reporters/terminal/profile.ts';
import { isInteractive, styleOf } from '../../../reporters/terminal/style.ts';
import { shortenEnd } from '../../../reporters/terminal/width.ts';
import { type ProfilePlan, profileSolution } from '../../../solving/profile/profile.ts';
import { selectWork } from '../../../workspace/selection.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openNearestWorkspace, resolveTypedPath } from '../../locate.ts';
import { say, warn } from '../../output.ts';
import type { ProfileFlags } from './options.ts';

export async function profile(flags: ProfileFlags, typed: string): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const workspace = openNearestWorkspace(flags);
  const paths = [resolveTypedPath(typed, workspace)];
  const wanted = { paths, problems: flags.problem === undefined ? undefined : [flags.problem] };
  const work = selectWork(workspace, languagesOf(workspace.settings), wanted);
  if (work.problems.some(({ suites }) => suites)) {
    throw new InputError(
      `${typed} is judged by unit tests, which have no input to grow. \`judge run\` shows each test's time.`,
    );
  }
  const [planned, other] = planWork(work, flags.case === undefined ? [] : [flags.case]);
  if (!planned) throw new InputError(`The problem of ${typed} has no cases to run. Add some in testcases/.`);
  const { problem, solution } = planned;
  if (other)
    throw new InputError(`${typed} holds ${work.solutions.length} solutions. Name one, such as ${solution.path}.`);

  const onProgress: ProfilePlan['onProgress'] = (stage, name) =>
    showStatus(`${stage === 'timing' ? 'Timing' : 'Profiling'} the case "${plainText(name)}"`);
  const plan = { problem, solution, caseName: flags.case, signal, onProgress };
  const options = { ...sessionOptionsOf(flags), jobs: 1, cache: false, hidden: paths };
  const report = await withSession(workspace, options, (session) => {
    for (const text of [...work.warnings, ...session.executor.warnings]) warn(text);
    return profileSolution(plan, session).finally(() => showStatus(''));
  }).catch((error: unknown) => {
    if (error instanceof SourceError) return { compileError: error.message };
    if (!signal.aborted) throw error;
    return undefined;
  });
  if (!report) return EXIT.interrupted;
  const style = styleOf(process.stdout);
  if (flags.json) say(plainJson(JSON.stringify(report, null, 2)));
  else if ('compileError' in report) {
    const rows = proseLines(report.compileError).map((text) => ({ text }));
    say(`${plainText(solution.path)} does not compile, so nothing was measured.`, ...listingLines(rows, style));
  } else say(...profileLines(report, style));
  return 'compileError' in report ? EXIT.attention : EXIT.ok;
}

function showStatus(text: string): void {
  if (isInteractive(process.stderr))
    process.stderr.write(`\r\x1b[K${shortenEnd(text, styleOf(process.stderr).columns - 1)}`);
}
