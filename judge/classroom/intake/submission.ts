import type { FileRecord } from '../../model/class/class.ts';
import type { Solution } from '../../model/problem.ts';

/** What a download holds. */
export interface Intake {
  readonly layout: string;
  /** One for each student who is in it, even with no source file. */
  readonly submissions: readonly Submission[];
  readonly files: readonly FileRecord[];
  readonly warnings: readonly string[];
  /** Removes what was unpacked. No source can be read afterwards. */
  close(): void;
}

/** Whose an entry of the download is, by its name. */
export interface Owner {
  readonly id: string;
  readonly name?: string;
}

/** By an owner's id, the students for whom that owner stands. */
export type Teams = ReadonlyMap<string, readonly Owner[]>;

export interface Submission {
  /** As the download spells it, in NFC. */
  readonly id: string;
  readonly name?: string;
  /** By the course site's own mark, in the download or in Moodle's worksheet. */
  readonly late: boolean;
  /** How late, where the site says. Moodle gives its two largest units, so this is rounded down. */
  readonly lateSeconds?: number;
  /** By problem id. A problem is left out only where nothing that was handed in could be meant for it. */
  readonly attempts: ReadonlyMap<string, ProblemAttempt>;
}

/** A `message` gives the teacher the cause and the fix. */
export type ProblemAttempt =
  | ({ readonly state: 'found' } & Pick<Solution, 'path' | 'language' | 'readSource'>)
  | { readonly state: 'ambiguous' | 'error'; readonly message: string };
