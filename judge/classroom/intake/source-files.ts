import { posix } from 'node:path';
import { indexByWord } from '../../discovery/by-name.ts';
import {
  canServe,
  createAliasSearch,
  imports,
  includesHeaderOf,
  isLinked,
  lacksMain,
  mayImport,
} from '../../discovery/candidate.ts';
import { withoutTxt } from '../../discovery/file-names.ts';
import type { GivenFiles } from '../../discovery/given-files.ts';
import { withAliases } from '../../discovery/imports.ts';
import { FILE_REASONS, SOURCE_FAULTS } from '../../messages/files.ts';
import type { Content } from '../../model/content.ts';
import { groupBy } from '../../model/group-by.ts';
import { type Source, SourceError } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import { checkSourceLimits } from '../../workspace/solutions/source.ts';
import { describeReadError } from './items.ts';
import type { UnpackStore } from './store.ts';
import type { StudentFile } from './student-files.ts';

const COPY_MARK = /((?<![ _-])[ _-]+(old|bak|backup|copy|복사본)| ?\(\d+\))(?=\.\w+$)/i;

/** Returns the entry and the student's other files that its build may need, and the names of those behind an alias. */
export function collectSourceFiles(
  entry: StudentFile,
  files: readonly StudentFile[],
  problem: string,
  given?: GivenFiles,
): { parts: StudentFile[]; aliases: Map<string, string> } {
  const usable = files.filter((file) => file !== entry && file.item.type !== 'clutter' && canServe(file, entry));
  // If a file has several versions, only the version that counts is offered.
  const offered = [...groupBy(usable, ({ name }) => name)].flatMap(([name, versions]) =>
    name === entry.name ? [] : (versions.find(({ ignored }) => !ignored) ?? versions.slice(-1)),
  );
  const isOwn = ({ problems = [] }: StudentFile): boolean =>
    problems.every((id) => id === problem || entry.problems?.includes(id));
  const isUsable = (file: StudentFile): boolean =>
    !file.fault && file.text() !== '' && !(file.role === 'source' && file.ignored);
  const isPossibleHelper = (file: StudentFile): boolean =>
    isOwn(file) &&
    ((isLinked(file) && hasUnreadableText(file)) || (isUsable(file) && (!isLinked(file) || lacksMain(file))));
  const near = offered.filter((file) => isBelow(file, posix.dirname(entry.name)));
  const units = isLinked(entry) ? near.filter((file) => isLinked(file) && isPossibleHelper(file)) : [];
  // Unit tests reach the entry under the reference's name, so another file of that name would stand in its way.
  const taken = [...units, ...(given?.namedLikeTested(near, ({ name }) => name) ?? [])];
  const tested = near.filter((file) => given?.isUsedByTests(file.name) && isUsable(file) && !taken.includes(file));
  const parts = new Set([entry, ...withoutCopies(keepNearestOfEachName([...units, ...tested], entry))]);
  const candidatesOf = indexByWord(offered, ({ name }) => name);
  const aliasedBy = createAliasSearch(entry, offered);
  const aliases = new Map<string, string>();
  // A loop over a Set also visits the files that the loop adds.
  for (const user of parts) {
    const wanted = candidatesOf(user.text()).filter(
      (file) =>
        imports(user, file) ||
        (includesHeaderOf(user, file) && isUsable(file)) ||
        (mayImport(user, file) && isPossibleHelper(file)),
    );
    for (const file of keepNearestOfEachName(wanted, user)) parts.add(file);
    for (const [alias, file] of aliasedBy(user)) {
      parts.add(file);
      aliases.set(alias, file.name);
    }
  }
  return { parts: [...parts], aliases };
}

/** Paths start at the files' common folder, so that a wrapper folder does not change them. Throws a `SourceError`. */
export function buildSource(
  parts: readonly StudentFile[],
  language: string,
  store: UnpackStore,
  aliases: Map<string, string>,
): Source {
  const sizes: number[] = [];
  for (const { item } of parts) {
    if (!item.data)
      throw new SourceError(SOURCE_FAULTS.file({ path: item.path, reason: item.fault ?? FILE_REASONS.irregular() }));
    checkSourceLimits(sizes, item.path, item.data.sizeBytes);
    sizes.push(item.data.sizeBytes);
  }
  let root = posix.dirname(parts[0]?.name ?? '');
  while (!parts.every((file) => isBelow(file, root))) root = posix.dirname(root);
  const pathOf = (name: string): string => withoutTxt(root === '.' ? name : name.slice(root.length + 1));
  const named = parts.map((file): [string, Content] => [pathOf(file.name), store.keep(readBytes(file))]);
  const entry = named[0]?.[0] ?? '';
  const files = Object.fromEntries(named.sort(([a], [b]) => compareText(a, b)));
  return withAliases({ language, entry, files, libraries: [] }, aliases, pathOf);
}

function readBytes({ item }: StudentFile): Buffer {
  try {
    return item.data?.read() ?? Buffer.alloc(0);
  } catch (error) {
    throw new SourceError(SOURCE_FAULTS.file({ path: item.path, reason: describeReadError(error) }));
  }
}

/** The build may need a file that cannot be read. Such a file is included, and the source is then refused. */
function hasUnreadableText({ item, ignored, text }: StudentFile): boolean {
  return !ignored && (!item.data || text() === '');
}

/** Two linked files that define Node would clash. A script imports by path, so its files may share a name. */
function keepNearestOfEachName(files: readonly StudentFile[], user: StudentFile): StudentFile[] {
  const distance = ({ name }: StudentFile): number => posix.relative(`/${user.name}`, `/${name}`).split('/').length;
  return [...groupBy(files, ({ name }) => posix.basename(name)).values()].flatMap((sameName) => {
    if (sameName.length === 1) return sameName;
    const least = Math.min(...sameName.map(distance));
    return sameName.filter((file) => !isLinked(file) || distance(file) === least);
  });
}

/** Drops a copy such as heap_old.c, which would define everything in heap.c a second time. */
function withoutCopies(files: readonly StudentFile[]): StudentFile[] {
  const names = new Set(files.map(({ name }) => name));
  return files.filter(({ name }) => !COPY_MARK.test(name) || !names.has(name.replace(COPY_MARK, '')));
}

function isBelow({ name }: StudentFile, folder: string): boolean {
  return folder === '.' || name.startsWith(`${folder}/`);
}
