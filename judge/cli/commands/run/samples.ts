import { basename, dirname, join, parse } from 'node:path';
import { type FilePair, pairFiles } from '../../../authoring/import/pairs.ts';
import { kindOf } from '../../../discovery/source-tree.ts';
import { bytesOf, contentOfFile } from '../../../files/content.ts';
import { namesIn, statOf } from '../../../files/paths.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { SourceKind } from '../../../model/settings.ts';

/** `oj` writes to test/, and atcoder-cli to tests/. */
export const SAMPLE_FOLDERS = ['test', 'tests'];

const SAMPLE_FILE = /^[^.].*\.(in|out|ans)$/i;
/** A name that starts like a problem's id: `abc300_a-1`, `1260`, `1850A`, `b2`. */
const PROBLEM_ID = /^(?:[a-z]*\d{3,}[_-]?[a-z]|[1-9]\d{3,})(?![a-z\d])|^[a-z](?![a-z])/;
/** The first bytes of an ELF and of a Mach-O program, such as a compiler's a.out. */
const PROGRAM_MARKS = ['7f454c46', 'cffaedfe'];

export interface Samples {
  /** The paths are relative to the file's folder. */
  readonly pairs: readonly FilePair[];
  /** The inputs that have no answer. */
  readonly unanswered: readonly string[];
}

/** Finds the samples of a file that has no workspace. It throws if it cannot tell which of them are the file's. */
export function findSamples(file: string, kinds: readonly SourceKind[]): Samples {
  const folder = dirname(file);
  const paths = sampleFilesIn(folder);
  // Beside an .ans file, an .out file is what a program printed.
  const answered = new Set(paths.filter((path) => /\.ans$/i.test(path)).map((path) => path.slice(0, -4)));
  const { pairs, unpaired } = pairFiles(
    paths.filter((path) => !(/\.out$/i.test(path) && answered.has(path.slice(0, -4)))),
  );
  const programs = namesIn(folder).flatMap((name) => (kindOf(name, kinds) ? stemOf(name) : []));
  programs.sort((a, b) => b.length - a.length);
  const problemOf = (input: string): string | undefined => {
    const name = stemOf(input);
    const program = programs.find((stem) => isNamedAfter(name, stem));
    // `1.in` and `test1.in` are numbered cases, even beside 1.py or test.py.
    const isNumbered = /^(\d{1,3}|(tests?|samples?|examples?|input|case)(?![a-z]).*)$/.test(name);
    const isOneOfSeveral = programs.filter((stem) => /^\d+$/.test(stem)).length > 1 && /^\d/.test(name);
    return isNumbered && !isOneOfSeveral ? undefined : (program ?? PROBLEM_ID.exec(name)?.[0]);
  };
  const inputs = unpaired.filter((path) => /\.in$/i.test(path));
  const problems = new Set(pairs.flatMap(({ input }) => problemOf(input) ?? []));
  const stem = stemOf(file);
  const lacksAnswer = inputs.some((input) => problemOf(input) === stem);
  const [only] = problems;
  const isShared =
    !lacksAnswer && problems.size === 1 && only !== undefined && !programs.includes(only) && !isProblemId(stem);
  const own = isShared ? only : stem;
  const isOwn = (input: string): boolean => [own, undefined].includes(problemOf(input));
  const chosen = pairs.filter(({ input }) => isOwn(input));
  const isUnclear = problems.size > 1 && !problems.has(own);
  if (!lacksAnswer && (isUnclear || (pairs.length > 0 && chosen.length === 0))) {
    const named = [...problems].slice(0, 5).join(', ');
    throw new InputError(
      `The samples near ${basename(file)} are named after ${problems.size > 1 ? 'several problems' : 'another problem'} (${named}). Name its own samples after it, as in ${parse(file).name}-1.in and ${parse(file).name}-1.out, or give each problem a folder.`,
    );
  }
  return { pairs: chosen, unanswered: inputs.filter(isOwn) };
}

export function hasSamplesNear(file: string): boolean {
  return sampleFilesIn(dirname(file)).some((path) => /\.in$/i.test(path));
}

function sampleFilesIn(folder: string): string[] {
  return ['', ...SAMPLE_FOLDERS]
    .flatMap((sub) => namesIn(join(folder, sub)).flatMap((name) => (SAMPLE_FILE.test(name) ? join(sub, name) : [])))
    .filter((path) => isData(join(folder, path)));
}

function stemOf(path: string): string {
  return parse(path).name.normalize().toLowerCase();
}

function isProblemId(stem: string): boolean {
  return PROBLEM_ID.exec(stem)?.[0] === stem;
}

/** `a`, `a2` and `a-big` are named after `a`, but `ab` is not, and `10` is not named after `1`. */
function isNamedAfter(name: string, stem: string): boolean {
  return name.startsWith(stem) && (/\d$/.test(stem) ? /^($|[ ._-])/ : /^($|[\d ._-])/).test(name.slice(stem.length));
}

function isData(path: string): boolean {
  return statOf(path)?.isFile() === true && !PROGRAM_MARKS.includes(bytesOf(contentOfFile(path), 0, 4).toString('hex'));
}
