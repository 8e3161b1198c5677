import { posix } from 'node:path';
import { bytesOf, contentOf } from '../../../files/content.ts';
import type { Content } from '../../../model/content.ts';
import type { Files, Source } from '../../../model/problem.ts';
import type { ExportDraft } from '../export.ts';

export const NODE_LANGUAGES: readonly string[] = ['typescript', 'javascript'];

/** A Kattis package ignores a file whose name does not match. */
const KATTIS_NAME = /^\w[\w.-]*$/;

/** A program whose files all lie in or below the folder of its entry. */
export interface FlatSource {
  readonly entry: string;
  readonly files: Files;
}

/** Moves the library files beside the entry. It returns the reason instead if the program would not work that way. */
export function flattenSource({ entry, files, libraries }: Source): FlatSource | string {
  const roots = [posix.dirname(entry), ...libraries].sort((a, b) => b.length - a.length);
  const own = posix.dirname(entry);
  const flat = new Map<string, Content>();
  for (const [path, content] of Object.entries(files)) {
    const root = roots.find((one) => one === '.' || path.startsWith(`${one}/`));
    if (root === undefined) return `its file ${path} lies outside the folder of its entry`;
    const name = posix.relative(root, path);
    if (flat.has(name)) return `two of its files are named ${name}`;
    if (root !== own && mentionsPath(files, `${posix.basename(root)}/${name}`)) return `it names ${name} by a path`;
    if (path !== entry && !name.split('/').every((part) => KATTIS_NAME.test(part))) {
      return `Kattis does not allow the file name ${name}`;
    }
    flat.set(name, content);
  }
  return { entry: posix.basename(entry), files: Object.fromEntries(flat) };
}

/** Returns the JavaScript that the judge itself runs, with the program's imports inside it. */
export async function translateSource({ session, signal }: ExportDraft, source: Source): Promise<FlatSource | string> {
  const built = await session.executor.build({ source, typecheck: false }, signal);
  if ('compileError' in built) return 'it does not compile';
  const { program } = built;
  try {
    const kept = Object.entries(program.files).filter(([path]) => !path.endsWith('.map'));
    const copies = kept.map(([path, content]) => [path, copyTranslation(content)]);
    return { entry: program.main, files: Object.fromEntries(copies) };
  } finally {
    session.executor.release(program);
  }
}

/** Each build of an ES module declares `judgeCreateRequire`. The copy uses another name, so it can be built again. */
function copyTranslation(content: Content): Content {
  const text = bytesOf(content).toString('latin1');
  const renamed = text.replaceAll('judgeCreateRequire', `createRequire_${content.hash.slice(0, 8)}`);
  return contentOf(Buffer.from(renamed, 'latin1'));
}

/** Renames the entry. It returns the reason instead if another file has that name. */
export function renameEntry(source: FlatSource, name: string): FlatSource | string {
  const { [source.entry]: content, ...others } = source.files;
  if (name === source.entry) return source;
  if (!content || name in others) return `its entry cannot be named ${name}`;
  return { entry: name, files: { ...others, [name]: content } };
}

export function isKattisName(name: string): boolean {
  return KATTIS_NAME.test(name);
}

function mentionsPath(files: Files, path: string): boolean {
  return Object.values(files).some((content) => bytesOf(content).includes(path));
}
