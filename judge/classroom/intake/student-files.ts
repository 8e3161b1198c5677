import { posix } from 'node:path';
import { type Candidate, NOT_SOURCE } from '../../discovery/candidate.ts';
import { isNamedAsSource, isOtherArchive, stemOf, unwrapped, withoutTxt } from '../../discovery/file-names.ts';
import type { GivenFiles } from '../../discovery/given-files.ts';
import { kindOf } from '../../discovery/source-tree.ts';
import { isAskedFor, isTest } from '../../discovery/tests.ts';
import { CLIMBS_OUT } from '../../files/archive/names.ts';
import { FILE_REASONS, SOURCE_FAULTS } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { escapePattern } from '../../model/escape-pattern.ts';
import { SourceError } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { formatBytes, KB, MB } from '../../model/units.ts';
import { readText } from './items.ts';
import type { LayoutContext, OwnedItem } from './layouts/layout.ts';

/** One of a student's files, with what is known about its purpose. */
export type StudentFile = OwnedItem & Omit<Candidate, 'item'>;

const READ_BYTES = 32 * MB;
const PREVIEW_BYTES = 64 * KB;
const BUILD_OUTPUT = /(^|\/)(dist|build|out|target|bin|obj|coverage|cmake-build-[^/]*)\//i;
const TOOLING = /(\.(test|spec|config)|_test)\.\w+$|(^|\/)(test_[^/]*|conftest|setup)\.py$|(^|\/)(tests?|__tests__)\//i;
const SCRIPT = /\.(sh|sql|kts)$/i;
const COMPILED_SCRIPT = /^["']use strict["'];|__esModule|sourceMappingURL|^export \{\};/m;
const LINK = /href=|>\s*https?:/i;
const CODE = /#include\s*(<|&lt;|")|\bvoid\s+main\b|\b(console\.log|print(f|ln)?|require|input)\(|\bdef \w+\(/;

/** `ownWords` are the student's id and name, which must not be mistaken for a problem's name. */
export function describeFiles(
  ownedItems: readonly OwnedItem[],
  ownWords: readonly string[],
  context: LayoutContext,
  givenFiles: ReadonlyMap<string, GivenFiles>,
): StudentFile[] {
  const words = ownWords.filter((word) => context.problemsIn(`${word}/`) !== undefined);
  const ownWord = new RegExp(words.map(spellingsOf).join('|'), 'gi');
  let readBytes = 0;
  const files = ownedItems.map((ownedItem): StudentFile => {
    let known: string | undefined;
    const text = (): string => {
      if (known === undefined) {
        if (readBytes > READ_BYTES) throw new SourceError(SOURCE_FAULTS.tooMuch({ limit: formatBytes(READ_BYTES) }));
        known = readText(ownedItem.item);
        readBytes += known.length;
      }
      return known;
    };
    const name = ownedItem.name.normalize();
    const told = (ownedItem.hint ?? name).normalize();
    const hint = words.length > 0 ? told.replace(ownWord, ' ') : told;
    const fileRole = classifyFile({ ...ownedItem, name }, context.kinds);
    const isNamedForProblem = fileRole.role === 'source' && Boolean(context.problemsIn(posix.basename(hint))?.length);
    return {
      ...ownedItem,
      ...fileRole,
      name,
      text,
      kind: kindOf(withoutTxt(name), context.kinds),
      problems: ownedItem.item.type === 'clutter' ? undefined : context.problemsIn(hint),
      isNamedForProblem,
      isNamedExactly: isNamedForProblem && needsEveryWord(hint, context),
    };
  });
  return withoutByproducts(files, givenFiles);
}

function needsEveryWord(path: string, { problemsIn }: LayoutContext): boolean {
  const words = stemOf(path).match(/\p{L}+|\p{N}+/gu) ?? [];
  return [words.slice(1), words.slice(0, -1)].every((fewer) => !problemsIn(`${fewer.join(' ')}/`)?.length);
}

/** The pattern avoids Unicode classes, which would take milliseconds to compile for each student. */
function spellingsOf(word: string): string {
  const letters = escapePattern(word).replace(/[ _-]/g, '[ _-]?');
  return `(?<![a-z\\d])${letters}(?![a-z\\d])`;
}

type FileRole = Pick<StudentFile, 'role' | 'fault' | 'ignored'>;

function classifyFile(ownedItem: OwnedItem, kinds: readonly SourceKind[]): FileRole {
  const { item, name, ignored, isOnlineText } = ownedItem;
  const text = (): string => readText(item, PREVIEW_BYTES);
  const other = (reason: Message): FileRole => ({ role: 'other', fault: item.fault, ignored: ignored ?? reason });
  const as = (role: FileRole['role'], fault?: Message): FileRole => ({ role, fault: item.fault ?? fault, ignored });
  if (item.type === 'clutter') return other(FILE_REASONS.clutter());
  if (item.fault?.id === CLIMBS_OUT.id) return as('opaque');
  if (isOtherArchive(name)) return as('opaque', FILE_REASONS.otherArchive());
  if (isNamedAsSource(name, kinds)) {
    const isBlank = item.data?.sizeBytes === 0 || (item.data && item.data.sizeBytes < 64 && /^\s+$/.test(text()));
    if (isBlank) return other(FILE_REASONS.empty());
    if (kindOf(name, kinds)) return as('source');
    if (unwrapped(name) !== name) return as('source', FILE_REASONS.savedAs({ extension: posix.extname(name) }));
    return as('source', FILE_REASONS.otherLanguage());
  }
  if (item.fault) return /\.(pdf|docx?|md|png|jpe?g)$/i.test(name) ? other(NOT_SOURCE) : as('opaque');
  if (isOnlineText && (CODE.test(text()) || LINK.test(text()))) {
    return as('opaque', FILE_REASONS.onlineText());
  }
  const isText = /(^|\/)[^./]+$|\.(txt|rtf)$/i.test(name) && !/readme|makefile|licen[sc]e/i.test(name);
  if (isText && CODE.test(text()) && !text().includes('\0')) return as('opaque', FILE_REASONS.noExtension());
  return other(NOT_SOURCE);
}

/** Marks build output, copies, tests and scripts as ignored, unless the student has no other source. */
function withoutByproducts(files: readonly StudentFile[], givenFiles: ReadonlyMap<string, GivenFiles>): StudentFile[] {
  const names = new Set(files.map(({ name }) => name));
  const sources = files.filter(({ role, ignored }) => role === 'source' && !ignored);
  const originals = new Set(sources.filter(({ fault }) => !fault).map(({ name }) => name));
  const reasonOf = ({ name, kind, item, fault }: StudentFile): Message | undefined => {
    if (fault && originals.has(unwrapped(name))) return FILE_REASONS.copy({ file: posix.basename(unwrapped(name)) });
    const isCompiled =
      /\.[cm]?js$/.test(name) &&
      names.has(name.replace(/js$/, 'ts')) &&
      COMPILED_SCRIPT.test(readText(item, PREVIEW_BYTES));
    if (isCompiled || BUILD_OUTPUT.test(name)) return FILE_REASONS.buildOutput();
    const isTooling =
      TOOLING.test(name) ||
      (kind ? isTest({ name, kind, text: () => readText(item, PREVIEW_BYTES) }) : SCRIPT.test(name));
    const isAsked = (): boolean => [...givenFiles].some(([id, given]) => isAskedFor(name, id, given));
    return isTooling && !isAsked() ? FILE_REASONS.tooling() : undefined;
  };
  const proper = sources.filter((file) => !reasonOf(file));
  const covered = new Set(proper.flatMap(({ problems }) => problems ?? []));
  return files.map((file) => {
    const hasBetter = proper.length > 0 && (file.problems ?? []).every((problem) => covered.has(problem));
    return file.role === 'source' && hasBetter ? { ...file, ignored: file.ignored ?? reasonOf(file) } : file;
  });
}
