import { appendToJournal, readJournal } from '../files/journal.ts';
import type { Part } from '../messages/message.ts';
import type { CompilerWarning } from '../model/problem.ts';
import type { CaseResult } from '../model/report/report.ts';

type LoggedOutcome = Omit<CaseResult, 'name' | 'group' | 'sample' | 'inputHash' | 'cached'>;

/** The machine on which an outcome was judged. An entry of format 1 does not record it. */
export interface LoggedMachine {
  /** A hash of the judge, the toolchains and their packages. */
  readonly installation?: string;
  readonly cpu?: string;
}

export interface LoggedCase extends LoggedMachine {
  /** The submission's key. */
  readonly of: string;
  /** The case's key. */
  readonly on: string;
  readonly outcome: LoggedOutcome;
  /** If this is set, the outcome is valid only while its case is worth this many points. */
  readonly worth?: number;
  /** The entry of format 1 that this entry replaces. */
  readonly replaces?: { readonly of: string; readonly on: string };
}

interface LoggedBuild extends LoggedMachine {
  readonly of: string;
  /** An older log has the English alone. */
  readonly compileError: Part;
}

interface LoggedWarnings {
  readonly of: string;
  readonly warnings: readonly CompilerWarning[];
}

type Entry = LoggedCase | LoggedBuild | LoggedWarnings;

interface SubmissionEntries {
  build?: LoggedBuild;
  readonly cases: Map<string, LoggedCase>;
}

/** An outcomes.log file. If several entries have the same keys, the latest one counts. */
export class OutcomeLog {
  readonly #submissions = new Map<string, SubmissionEntries>();
  readonly #warnings = new Map<string, readonly CompilerWarning[]>();

  constructor(
    private readonly path: string,
    private readonly isWritable: boolean,
  ) {
    for (const entry of readJournal<Entry>(path)) this.remember(entry);
  }

  entriesOf(submissionKey: string): SubmissionEntries | undefined {
    return this.#submissions.get(submissionKey);
  }

  warningsOf(submissionKey: string): readonly CompilerWarning[] {
    return this.#warnings.get(submissionKey) ?? [];
  }

  /** Makes the entry count in this run. */
  remember(entry: Entry): void {
    if ('warnings' in entry) {
      this.#warnings.set(entry.of, entry.warnings);
      return;
    }
    if ('compileError' in entry) {
      this.#submissions.set(entry.of, { build: entry, cases: new Map() });
      return;
    }
    const cases = this.entriesOf(entry.of)?.cases ?? new Map<string, LoggedCase>();
    this.#submissions.set(entry.of, { cases: cases.set(entry.on, entry) });
    if (entry.replaces) this.entriesOf(entry.replaces.of)?.cases.delete(entry.replaces.on);
  }

  /** Makes the entry count in later runs. */
  write(entry: Entry): void {
    try {
      if (this.isWritable) appendToJournal(this.path, entry);
    } catch {
      // The outcome is still correct. If the disk stays full, writing the reports will fail and tell the user.
    }
  }
}
