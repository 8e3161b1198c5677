/** `judge.yaml`, with its defaults filled in. */
export interface Settings {
  readonly jobs?: number;
  readonly timeScale: number;
  /** Each entry changes a built-in language or defines a language. The key is the language's id. */
  readonly languages: Readonly<Record<string, LanguageSettings>>;
  /** Folders that the workspace's own solutions may import from, relative to the workspace. */
  readonly libraries: readonly string[];
  /** Folders that hold solutions besides solutions/. They lie in the workspace and are relative to it. */
  readonly solutions: readonly string[];
  /** The file that a new problem's first solution is copied from, relative to the workspace. It may not exist. */
  readonly newSolution?: string;
  /** The extra time and memory of each language. The key is the language's id. */
  readonly allowances: Readonly<Record<string, Allowance>>;
  readonly typecheck: boolean;
}

export interface LanguageSettings {
  /** Each extension has its dot and is in lower case. */
  readonly extensions?: readonly string[];
  /** The compiler or interpreter of a built-in language. */
  readonly command?: string;
  /** In a built-in language, these replace the compiler's default flags, or add to the interpreter's. */
  readonly flags?: readonly string[];
  /** A definition's commands. In `build` and `run`, `{source}` and `{program}` stand for paths. */
  readonly build?: readonly string[];
  readonly run?: readonly string[];
  /** A definition's command that prints the language's version. */
  readonly version?: readonly string[];
  /** A definition's command that prints the folder in which the toolchain is installed. */
  readonly home?: readonly string[];
  /** A definition's program that copies stdin to stdout. `judge doctor` runs it. */
  readonly echo?: string;
  /** For Java: the absolute path of JUnit's jar, or of a folder of jars. It replaces the system's jars. */
  readonly junit?: string;
  /** Further absolute paths that the language's builds and programs may read. */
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
  /** Tells whether a file tests other code. A solution may have a test's name, so the text settles a doubtful name. */
  readonly isTest?: (path: string, text: () => string) => boolean;
  /** Only fast languages have a rank, and 1 is the fastest. An import prefers them for the reference solution. */
  readonly speedRank?: number;
}

export interface ImportRules {
  /**
   * With `modules`, a program names every file that it uses. With `headers` (as in C) and `classes` (as in Java), the
   * files are compiled together. A language of judge.yaml is `unknown`.
   */
  readonly style: 'modules' | 'headers' | 'classes' | 'unknown';
  /** A file with this stem, such as Python's `__init__`, is imported by the name of its folder. */
  readonly folderFile?: string;
  /** A file with no extension is code, such as a header of the AtCoder Library, if its text matches this. */
  readonly bareFilePattern?: RegExp;
  /** Lists what the file at `path` imports. It reads no other file. */
  importsIn(text: string, path: string): readonly Import[];
  /** Lists the classes that a text declares, where a class's name is also its file's. */
  declaredIn?(text: string): readonly string[];
  /** Reads the author's project settings. The result gives the paths that they map an imported name to. */
  aliasesFor?(entry: string, read: TextReader): (name: string) => readonly string[];
}

/** Gives a file's text, or '' if there is no such file. */
export type TextReader = (path: string) => string;

export interface Import {
  /** The name as the source writes it. */
  readonly name: string;
  /**
   * Where the paths start: at the importing file, at the entry, or at the entry and the top of its tree. The libraries
   * are searched after that, and `library` searches them alone.
   */
  readonly start: 'file' | 'entry' | 'top' | 'library';
  /** The files that the name may mean. */
  readonly paths: readonly string[];
  /** Files that are compiled with the program, such as heap.cpp for heap.h. One with a `main` is another program. */
  readonly units?: readonly string[];
  /** The import may lead into another solution, as a Java package or a guess may. Only some searches follow it. */
  readonly isWide?: boolean;
}
