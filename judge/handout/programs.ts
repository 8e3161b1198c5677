import { basename, dirname, join, parse, resolve } from 'node:path';
import { nameTestOf } from '../discovery/by-name.ts';
import { foldName } from '../discovery/definitions.ts';
import { isHeader } from '../discovery/given-files.ts';
import { filesWithin, searchableText } from '../discovery/source-tree.ts';
import { bytesOf } from '../files/content.ts';
import { isWithin, relativePath, statOf } from '../files/paths.ts';
import { USUAL_IMPORTS } from '../languages/imports.ts';
import { findBuiltIn } from '../languages/registry.ts';
import type { Content } from '../model/content.ts';
import { InputError, messageOf } from '../model/diagnostic.ts';
import { type Files, isProgram, type Problem, type ProblemProgram, type Source } from '../model/problem.ts';
import type { Library } from './libraries.ts';
import type { SecretTest } from './secrets.ts';

/** A program without which the samples cannot be judged. */
export interface IncludedProgram {
  readonly role: string;
  readonly program: ProblemProgram;
  /** The program's file or folder in the handout. */
  readonly path: string;
  readonly files: Files;
}

type FileTest = (path: string) => boolean;

interface Context {
  readonly root: string;
  readonly libraries: readonly Library[];
  readonly isSecret: SecretTest;
}

export function includePrograms(problem: Problem, context: Context): IncludedProgram[] {
  const { checker, interactor, drivers = {} } = problem;
  return [
    ...(isProgram(checker) ? [include(problem, 'checker', checker, () => false, context)] : []),
    ...(interactor ? [include(problem, 'interactor', interactor, () => false, context)] : []),
    ...Object.entries(drivers).map(([language, driver]) =>
      include(problem, `${language} driver`, driver, createStudentFileTest(problem, context.root), context),
    ),
  ];
}

/** A file beside a driver that is named like the student's work may be the teacher's solution. */
function createStudentFileTest({ id, callee, starter = {}, provided = {} }: Problem, root: string): FileTest {
  const solutions = filesWithin(join(root, 'solutions', id)).map((path) => basename(path));
  const names = [...Object.keys(starter), ...solutions].filter((name) => !Object.hasOwn(provided, name));
  const stems = ['solution', ...(callee ? [callee.name] : [])].map(foldName);
  return (path) => names.includes(basename(path)) || (!isHeader(path) && stems.includes(foldName(parse(path).name)));
}

function include(
  { id }: Problem,
  role: string,
  program: ProblemProgram,
  isStudentFile: FileTest,
  context: Context,
): IncludedProgram {
  const { root, libraries, isSecret } = context;
  const refuse = (message: string): InputError => new InputError({ file: program.path, message });
  let source: Source;
  try {
    source = program.readSource();
  } catch (error) {
    throw refuse(`The ${role} of ${id} cannot be read. ${messageOf(error)}`);
  }
  const [alias] = Object.keys(source.aliases ?? {});
  if (alias !== undefined) {
    throw refuse(
      `The ${role} of ${id} imports ${alias} through tsconfig.json, which the handout does not hold. Import it by a relative path.`,
    );
  }
  const top = resolve(root, program.path);
  const base = findSourceRoot(top, source);
  const offered = Object.entries(source.files)
    .map(([name, content]) => ({ path: join(base, name), content, isEntry: name === source.entry }))
    .filter(({ path, isEntry }) => isEntry || !isStudentFile(path));
  const needed = findNeeded(offered, source.language, (path) => isWithin(path, top) && !isSecret(path));
  const secret = needed.find(({ path }) => isSecret(path));
  if (secret) {
    const fix = 'Move the code that they share into a file of its own.';
    throw refuse(
      `The handout needs this ${role}, but it would give away ${relativePath(root, secret.path)}, which is a solution or a generator. ${fix}`,
    );
  }
  // Files keep their places, so that their relative imports still work.
  const place = (path: string): string => {
    if (isWithin(path, root)) return relativePath(root, path);
    const library = libraries.find(({ folder }) => isWithin(path, folder));
    if (library) return join(library.path, relativePath(library.folder, path));
    return join(
      'problems',
      id,
      role.replace(' ', '-'),
      relativePath(statOf(top)?.isDirectory() ? top : dirname(top), path),
    );
  };
  return {
    role,
    program,
    path: place(top),
    files: Object.fromEntries(needed.map(({ path, content }) => [place(path), content])),
  };
}

/** Finds the folder from which a source's paths start. */
function findSourceRoot(top: string, { entry }: Source): string {
  let folder = top;
  while (folder !== dirname(folder) && !(isWithin(join(folder, entry), top) && statOf(join(folder, entry))))
    folder = dirname(folder);
  return folder;
}

interface SourceFile {
  readonly path: string;
  readonly content: Content;
  readonly isEntry: boolean;
}

/** A source holds every file beside it whose name it mentions, even in a comment. Only real imports count here. */
function findNeeded(offered: readonly SourceFile[], language: string, isInOwnFolder: FileTest): SourceFile[] {
  const { imports = USUAL_IMPORTS } = findBuiltIn(language) ?? {};
  // The files in the folder of a C, Java or Go program need not name each other.
  const needed = new Set(
    offered.filter(({ path, isEntry }) => isEntry || (imports.style !== 'modules' && isInOwnFolder(path))),
  );
  // The loop also visits the files that it adds.
  for (const user of needed) {
    const isNamed = nameTestOf(imports.importsIn(searchableText(bytesOf(user.content)), user.path), imports);
    for (const file of offered) if (isNamed(file.path)) needed.add(file);
  }
  return [...needed];
}
