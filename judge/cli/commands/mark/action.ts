import { once } from 'node:events';
import open from 'open';
import { openDesk } from '../../../classroom/marking/desk.ts';
import { type GradedClass, gradedClassOf } from '../../../classroom/marking/graded-class.ts';
import { serveMarking } from '../../../classroom/marking/server.ts';
import { InputError, messageOf } from '../../../model/diagnostic.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openNearestWorkspace } from '../../locate.ts';
import { say, viewOf, warn } from '../../output.ts';
import { gradeUntil, judgeOnly, withClassRun } from '../grade/action.ts';
import { isAssignmentFile } from '../grade/assignment-file.ts';
import type { MarkFlags } from './options.ts';

export async function mark(flags: MarkFlags, input: string): Promise<ExitCode> {
  const signal = listenForInterrupt();
  if (!isAssignmentFile(input, openNearestWorkspace(flags))) {
    throw new InputError('Name an assignment file, such as hw1.yaml. `judge new hw1 --assignment` writes one.');
  }
  try {
    await serveUntil(signal, flags, input);
  } catch (error) {
    if (signal.aborted && error === signal.reason) return EXIT.interrupted;
    throw error;
  }
  say('', 'Writing the grades and the feedback.');
  // The first Ctrl-C is spent. A second one ends the process, and `judge grade` can then do the rest.
  return gradeUntil(new AbortController().signal, flags, input);
}

async function serveUntil(signal: AbortSignal, flags: MarkFlags, input: string): Promise<void> {
  const grade = (): Promise<GradedClass> =>
    withClassRun(signal, flags, input, async (run) => {
      try {
        if (run.flags.shard || run.flags.dryRun || run.flags.student !== undefined) {
          throw new InputError({
            file: input,
            message: 'Marking takes the whole class. Remove shard, dryRun and student.',
          });
        }
        const report = await judgeOnly(run);
        signal.throwIfAborted();
        return gradedClassOf(run.course, report, viewOf(run.flags));
      } catch (error) {
        run.course.close();
        throw error;
      }
    });
  const first = await grade();
  for (const text of first.report.warnings) warn(text);
  const server = await serveMarking(openDesk(first, grade));
  say(`Mark the class at ${server.address}`, 'Each change is saved at once. Press Ctrl-C to end and write the grades.');
  if (flags.open !== false) open(server.ticket).catch((error) => warn(`No browser was opened: ${messageOf(error)}`));
  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
}
