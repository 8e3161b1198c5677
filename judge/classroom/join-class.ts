import { isDeepStrictEqual } from 'node:util';
import type { LibraryAdder } from '../discovery/libraries.ts';
import type { Message } from '../messages/message.ts';
import type { Problem } from '../model/problem.ts';
import type { SourceKind } from '../model/settings.ts';
import type { CourseFiles } from './course-files.ts';
import { readIntake } from './intake/intake.ts';
import type { Intake } from './intake/submission.ts';
import { type ClassMember, createMemberFinder, listMembers } from './members.ts';
import { checkLateness } from './policy/lateness.ts';
import { type Decisions, forProblem, type Policy } from './policy/policy.ts';
import type { StudentPolicy } from './policy/schema.ts';
import type { Gradebook } from './sheets/gradebook/gradebook.ts';
import { withUploadNames } from './upload-names.ts';

export interface CourseContext {
  readonly problems: readonly Problem[];
  readonly kinds: readonly SourceKind[];
  readonly signal: AbortSignal;
  readonly addLibraries?: LibraryAdder;
}

interface JoinedClass {
  readonly members: readonly ClassMember[];
  readonly gradebook?: Gradebook;
  readonly decisions: Decisions;
  readonly warnings: readonly Message[];
  readonly intake: Intake;
}

/**
 * Reads the download, and joins it to the sheets and the policy. Choosing a student's files takes their decision, but
 * only the join tells for sure whom another id names: two policy files may name one student by different ids. If the
 * join shows that a decision was missed, the download is read once more.
 */
export async function joinClass(
  files: CourseFiles,
  policy: Policy,
  context: CourseContext,
  known?: Decisions,
): Promise<JoinedClass> {
  // The code for CSV files is loaded only if there is a roster or a gradebook.
  const sheets = files.roster || files.gradebook ? await import('./sheets/join/join.ts') : undefined;
  if (files.roster) await (await import('./sheets/sheet.ts')).preloadSheet(files.roster);
  let used = known;
  const decisionOf = (student: string, ids: readonly string[] = [student]): StudentPolicy | undefined => {
    used ??= policy.guessDecisions(
      createMemberFinder(ids.map((id) => ({ id, name: '', aliases: [id], unlisted: false }))),
    );
    return used.get(student);
  };
  const intake = await readIntake(files.input.path, {
    ...context,
    pattern: files.pattern,
    entryOf: (student, problem, ids) => forProblem(decisionOf(student, ids)?.entry, problem),
    decisionOf,
    lookUpOwners: (owners) => sheets?.readOwnerFacts(files, owners),
    skip: files.skip,
  });
  try {
    const hasPenalty = policy.latePenalty !== 0;
    const joined = sheets?.joinSheets(files, intake, hasPenalty);
    const { hasWorksheet = false, warnings = [] } = joined ?? {};
    const members = withUploadNames(joined?.members ?? listMembers(intake.submissions, undefined), intake);
    const decisions = policy.resolveDecisions(createMemberFinder(members));
    const handedIn = members.flatMap(({ id, submission }) =>
      submission ? { submission, decision: decisions.get(id) } : [],
    );
    const isMissed = handedIn.some(
      ({ submission, decision }) =>
        !isDeepStrictEqual(decision, used?.get(submission.id)) &&
        (decision?.entry || [...submission.attempts.values()].some(({ state }) => state !== 'found')),
    );
    if (known || !isMissed) {
      const undecided = handedIn.flatMap(({ submission, decision }) =>
        decision?.late === undefined ? submission : [],
      );
      const sources = { layout: intake.layout, hasWorksheet, due: policy.due };
      const late = hasPenalty ? checkLateness(sources, undecided, joined?.unread) : [];
      return {
        intake,
        members,
        decisions,
        gradebook: joined?.gradebook,
        warnings: [...intake.warnings, ...warnings, ...late],
      };
    }
    used = new Map(handedIn.flatMap(({ submission, decision }) => (decision ? [[submission.id, decision]] : [])));
  } catch (error) {
    intake.close();
    throw error;
  }
  intake.close();
  return joinClass(files, policy, context, used);
}
