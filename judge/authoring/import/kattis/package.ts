import { parseDocument } from 'yaml';
import * as z from 'zod';
import { bytesOf, contentOf } from '../../../files/content.ts';
import { decodeText } from '../../../files/text.ts';
import type { Content } from '../../../model/content.ts';
import { InputError, messageOf } from '../../../model/diagnostic.ts';
import { compareText } from '../../../model/report/result.ts';
import { MB } from '../../../model/units.ts';
import { type AdaptedPrograms, readAdapter } from '../../adapter/adapter.ts';
import type { SourceFiles } from '../links.ts';

const MAX_TEXT_BYTES = MB;
const MARKER = /(?<=^|\/)(problem\.yaml|domjudge-problem\.ini|data\/(sample|secret)\/.*)$/;
const DECIDES_VERDICTS = /^(data|include|output_validators?)(\/|$)|^(problem\.yaml|domjudge-problem\.ini|\.timelimit)$/;

export interface Package {
  /** The package's files by path, in lexicographic order. */
  readonly files: ReadonlyMap<string, Content>;
  /** Messages about what the import leaves out. Each step of the import adds its own. */
  readonly notes: string[];
}

export const positive = z.coerce.number().positive();

/** A command line, as one string or as a list. */
export const words = z.union([z.array(z.string()), z.string().transform((line) => line.split(/\s+/).filter(Boolean))]);

/** Finds the package among the files. It may be inside a wrapper folder, as in most zips. */
export function packageOf({ files, broken }: SourceFiles, shownAs: string): Package {
  const roots = [...files.keys()].filter((path) => MARKER.test(path)).map((path) => path.replace(MARKER, ''));
  const root = roots.reduce((a, b) => (b.length < a.length ? b : a), roots[0] ?? '');
  if (roots.length === 0)
    refuse(shownAs, 'It has no problem.yaml. For plain pairs of files, use `judge import tests`.');
  if (roots.some((other) => !other.startsWith(root))) refuse(shownAs, 'It holds several packages. Name one of them.');
  const inside = (paths: Iterable<string>): string[] =>
    [...paths].filter((path) => path.startsWith(root)).map((path) => path.slice(root.length));
  const notes = inside(broken).map((path) => {
    const cause = 'is a link to nothing within the package';
    if (DECIDES_VERDICTS.test(path)) refuse(path, `This ${cause}. Put a copy in its place.`);
    return `Left out ${path}: it ${cause}.`;
  });
  const paths = inside(files.keys()).sort(comparePaths);
  return { files: new Map(paths.map((path) => [path, files.get(root + path) as Content])), notes };
}

/** In the format 2025-09, a file does not exist if its name starts with a dash or has a character such as a space. */
export function withoutIgnoredFiles(pack: Package): Package {
  const ignored = new Set<string>();
  const kept = [...pack.files].filter(([path]) => {
    const parts = path.split('/');
    const depth = path === '.timelimit' ? -1 : parts.findIndex((part) => !/^\w[\w.-]*$/.test(part));
    if (depth >= 0) ignored.add(parts.slice(0, depth + 1).join('/'));
    return depth < 0;
  });
  if (ignored.size > 0)
    pack.notes.push(`Left out what the format ignores because of its name: ${[...ignored].join(', ')}.`);
  return { ...pack, files: new Map(kept) };
}

export function refuse(file: string, message: string): never {
  throw new InputError({ file, message });
}

/** The paths of the files at or below `path`. */
export function filesAt({ files }: Package, path: string): string[] {
  return [...files.keys()].filter((one) => one === path || one.startsWith(`${path}/`));
}

/** The paths of a folder's own files and folders. */
export function childrenOf(pack: Package, folder: string): string[] {
  const depth = folder.split('/').length + 1;
  const children = filesAt(pack, folder).map((path) => path.split('/', depth).join('/'));
  return [...new Set(children)].filter((path) => path !== folder);
}

/** Returns a file's text, or '' if the file is missing or too large to be source code or settings. */
export function textOf({ files }: Package, path: string): string {
  const content = files.get(path);
  return content && content.sizeBytes <= MAX_TEXT_BYTES ? decodeText(bytesOf(content)) : '';
}

/** Returns the programs that `judge export kattis` put behind an adapter in this folder, if it did. */
export function adaptedIn(pack: Package, folder: string): AdaptedPrograms | undefined {
  return readAdapter((name) => textOf(pack, `${folder}/${name}`));
}

/** Every scalar reaches the schema as text, and a key without a value is absent. */
export function readYaml<T>(pack: Package, file: string, schema: z.ZodType<T>): T {
  if ((pack.files.get(file)?.sizeBytes ?? 0) > MAX_TEXT_BYTES) refuse(file, 'It is larger than 1 MB. Shorten it.');
  const document = parseDocument(textOf(pack, file).replace(/\r\n?/g, '\n'), { schema: 'failsafe', merge: true });
  const [error] = document.errors;
  if (error) {
    const message = `This is not valid YAML (${error.message.split(' at line')[0]}). Fix it.`;
    throw new InputError({ file, line: error.linePos?.[0].line, message });
  }
  const reviver = (key: unknown, value: unknown): unknown =>
    key !== '' && typeof value === 'string' && /^(|~|null)$/.test(value) ? undefined : value;
  try {
    return schema.parse(document.toJS({ reviver }) || {});
  } catch (cause) {
    const issue = cause instanceof z.ZodError ? cause.issues[0] : undefined;
    const what = issue ? `"${issue.path.join('.')}" cannot be read (${issue.message})` : messageOf(cause);
    return refuse(file, `${what}. Fix it.`);
  }
}

/** Replaces each `{{name}}` with its constant, in the files where the Kattis format allows constants. */
export function withConstants(pack: Package, constants: ReadonlyMap<string, string>): Package {
  const fill = (path: string, content: Content): Content => {
    const isTemplate = /^(submissions|(in|out)put_validators?)\/|^statement\/.*\.md$|\/test_group\.yaml$/.test(path);
    if (!isTemplate || constants.size === 0) return content;
    const text = textOf(pack, path);
    const filled = text.replace(/\{\{([\w.]+)\}\}/g, (whole, name) => constants.get(name) ?? whole);
    return filled === text ? content : contentOf(filled);
  };
  return { ...pack, files: new Map([...pack.files].map(([path, content]) => [path, fill(path, content)])) };
}

/** Compares paths folder by folder and ignores a final `.in`, so that `1.in` comes before `1-big.in`. */
function comparePaths(a: string, b: string): number {
  const keyOf = (path: string): string => path.replace(/\.in$/, '').replaceAll('/', '\0');
  return compareText(keyOf(a), keyOf(b));
}
