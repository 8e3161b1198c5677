import type { Message } from '../../messages/message.ts';
import type { FileRecord } from '../../model/class/class.ts';
import type { Solution } from '../../model/problem.ts';

/** The submissions and files that were found in a download. */
export interface Intake {
  readonly layout: string;
  /** Each student in the download has a submission, even one who handed in no source file. */
  readonly submissions: readonly Submission[];
  readonly files: readonly FileRecord[];
  readonly warnings: readonly Message[];
  /** Removes the unpacked files. No source can be read afterwards. */
  close(): void;
}

/** The student or team that a file belongs to, according to the file's name. */
export interface Owner {
  readonly id: string;
  readonly name?: string;
}

export interface DownloadOwners {
  readonly layout: string;
  readonly owners: readonly Owner[];
}

export interface Team {
  readonly name: string;
  readonly members: readonly Owner[];
  /** True if the download has the work under the team's own id, and not under a member's. */
  readonly isNamedInDownload?: boolean;
  /** The reason why the work may be another student's. */
  readonly doubt?: Message;
}

/** Maps an id in the download to the team that shares its files. */
export type Teams = ReadonlyMap<string, Team>;

/** What the roster and the gradebook say about the download's owners. */
export interface OwnerFacts {
  readonly teams: Teams;
  /** Maps each student's id to all the ids that name this student alone. */
  readonly aliases: ReadonlyMap<string, readonly string[]>;
}

export interface Submission {
  /** The id as the download spells it, in Unicode form NFC. */
  readonly id: string;
  readonly name?: string;
  /** True if the course site marks the work as late, in the download or in Moodle's worksheet. */
  readonly late: boolean;
  /** The delay, if the site gives it. Moodle gives only the two largest units, so the delay is rounded down. */
  readonly lateSeconds?: number;
  /** The end of an extension, from which the delay counts. It is empty if the site's date cannot be read. */
  readonly extendedTo?: string;
  /** When the work was handed in, if the site says so: ISO 8601, with an offset only if the site gives one. */
  readonly submittedAt?: string;
  /** In a team, this is the id of the member under whom the download has the work. */
  readonly handedInBy?: string;
  /** The key is a problem id. A problem is left out only if none of the student's files could be meant for it. */
  readonly attempts: ReadonlyMap<string, ProblemAttempt>;
}

/** What a student handed in for one problem. A `message` gives the teacher the cause and the fix. */
export type ProblemAttempt =
  | ({ readonly state: 'found' } & Pick<Solution, 'path' | 'language' | 'readSource'>)
  | { readonly state: 'ambiguous' | 'error'; readonly message: Message; readonly choices?: readonly Choice[] };

/** A file that could be the one to judge. */
export interface Choice {
  /** What a policy's `entry` calls it. */
  readonly name: string;
  /** It throws a `SourceError` past the limit on how much of a student's source is read. */
  text(): string;
}
