import { join } from 'node:path';
import { compareText } from '../model/report/result.ts';
import { stemOf, type YamlNames, yamlFilesIn } from './paths.ts';
import { readYamlText } from './yaml/text.ts';

/** The problems' files. They are listed once, so that all parts of a command agree on which problems there are. */
export interface ProblemListing {
  /** The ids are sorted, and spelled as on disk. */
  readonly problemIds: readonly string[];
  /** The files in problems/. */
  readonly specFiles: YamlNames;
  /** The files in testcases/. */
  readonly caseFiles: YamlNames;
}

export function listProblemsIn(root: string): ProblemListing {
  return listProblems((folder) => yamlFilesIn(join(root, folder)));
}

export function listProblems(filesIn: (folder: 'problems' | 'testcases') => YamlNames): ProblemListing {
  const specFiles = filesIn('problems');
  const problemIds = [...specFiles.values()].map(([name = '']) => stemOf(name)).sort(compareText);
  return { problemIds, specFiles, caseFiles: filesIn('testcases') };
}

export interface ListedWorkspace extends ProblemListing {
  readonly root: string;
}

const texts = new WeakMap<YamlNames, Map<string, string>>();

/** The text of a problem's file, for a quick search among many problems. It is read once for each listing. */
export function peekAtProblem(workspace: ListedWorkspace, folder: 'problems' | 'testcases', id: string): string {
  const files = folder === 'problems' ? workspace.specFiles : workspace.caseFiles;
  const known = texts.get(files) ?? new Map<string, string>();
  const name = files.get(id.normalize())?.[0];
  if (name === undefined) return '';
  const text = known.get(name) ?? readYamlText(`${workspace.root}/${folder}/${name}`).text ?? '';
  texts.set(files, known.set(name, text));
  return text;
}
