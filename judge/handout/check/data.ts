// What the page is told about its problem, and what the page and its worker tell each other.

import type { Reason } from '../../messages/pages/sample-check.ts';
import type { BuiltInChecker, Callee, CaseDemands } from '../../model/problem.ts';
import type { Lang } from '../../reporters/shared/view.ts';

export const SCRIPT_FILE = /\.[cm]?[jt]s$/i;

export interface Sample extends CaseDemands {
  readonly name: string;
  /** The input and the answer are in Base64, because they need not be UTF-8. */
  readonly input: string;
  readonly answer: string;
  readonly argv: readonly string[];
  readonly ignoresStdout?: boolean;
  readonly obstacle?: Reason;
}

/** The names in the teacher's Node. A browser has others, and a solution must not rely on those. */
export interface BuiltIns {
  readonly version: string;
  /** The newest edition of JavaScript whose regular expressions it has. */
  readonly edition: 2023 | 2024 | 2025;
  readonly languageGlobals: readonly string[];
  readonly nodeGlobals: readonly string[];
  /** The members of `Array`, `Array.prototype` and the like, by an expression that gives the object. */
  readonly members: Readonly<Record<string, readonly string[]>>;
}

export type Dialect = 'javascript' | 'typescript';
export type Nodes = Readonly<Partial<Record<Dialect, BuiltIns>>>;

interface Setup {
  readonly callee?: Callee;
  /** The text of each provided script, by its name. */
  readonly provided: Readonly<Record<string, string>>;
  /** The problem provides other files too, which the page does not have. */
  readonly hasDataFiles: boolean;
  readonly nodes: Nodes;
  readonly outputBytes: number;
}

export interface CheckData {
  readonly lang: Lang;
  readonly checker: BuiltInChecker;
  readonly ignorePrompts?: boolean;
  readonly forbid?: readonly string[];
  readonly stopAfterMs: number;
  readonly setup: Setup;
  readonly samples: readonly Sample[];
}

export interface SourceFile {
  /** Pasted code has no name. */
  readonly name?: string;
  readonly text: string;
}

export interface Job extends Setup {
  readonly source: SourceFile;
  readonly input: Uint8Array;
  readonly argv: readonly string[];
}

export interface NoVerdict {
  readonly reason: Reason;
  readonly detail?: string;
}

export interface Exit {
  readonly exitCode: number;
  readonly exception?: string;
  readonly output: Uint8Array;
  readonly outputBytes: number;
  /** With the input typed, some of the output could come before a read. */
  readonly mayHavePrompted: boolean;
}

export type Ending = NoVerdict | Exit;

/** The start of what a run printed. `other` is stderr, and what a called function printed. */
export type Printed = Record<'stdout' | 'other', string>;

/** Text is sent as it is printed, so that a run that is stopped still shows it. */
export type News = Ending | { readonly stream: keyof Printed; readonly text: string };

/** The global under which a page that needs the engine for `matches` has it. */
export const PATTERN_ENGINE = 'judgePatternEngine';
