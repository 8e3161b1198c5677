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

/** The part of a language that the search for solutions needs: which files are its own, and how they fit together. */
export interface SourceKind {
  readonly id: string;
  /** The extensions of files that can be a solution, with the dot and in lower case. */
  readonly extensions: readonly string[];
  /** The extensions of other files that a solution may use, such as headers. */
  readonly companions: readonly string[];
  readonly imports: ImportRules;
  /** Matches the code that starts a program. */
  readonly mainPattern: RegExp;
  /** Only fast languages have a rank, and 1 is the fastest. An import prefers them for the reference solution. */
  readonly speedRank?: number;
}

export interface ImportRules {
  /**
   * With `modules`, a program names every file that it uses. With `headers` (as in C) and `classes` (as in Java), the
   * files are compiled together. A language of judge.yaml is `unknown`.
   */
  readonly style: 'modules' | 'headers' | 'classes' | 'unknown';
  /** Matches a line that imports something. */
  readonly keyword: RegExp;
  /** A file with this stem, such as Python's `__init__`, is imported by the name of its folder. */
  readonly folderFile?: string;
  /** Lists the file names and stems that a source imports. */
  namesIn(text: string): readonly string[];
}
