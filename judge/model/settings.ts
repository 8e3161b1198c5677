/** `judge.yaml`, with its defaults filled in. */
export interface Settings {
  readonly jobs?: number;
  readonly timeScale: number;
  /** By language id: changes to a built-in language, or a new one. */
  readonly languages: Readonly<Record<string, LanguageSettings>>;
  /** Folders that the workspace's own solutions may import from, relative to the workspace. */
  readonly libraries: readonly string[];
  /** By language id. */
  readonly allowances: Readonly<Record<string, Allowance>>;
  readonly typecheck: boolean;
}

export interface LanguageSettings {
  /** With the dot, in lower case. */
  readonly extensions?: readonly string[];
  /** For a built-in language: its compiler or interpreter. */
  readonly command?: string;
  /** For a built-in language: replaces the compiler's default flags, or adds to the interpreter's. */
  readonly flags?: readonly string[];
  /** For a new language: argv, in which `{source}` and `{program}` stand for paths. */
  readonly build?: readonly string[];
  readonly run?: readonly string[];
  /** For a new language: argv that prints its version. */
  readonly version?: readonly string[];
  /** For a new language: argv that prints the folder in which its toolchain is installed. */
  readonly home?: readonly string[];
  /** For a new language: the source of a program that copies stdin to stdout, for `judge doctor`. */
  readonly echo?: string;
  /** Further absolute paths that its builds and programs may read. */
  readonly readable?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** A language's limit is the problem's times the factor, plus the extra. */
export interface Allowance {
  readonly timeFactor: number;
  readonly extraMs: number;
  readonly memoryFactor: number;
  readonly extraBytes: number;
}

/** What it takes to tell a language's files. */
export interface SourceKind {
  readonly id: string;
  /** Of files that can be a solution: with the dot, in lower case. */
  readonly extensions: readonly string[];
  /** Of other files that a solution may use, such as headers. */
  readonly companions: readonly string[];
}
