// Which of a student's files and lines a note may point at.
import { bytesOf } from '../../../files/content.ts';
import { decodeText } from '../../../files/text.ts';
import type { Note } from '../../../model/class/class.ts';
import { SourceError } from '../../../model/problem.ts';
import { didYouMean } from '../../../model/suggest.ts';
import type { ClassMember } from '../../members.ts';
import { foldName } from '../../policy/rubric.ts';

interface JudgedFiles {
  readonly files: readonly { readonly problem: string; readonly file: string; readonly lines: number }[];
  /** False if a solution is not chosen yet, or cannot be read. */
  readonly areAll: boolean;
}

const known = new WeakMap<ClassMember, JudgedFiles>();

/** Returns the place, or else the cause and the fix. `problem/file` tells two files of one name apart. */
export function findPlace(member: ClassMember, typed: string, line: number): Omit<Note, 'text'> | string {
  if (line < 1 || line > 1e9) return 'names no real line. The first line is 1.';
  const { files, areAll } = judgedFilesOf(member);
  const name = typed.replaceAll('\\', '/');
  const tests: ((one: JudgedFiles['files'][number]) => boolean)[] = [
    ({ file }) => file === typed,
    ({ problem, file }) => `${problem}/${file}` === typed,
    ({ problem, file }) => foldName(`/${problem}/${file}`).endsWith(foldName(`/${name}`)),
  ];
  const fits = tests.map((test) => files.filter(test)).find(({ length }) => length > 0) ?? [];
  const [found, rival] = fits;
  if (rival) return `fits more than one file. Write ${fits.map((one) => `${one.problem}/${one.file}`).join(' or ')}.`;
  if (!found) {
    if (!areAll) return { file: typed, line };
    const names = [...new Set(files.map(({ file }) => file))];
    const fix =
      names.length > 0 ? ` Use one of ${names.slice(0, 10).join(', ')}.` : ' There is none, so remove the note.';
    return `names no file of ${member.id}'s solutions.${didYouMean(typed, names, fix)}`;
  }
  if (line > found.lines) return `is past the end of ${found.file}. Give a line from 1 to ${found.lines}.`;
  return { problem: found.problem, file: found.file, line };
}

export function nameOfFile(member: ClassMember, file: string, problem: string | undefined): string {
  const isShared = judgedFilesOf(member).files.some((one) => one.file === file && one.problem !== problem);
  return isShared && problem !== undefined ? `${problem}/${file}` : file;
}

function judgedFilesOf(member: ClassMember): JudgedFiles {
  const judged = known.get(member) ?? readJudgedFiles(member);
  known.set(member, judged);
  return judged;
}

function readJudgedFiles({ submission }: ClassMember): JudgedFiles {
  const perProblem = [...(submission?.attempts ?? [])].map(([problem, attempt]) => {
    if (attempt.state !== 'found') return undefined;
    try {
      return Object.entries(attempt.readSource().files).map(([file, content]) => {
        const text = decodeText(bytesOf(content)).replace(/(\r\n?|\n)$/, '');
        return { problem, file, lines: text.split(/\r\n?|\n/).length };
      });
    } catch (error) {
      if (error instanceof SourceError) return undefined;
      throw error;
    }
  });
  return { files: perProblem.flatMap((files) => files ?? []), areAll: !perProblem.includes(undefined) };
}
