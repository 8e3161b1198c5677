import { isUtf8 } from 'node:buffer';
import { Document, isMap, isScalar, visit } from 'yaml';
import { normaliseCaseData } from '../files/case-data.ts';
import { bytesOf } from '../files/content.ts';
import type { Content } from '../model/content.ts';
import type { Callee } from '../model/problem.ts';
import { KB } from '../model/units.ts';
import { JSON_KEYS, toCallKeys } from './call-entries.ts';
import type { NewFiles } from './checked-write.ts';

const MAX_INLINE_BYTES = KB;
/** This limit keeps a file with many small cases far below the largest size that the judge reads. */
const MAX_TOTAL_INLINE_BYTES = 512 * KB;
const UNFIT_FOR_YAML = /[^\P{C}\n\t]|[^\P{Z} ]/u;

/** A case whose input a generator prints. */
export interface NewGeneratedCase {
  readonly name: string;
  readonly generator: string;
  readonly generate: string;
  readonly answer?: Content;
}

export interface NewCase {
  /** The preferred name. A number is added if another case has that name. */
  readonly name: string;
  readonly group?: string;
  readonly sample?: boolean;
  readonly input: Content;
  readonly answer?: Content;
  readonly raw?: boolean;
  readonly exit?: number;
  /** The input and the answer are calls of this function or class. */
  readonly callee?: Callee;
}

/** A case as it is written in the YAML file. */
export type YamlCase = Readonly<Record<string, string>> & { readonly name: string };

interface Taken {
  readonly names: readonly string[];
  /** Whether a file exists at `path`, which is relative to testcases/. */
  hasFile(path: string): boolean;
}

/** Short text goes into the entries, and all other data into files under `testcases/<id>/`. */
export function toYamlCases(
  id: string,
  cases: readonly (NewCase | NewGeneratedCase)[],
  taken: Taken = { names: [], hasFile: () => false },
): { entries: YamlCase[]; files: NewFiles } {
  const names = new Set(taken.names.map((name) => name.trim().normalize()));
  const stems = new Set<string>();
  const files = new Map<string, Content>();
  let inlineBytes = 0;
  const isFreeStem = (stem: string): boolean =>
    !stems.has(stem.toLowerCase()) && !taken.hasFile(`${id}/${stem}.in`) && !taken.hasFile(`${id}/${stem}.out`);
  const entries = cases.map((listed): YamlCase => {
    const { name: wish, answer } = listed;
    const raw = 'raw' in listed && listed.raw === true;
    const name = firstFree(oneLine(wish) || 'case', (one) => !names.has(one));
    const stem = firstFree(fileStemOf(name) || 'case', isFreeStem);
    names.add(name);
    stems.add(stem.toLowerCase());
    const storeData = (key: string, extension: string, content: Content): Record<string, string> => {
      const text = inlineBytes < MAX_TOTAL_INLINE_BYTES ? inlineText(content, raw) : undefined;
      inlineBytes += text?.length ?? 0;
      if (text !== undefined) return { [key]: text };
      files.set(`testcases/${id}/${stem}.${extension}`, content);
      return { [`${key}File`]: `${id}/${stem}.${extension}` };
    };
    if ('generate' in listed) {
      const { generator, generate } = listed;
      return { name, generator, generate, ...(answer && storeData('output', 'out', answer)) };
    }
    const { group, sample, input, callee, exit } = listed;
    const isShort = [input, answer].every((data) => !data || inlineText(data, false) !== undefined);
    const callKeys = callee && isShort ? toCallKeys(callee, input, answer) : undefined;
    return {
      name,
      ...(group && { group }),
      ...(sample && { sample: 'true' }),
      ...(raw && { raw: 'true' }),
      ...(callKeys ?? { ...storeData('input', 'in', input), ...(answer && storeData('output', 'out', answer)) }),
      ...(exit !== undefined && { exit: String(exit) }),
    };
  });
  return { entries, files };
}

/** Formats the entry as a YAML table, without a final newline. An entry that only names files takes one line. */
export function entryYaml(
  entry: YamlCase,
  inBraces = ('inputFile' in entry || 'generate' in entry) && !('output' in entry),
): string {
  const { texts, jsons } = splitEntry(entry);
  const table = textsYaml(texts, inBraces);
  const pairs = jsons.map(([key, json]) => `${key}: ${json}`);
  return inBraces ? `${[table.slice(0, -' }'.length), ...pairs].join(', ')} }` : [table, ...pairs].join('\n');
}

/** Separates the keys that hold text from those that hold JSON. */
export function splitEntry(entry: YamlCase): { texts: Record<string, string>; jsons: [string, string][] } {
  const pairs = Object.entries(entry);
  return {
    texts: Object.fromEntries(pairs.filter(([key]) => !JSON_KEYS.includes(key))),
    jsons: pairs.filter(([key]) => JSON_KEYS.includes(key)),
  };
}

function textsYaml(texts: Record<string, string>, inBraces: boolean): string {
  const document = new Document(texts, { schema: 'failsafe' });
  if (isMap(document.contents)) document.contents.flow = inBraces;
  visit(document, {
    Pair(_, { value }): void {
      if (!isScalar<string>(value)) return;
      const isBlock = !inBraces && /^\S/.test(value.value) && /\S[ \t]*\n$/.test(value.value);
      const isPlain = /^-?[\p{L}\p{N}]([\p{L}\p{N} ./_+-]*[\p{L}\p{N}.])?$/u.test(value.value);
      value.type = isBlock ? 'BLOCK_LITERAL' : isPlain ? 'PLAIN' : 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).slice(0, -1);
}

/** Formats the entries as items of a YAML block list. */
export function listYaml(entries: readonly YamlCase[], margin = '  '): string {
  return entries.map((entry) => `${margin}- ${entryYaml(entry).replace(/\n(?!\n)/g, `\n${margin}  `)}\n`).join('');
}

export function oneLine(text: string): string {
  return text
    .normalize()
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ')
    .trim();
}

/** Returns text that is safe to use in a file name. The result may be empty. */
export function fileStemOf(text: string): string {
  const words = text.normalize().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return [...words.join('-')].slice(0, 50).join('').replace(/-$/, '');
}

export function firstFree(wish: string, isFree: (name: string) => boolean): string {
  let name = wish;
  for (let number = 2; !isFree(name); number++) name = `${wish}-${number}`;
  return name;
}

function inlineText(content: Content, raw: boolean): string | undefined {
  if (content.sizeBytes > MAX_INLINE_BYTES) return undefined;
  const bytes = bytesOf(raw ? content : normaliseCaseData(content));
  const text = bytes.toString();
  if (!isUtf8(bytes) || UNFIT_FOR_YAML.test(text)) return undefined;
  return !raw && /^.+\n$/.test(text) ? text.slice(0, -1) : text;
}
