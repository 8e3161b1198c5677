export interface NamedFile {
  /** The absolute path. */
  readonly path: string;
  readonly shownAs: string;
}

export interface CourseFiles {
  readonly input: NamedFile;
  readonly pattern?: string;
  readonly policy?: NamedFile;
  readonly roster?: NamedFile;
  readonly rosterId?: string;
  readonly gradebook?: NamedFile;
  readonly column?: string;
  /** The column of the roster or gradebook whose members share one hand-in. */
  readonly teams?: string;
  /** These further paths are skipped if they lie in the input folder, because they belong to no student. */
  readonly skip: readonly string[];
}
