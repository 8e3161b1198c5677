import type { CodeSyntax } from '../files/code.ts';
import { contentOf } from '../files/content.ts';
import { MessageError } from '../messages/error.ts';
import type { Message } from '../messages/message.ts';
import { verbatim } from '../messages/message.ts';
import type { Crash, Measurement } from '../model/execution.ts';
import type { CompilerWarning, Program, Source } from '../model/problem.ts';
import type { Allowance, LanguageSettings, SourceKind } from '../model/settings.ts';
import type { Framework } from '../model/suites.ts';

export interface Language extends SourceKind {
  /** The source of a program that copies a line from stdin to stdout. */
  readonly echo?: string;
  /** Its build can call a source's `callee` with no driver. */
  readonly callsFunctions?: boolean;
  /** Tells which framework a file of unit tests is written for. Its build can then run a source's `suite`. */
  frameworkOf?(text: string): Framework | undefined;
  /** Finds the toolchain. If it is missing, the error says how to install it. */
  locate(settings: LanguageSettings): Promise<Toolchain>;
}

/** Holds every fact about a built-in language. A trait is required where forgetting it would cause no error. */
export interface BuiltInLanguage extends Language {
  readonly echo: string;
  /** How comments and literals are written, so that a search of the code can skip them. */
  readonly syntax: Exclude<CodeSyntax, 'generic'>;
  /** How the similarity check reads the code. Related languages share a grammar, so a new extension hides no copy. */
  readonly grammar: 'typescript' | 'python' | 'cpp' | 'java' | 'generic';
  /** The extra time and memory that `allowances: boj` gives, by language id. */
  readonly bojAllowances: Readonly<Record<string, Allowance>>;
  /** Further extensions, in exact case, that a Kattis package may use. An import changes them to the usual one. */
  readonly kattisExtensions?: readonly string[];
  /** Advice for a program that exits with an error code and no message, when its code matches the pattern. */
  readonly exitCodeHint?: { readonly pattern: RegExp; readonly advice: Message };
}

export interface Toolchain {
  readonly version: string;
  /** The paths and flags that, with the version, decide how programs are built and how they behave. */
  readonly identity: unknown;
  /** The paths that a build and a run may read, in addition to the system's libraries. */
  readonly readable: { readonly build: readonly string[]; readonly run: readonly string[] };
  /** The readable paths whose files the user may edit by hand. Every file below them is part of the cache's key. */
  readonly editable?: readonly string[];
  /** Finds a test framework and gives its version. If it is missing, the error says how to install it. */
  locateFramework?(framework: Framework): Promise<string>;
  /** Writes the program to `OUTPUT_FOLDER` and returns its `main`. It throws a `CompileError` for a CE. */
  build(context: BuildContext): Promise<string>;
  /** Does once what all runs share, so that a judge that runs nothing is not slowed. It is awaited before `command`. */
  prepareRuns?(): Promise<void>;
  command(launch: Launch): Command;
  /** Reads the stderr of a failed run. The path of the program's folder is already removed from it. */
  explain(stderr: string, program: Program, run: Measurement): CrashReport;
}

/** A build writes to this subfolder. The name is safe because no source's name starts with a dot. */
export const OUTPUT_FOLDER = '.out';

export interface BuildContext {
  readonly source: Source;
  readonly typecheck: boolean;
  /** The program is a problem's generator, validator or checker, so a quick build counts for more than a quick run. */
  readonly quick?: true;
  /** The build's folder, which holds a copy of the source in UTF-8. */
  readonly folder: string;
  /** The text of each file of that copy. */
  readonly texts: ReadonlyMap<string, string>;
  /** Tells whether a tool is allowed to read a path. It is set only when the runner cannot confine tools. */
  readonly mayRead?: (path: string) => boolean;
  /** Keeps the compiler's warnings with the program. */
  readonly warn?: (warnings: readonly CompilerWarning[]) => void;
  /** Runs a tool, confined, in `folder`. */
  run(command: ToolCommand): Promise<ToolResult>;
}

export interface ToolCommand extends Command {
  readonly readable?: readonly string[];
  readonly faster?: FasterCommand;
  /** A server may do the command's work. Only its success counts, and has no output: otherwise the command decides. */
  readonly served?: { readonly server: ServerCommand; readonly args: readonly string[] };
}

/**
 * Starts a tool that stays for many builds. It prints `ready`. Each line that it then reads holds a build's arguments,
 * joined by NUL and in Base64. It works on the files in its folder, and prints `ok` or `failed`.
 */
export interface ServerCommand extends ToolCommand {
  /** The texts of the files in its folder when it starts. */
  readonly files: Readonly<Record<string, string>>;
}

/** An empty folder, and the way to run tools in it. No solution's file can be read from there. */
export type PreparingContext = Pick<BuildContext, 'folder' | 'run'>;

/** A file that makes a tool faster and changes none of its results. No solution has a part in it. */
export interface PreparedFile {
  /** The name that `make` writes in its folder, and that the tool needs to see. */
  readonly name: string;
  /** The flags that the file is made for, and a hash of any text that it holds besides the toolchain's. */
  readonly flags: readonly string[];
  /** The number of builds that the file must speed up to save the time that it takes to make. */
  readonly repaidAfter: number;
  /** Lists the files that it is made from. It is made again when one of them changes. */
  listInputs(context: PreparingContext): Promise<readonly string[]>;
  /** Writes the file, or throws. `listInputs` has already run in that folder. */
  make(context: PreparingContext): Promise<void>;
}

/** A faster form of a command. If it fails, the plain command runs and decides. */
export interface FasterCommand {
  readonly file: PreparedFile;
  argvWith(path: string): readonly string[];
  /** Matches the output of a failure in which the file can have had no part, and which the plain command would repeat. */
  readonly finalFailure?: RegExp;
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
  /** The folder that holds the program's files. */
  readonly folder: string;
  readonly memoryBytes: number;
  /** This is set when the runner cannot confine the program. A runtime that can confine itself should then do so. */
  readonly confineTo?: { readonly writable: string };
}

export interface CrashReport {
  readonly crash: Crash;
  /** The stderr with the source's own file names and lines, if the runtime printed other ones. */
  readonly stderr?: string;
}

export function echoSourceOf({ id, echo, extensions }: Language): Source | undefined {
  const entry = `echo${extensions[0] ?? ''}`;
  return echo ? { language: id, entry, files: { [entry]: contentOf(echo) }, libraries: [] } : undefined;
}

/** This error means that the source is at fault. Any other error in a build is a judge error. */
export class CompileError extends MessageError {}

export function assertBuilt({ ok, output }: ToolResult): void {
  if (!ok) throw new CompileError(verbatim(output));
}

/** Writes a path so that a tool cannot mistake it for an option. */
export function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}
