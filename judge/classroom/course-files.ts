export interface NamedFile {
  /** Absolute. */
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
  /** Further paths that may lie in the input folder, and are no student's. */
  readonly skip: readonly string[];
}
