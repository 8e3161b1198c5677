import { posix } from 'node:path';
import { groupBy } from '../model/group-by.ts';
import { type Candidate, canServe, imports, includesHeaderOf, lacksMain } from './candidate.ts';
import { stemOf, withoutTxt } from './file-names.ts';
import { isEntryName } from './source-tree.ts';

/** Words by which a student marks the version that counts. */
const LATER =
  /final|last|latest|new|fix|real|submi|updat|revis|correct|copy|second|sol[uv]|answer|my|done|최종|수정|제출|복사|풀이/i;

/** Returns the files that may be a problem's entry. A file is ruled out only where that needs no guess. */
export function findEntryCandidates<File extends Candidate>(
  files: readonly File[],
  problem: string,
  isOnlyProblem: boolean,
): File[] {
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
function isNumberedVersion(file: Candidate, entry: Candidate): boolean {
  const unnumbered = file.name.replace(/(?<=\p{L})\d(?=\.[^./]+$)/u, '');
  return unnumbered === entry.name && file.origin === entry.origin && !file.problems?.length && !lacksMain(file);
}

function findLikeliest<File extends Candidate>(
  sources: readonly File[],
  problem: string,
  isOnlyProblem: boolean,
): File[] {
  return [...groupBy(sources, ({ origin = '' }) => origin).values()].flatMap((own) => {
    const folders = new Set(own.filter(({ problems }) => problems?.includes(problem)).map(folderOf));
    // The number in 9663/final_2026.py does not have to be another problem's id.
    const isNamed = (file: File): boolean =>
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

/** A driver names no problem, and uses the files that do. An example is main.cpp beside stack.cpp. */
function findDrivers<File extends Candidate>(meant: readonly File[], own: readonly File[]): File[] {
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
function withoutOthersHelpers<File extends Candidate>(
  meant: readonly File[],
  own: readonly File[],
  problem: string,
): File[] {
  const mains = own.filter((file) => file.problems?.length && !file.problems.includes(problem) && hasEntryName(file));
  return prefer(meant, (file) => !mains.some((main) => folderOf(main) === folderOf(file) && uses(main, file)));
}

function keepLikeliest<File extends Candidate>(files: readonly File[]): File[] {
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
export function isOlderCopy(file: Candidate, exact: Candidate): boolean {
  const stem = stemOf(file.name).toLowerCase();
  const rest = stem.replace(stemOf(exact.name).toLowerCase(), '');
  return !file.isNamedExactly && rest !== stem && !/\d/.test(rest) && !LATER.test(rest);
}

/** True if the file lies outside the entry's folder and not above it, like other/main.py for sum/main.py. */
function isBesideFolderOf(entry: Candidate, file: Candidate): boolean {
  const isAbove = folderOf(file) === '.' || entry.name.startsWith(`${folderOf(file)}/`);
  return !entry.isNamedForProblem && !isAbove;
}

function withoutHelpers<File extends Candidate>(files: readonly File[], counts: (user: File) => boolean): File[] {
  const users = files.filter(counts);
  return prefer(files, (file) => !users.some((user) => uses(user, file)));
}

export function uses(user: Candidate, file: Candidate): boolean {
  return user !== file && (imports(user, file) || includesHeaderOf(user, file)) && canServe(file, user);
}

function hasEntryName({ name, hint }: Candidate): boolean {
  return hint !== '' && isEntryName(withoutTxt(name));
}

function folderOf({ name }: Candidate): string {
  return posix.dirname(name);
}

function isMain({ name }: Candidate): boolean {
  return /(^|\/)main\.[^/]+$/i.test(name);
}

/** Returns the files that pass the test, or all the files if none passes. */
export function prefer<File extends Candidate>(files: readonly File[], passes: (file: File) => boolean): File[] {
  const passing = files.filter(passes);
  return passing.length > 0 ? passing : [...files];
}
