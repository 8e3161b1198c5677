import type { FileRecord } from '../../model/class.ts';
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

export interface Submission {
  /** As the download spells it, in NFC. */
  readonly id: string;
  readonly name?: string;
  /** By the download's own mark. */
  readonly late: boolean;
  /** By problem id. A problem is left out only where nothing that was handed in could be meant for it. */
  readonly attempts: ReadonlyMap<string, Attempt>;
}

/** A `message` gives the teacher the cause and the mend. */
export type Attempt =
  | ({ readonly state: 'found' } & Pick<Solution, 'path' | 'language' | 'readSource'>)
  | { readonly state: 'ambiguous' | 'error'; readonly message: string };
