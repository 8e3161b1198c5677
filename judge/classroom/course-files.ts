import type { YamlFile } from '../workspace/yaml/file.ts';
import type { PolicyKeys } from './policy/schema.ts';
import type { Weights } from './policy/weights.ts';

export interface NamedFile {
  /** The absolute path. */
  readonly path: string;
  readonly shownAs: string;
}

/** A policy file, or an assignment file, which has the same keys and more. */
export interface PolicyFile extends NamedFile {
  readonly yaml: YamlFile<PolicyKeys>;
}

/** The absolute paths of the workspace, and of the folder that the class's reports go to. */
export interface OutputPlace {
  readonly root: string;
  readonly folder: string;
}

export interface CourseFiles {
  readonly place: OutputPlace;
  readonly assignment?: PolicyFile & { readonly title?: string; readonly weights: Weights };
  readonly input: NamedFile;
  readonly pattern?: string;
  readonly policy?: NamedFile;
  readonly roster?: NamedFile;
  readonly rosterId?: string;
  readonly gradebook?: NamedFile;
  readonly column?: string;
  /** The column of the roster or gradebook whose members share one hand-in. */
  readonly teams?: string;
  /** The sheet for manual marks, where the policy names none. */
  readonly defaultMarks?: NamedFile;
  /** These further paths are skipped if they lie in the input folder, because they belong to no student. */
  readonly skip: readonly string[];
}
