import type { CodeSyntax } from '../files/code.ts';
import { contentOf } from '../files/content.ts';
import type { Crash, Measurement } from '../model/execution.ts';
import type { Program, Source } from '../model/problem.ts';
import type { Allowance, LanguageSettings, SourceKind } from '../model/settings.ts';

export interface Language extends SourceKind {
  /** The source of a program that copies a line from stdin to stdout. */
  readonly echo?: string;
  /** Rejects, with a hint on how to install it, where the toolchain is missing. */
  locate(settings: LanguageSettings): Promise<Toolchain>;
}

/** Holds every fact about a built-in language. A trait is required where forgetting it would cause no error. */
export interface BuiltInLanguage extends Language {
  readonly echo: string;
  /** How comments and literals are written, so that a search of the code can skip them. */
  readonly syntax: CodeSyntax;
  /** How the similarity check reads the code. Related languages share a grammar, so a new extension hides no copy. */
  readonly grammar: 'typescript' | 'python' | 'cpp' | 'java' | 'generic';
  /** The extra time and memory that `allowances: boj` gives, by language id. */
  readonly bojAllowances: Readonly<Record<string, Allowance>>;
  /** Further extensions, in exact case, that a Kattis package may use. An import changes them to the usual one. */
  readonly kattisExtensions?: readonly string[];
  /** Advice for a program that exits with an error code and no message, when its code matches the pattern. */
  readonly exitCodeHint?: { readonly pattern: RegExp; readonly advice: string };
}

export interface Toolchain {
  readonly version: string;
  /** Whatever else decides how its programs are built and how they behave: paths and flags. */
  readonly identity: unknown;
  /** Beyond the system's libraries. */
  readonly readable: { readonly build: readonly string[]; readonly run: readonly string[] };
  /** Puts the program's files in `OUTPUT_FOLDER`, and gives its `main`. Throws a `CompileError` for a CE. */
  build(context: BuildContext): Promise<string>;
  command(launch: Launch): Command;
  /** Reads the stderr of a run that failed, from which the program's folder has been cut. */
  explain(stderr: string, program: Program, run: Measurement): CrashReport;
}

/** Within the site's folder. No source has a name that starts with a dot. */
export const OUTPUT_FOLDER = '.out';

export interface BuildContext {
  readonly source: Source;
  readonly typecheck: boolean;
  /** Holds a copy of the source, in UTF-8. */
  readonly folder: string;
  /** The text of each file of that copy. */
  readonly texts: ReadonlyMap<string, string>;
  /** Given where the runner cannot confine a tool: whether it would have let one read this path. */
  readonly mayRead?: (path: string) => boolean;
  /** Runs a tool, confined, in `folder`. */
  run(command: Command & { readonly readable?: readonly string[] }): Promise<ToolResult>;
}

export interface ToolResult {
  readonly ok: boolean;
  readonly output: string;
}

export interface Command {
  readonly argv: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

export interface Launch {
  readonly program: Program;
  /** Where the program's files are. */
  readonly folder: string;
  readonly memoryBytes: number;
  /** Given where the runner cannot keep a program from other files, for a runtime that can do so itself. */
  readonly confineTo?: { readonly writable: string };
}

export interface CrashReport {
  readonly crash: Crash;
  /** In terms of the source, where that differs. */
  readonly stderr?: string;
}

export function echoSourceOf({ id, echo, extensions }: Language): Source | undefined {
  const entry = `echo${extensions[0] ?? ''}`;
  return echo ? { language: id, entry, files: { [entry]: contentOf(echo) }, libraries: [] } : undefined;
}

/** The source is at fault. Any other error in a build is ours. */
export class CompileError extends Error {}

export function assertBuilt({ ok, output }: ToolResult): void {
  if (!ok) throw new CompileError(output);
}

/** Keeps a tool from taking a file's name for an option. */
export function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}
