import type { Machine } from '../report/report.ts';

/** What `judge doctor` found. */
export interface DoctorReport {
  readonly judgeVersion: string;
  readonly machine: Omit<Machine, 'toolchains'>;
  readonly jobs: number;
  readonly languages: readonly LanguageStatus[];
  readonly frameworks?: readonly FrameworkStatus[];
  readonly warnings: readonly string[];
}

export interface LanguageStatus {
  readonly id: string;
  readonly state: 'works' | 'missing' | 'broken' | 'untried';
  readonly version?: string;
  /** The CPU time and memory of a program that does next to nothing. */
  readonly startMs?: number;
  readonly baseMemoryBytes?: number;
  readonly message?: string;
}

/** A test framework has its version, or else a message that says what to install. */
export type FrameworkStatus = Pick<LanguageStatus, 'id' | 'version' | 'message'> & {
  readonly state: 'found' | 'missing';
};
