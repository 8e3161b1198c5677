import { posix } from 'node:path';
import { isEntryName } from '../../discovery/source-tree.ts';
import { groupBy } from '../../model/group-by.ts';
import { stemOf, withoutTxt } from './file-names.ts';
import { canServe, imports, includesHeaderOf, lacksMain } from './imports.ts';
import type { StudentFile } from './student-files.ts';

/** Words by which a student marks the version that counts. */
const LATER =
  /final|last|latest|new|fix|real|submi|updat|revis|correct|copy|second|sol[uv]|answer|my|done|최종|수정|제출|복사|풀이/i;

/** Returns the files that may be a problem's entry. A file is ruled out only where that needs no guess. */
export function findEntryCandidates(
  files: readonly StudentFile[],
  problem: string,
  isOnlyProblem: boolean,
): StudentFile[] {
  const sources = files.filter(({ role, ignored }) => role === 'source' && !ignored);
  const likeliest = findLikeliest(sources, problem, isOnlyProblem);
  const versions = sources.filter(
    (file) =>
      !likeliest.includes(file) &&
      likeliest.some((entry) => isNumberedVersion(file, entry)) &&
      !sources.some((user) => uses(user, file)),
  );
  return [...likeliest, ...versions];
}

/** sum2.py names no problem, but beside sum.py it may be the version that the student meant. */
function isNumberedVersion(file: StudentFile, entry: StudentFile): boolean {
  const unnumbered = file.name.replace(/(?<=\p{L})\d(?=\.[^./]+$)/u, '');
  return unnumbered === entry.name && file.origin === entry.origin && !file.problems?.length && !lacksMain(file);
}

function findLikeliest(sources: readonly StudentFile[], problem: string, isOnlyProblem: boolean): StudentFile[] {
  return [...groupBy(sources, ({ origin = '' }) => origin).values()].flatMap((own) => {
    const folders = new Set(own.filter(({ problems }) => problems?.includes(problem)).map(folderOf));
    // The number in 9663/final_2026.py does not have to be another problem's id.
    const isNamed = (file: StudentFile): boolean =>
      file.problems?.length === 0 ? folders.has(folderOf(file)) : Boolean(file.problems?.includes(problem));
    const meant = isOnlyProblem ? own : withoutOthersHelpers(own.filter(isNamed), own, problem);
    const drivers = isOnlyProblem ? [] : findDrivers(meant, own);
    if (drivers.length > 0) {
      const isShared = own.some(
        (file) => file.problems?.length && !isNamed(file) && drivers.some((driver) => uses(driver, file)),
      );
      return isShared ? [...drivers, ...meant] : drivers;
    }
    // solution.py, which imports stack.py, may be the program for the problem stack, or only a test of it.
    const importers = isOnlyProblem
      ? []
      : own.filter((file) => file.problems === undefined && !lacksMain(file) && meant.some((one) => uses(file, one)));
    if (importers.length > 0 && !meant.some(hasEntryName)) return [...meant, ...importers];
    if (meant.length < 2) return meant;
    const programs = prefer(meant, (file) => !lacksMain(file));
    const named = programs.filter(isNamed);
    if (!isOnlyProblem || named.length === 0) return keepLikeliest(programs);
    const untold = programs.filter(({ problems }) => problems === undefined);
    const best = keepLikeliest(named);
    const competitors = untold.filter((file) =>
      best.some((one) => uses(file, one) || (hasEntryName(file) && !isBesideFolderOf(one, file))),
    );
    return withoutHelpers([...best, ...competitors], hasEntryName);
  });
}

/** Finds the files that a policy's `entry` names: by the student's path, the download's path, or the end of either. */
export function findFilesNamed(files: readonly StudentFile[], typed: string): StudentFile[] {
  const wanted = typed.normalize().replaceAll('\\', '/').replace(/^\.\//, '');
  const tests = [
    (path: string): boolean => path === wanted,
    (path: string): boolean => path.endsWith(`/${wanted}`),
    (path: string): boolean => path.endsWith(`_${wanted}`),
  ];
  for (const test of tests) {
    const found = files.filter(
      ({ item, name }) => item.type !== 'clutter' && (test(name) || test(item.path.normalize())),
    );
    if (found.length > 0) return prefer(found, ({ ignored }) => !ignored);
  }
  return [];
}

/** Returns the shortest name that identifies the file in a policy. */
export function nameForPolicy(file: StudentFile, files: readonly StudentFile[]): string {
  const isOwn = (name: string): boolean => findFilesNamed(files, name).every((one) => one === file);
  return [posix.basename(file.name), file.name].find(isOwn) ?? file.item.path;
}

/** A driver names no problem, and uses the files that do. An example is main.cpp beside stack.cpp. */
function findDrivers(meant: readonly StudentFile[], own: readonly StudentFile[]): StudentFile[] {
  if (meant.length === 0 || meant.some(hasEntryName)) return [];
  const areLibraries = meant.every(lacksMain);
  return own.filter(
    (file) =>
      file.problems === undefined &&
      (areLibraries
        ? meant.some((one) => uses(file, one))
        : hasEntryName(file) && meant.every((one) => uses(file, one))) &&
      !lacksMain(file),
  );
}

/** If stack/main.py imports stack/queue.py, then any other file for the problem "queue" is preferred. */
function withoutOthersHelpers(
  meant: readonly StudentFile[],
  own: readonly StudentFile[],
  problem: string,
): StudentFile[] {
  const mains = own.filter((file) => file.problems?.length && !file.problems.includes(problem) && hasEntryName(file));
  return prefer(meant, (file) => !mains.some((main) => folderOf(main) === folderOf(file) && uses(main, file)));
}

function keepLikeliest(files: readonly StudentFile[]): StudentFile[] {
  const exact = files.find(({ isNamedExactly }) => isNamedExactly);
  const named = files.filter(
    (file) => hasEntryName(file) || (file.isNamedForProblem && !(exact && isOlderCopy(file, exact))),
  );
  if (named.length === 0) {
    const programs = withoutHelpers(files, () => true);
    return prefer(programs, ({ name }) => stemOf(name) !== '__init__');
  }
  // A file that imports sum.ts may be the program, or only a test of it.
  const users = files.filter((file) => !named.includes(file) && named.some((one) => !isMain(one) && uses(file, one)));
  return withoutHelpers([...named, ...users], (user) => named.includes(user));
}

/** sum_old.py is an older copy of sum.py. sum_v2.py and sum_final.py are not, since the student may have meant them. */
export function isOlderCopy(file: StudentFile, exact: StudentFile): boolean {
  const stem = stemOf(file.name).toLowerCase();
  const rest = stem.replace(stemOf(exact.name).toLowerCase(), '');
  return !file.isNamedExactly && rest !== stem && !/\d/.test(rest) && !LATER.test(rest);
}

/** True if the file lies outside the entry's folder and not above it, like other/main.py for sum/main.py. */
function isBesideFolderOf(entry: StudentFile, file: StudentFile): boolean {
  const isAbove = folderOf(file) === '.' || entry.name.startsWith(`${folderOf(file)}/`);
  return !entry.isNamedForProblem && !isAbove;
}

function withoutHelpers(files: readonly StudentFile[], counts: (user: StudentFile) => boolean): StudentFile[] {
  const users = files.filter(counts);
  return prefer(files, (file) => !users.some((user) => uses(user, file)));
}

export function uses(user: StudentFile, file: StudentFile): boolean {
  return user !== file && (imports(user, file) || includesHeaderOf(user, file)) && canServe(file, user);
}

function hasEntryName({ name, hint }: StudentFile): boolean {
  return hint !== '' && isEntryName(withoutTxt(name));
}

function folderOf({ name }: StudentFile): string {
  return posix.dirname(name);
}

function isMain({ name }: StudentFile): boolean {
  return /(^|\/)main\.[^/]+$/i.test(name);
}

/** Returns the files that pass the test, or all the files if none passes. */
function prefer(files: readonly StudentFile[], passes: (file: StudentFile) => boolean): StudentFile[] {
  const passing = files.filter(passes);
  return passing.length > 0 ? passing : [...files];
}
