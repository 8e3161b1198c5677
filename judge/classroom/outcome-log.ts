import { appendToJournal, readJournal } from '../files/journal.ts';
import type { CaseResult } from '../model/report/report.ts';

export type LoggedOutcome = Omit<CaseResult, 'name' | 'group' | 'sample' | 'inputHash' | 'cached'>;

/** Where an outcome was reached. An entry of format 1 does not say. */
export interface LoggedMachine {
  /** A key of the judge, the toolchains and their packages. */
  readonly installation?: string;
  readonly cpu?: string;
}

export interface LoggedCase extends LoggedMachine {
  /** The submission's key. */
  readonly of: string;
  /** The case's key. */
  readonly on: string;
  readonly outcome: LoggedOutcome;
  /** Given where the outcome holds only while its case is worth this much. */
  readonly worth?: number;
  /** The entry of format 1 that this one takes over from. */
  readonly replaces?: { readonly of: string; readonly on: string };
}

interface LoggedBuild extends LoggedMachine {
  readonly of: string;
  readonly compileError: string;
}

interface SubmissionEntries {
  build?: LoggedBuild;
  readonly cases: Map<string, LoggedCase>;
}

/** An outcomes.log, in which the latest entry counts. */
export class OutcomeLog {
  readonly #submissions = new Map<string, SubmissionEntries>();

  constructor(
    private readonly path: string,
    private readonly isWritable: boolean,
  ) {
    for (const entry of readJournal<LoggedCase | LoggedBuild>(path)) this.remember(entry);
  }

  entriesOf(submissionKey: string): SubmissionEntries | undefined {
    return this.#submissions.get(submissionKey);
  }

  /** Makes the entry count in this run. */
  remember(entry: LoggedCase | LoggedBuild): void {
    if ('compileError' in entry) {
      this.#submissions.set(entry.of, { build: entry, cases: new Map() });
      return;
    }
    const cases = this.entriesOf(entry.of)?.cases ?? new Map<string, LoggedCase>();
    this.#submissions.set(entry.of, { cases: cases.set(entry.on, entry) });
    if (entry.replaces) this.entriesOf(entry.replaces.of)?.cases.delete(entry.replaces.on);
  }

  /** Makes the entry count in later runs. */
  write(entry: LoggedCase | LoggedBuild): void {
    try {
      if (this.isWritable) appendToJournal(this.path, entry);
    } catch {
      // The outcome is sound all the same, and a disk that stays full will refuse the reports.
    }
  }
}
