import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';

export const MAX_FILES = 100_000;
const MAX_HOPS = 40;

/** A file's data, or a link's target. */
export type FileOrLink = Content | string;

export interface SourceFiles {
  /** The keys are paths that use `/` as the separator. */
  readonly files: ReadonlyMap<string, Content>;
  /** The paths of links that point outside, point to nothing, or form a loop. */
  readonly broken: readonly string[];
}

type Folder = Map<string, Folder | FileOrLink>;

interface TreePosition {
  /** The folders from the root down to the parent of `node`. */
  readonly above: readonly Folder[];
  readonly node: Folder | Content;
}

/** Replaces each link with its target, without reading the disk. */
export function followLinks(items: ReadonlyMap<string, FileOrLink>): SourceFiles {
  const files = new Map<string, Content>();
  const broken: string[] = [];
  let visits = 0;
  const list = (above: readonly Folder[], folder: Folder, prefix: string, open: readonly Folder[]): void => {
    for (const name of folder.keys()) {
      if (++visits > 2 * MAX_FILES)
        throw new InputError(`Its links lead to more than ${MAX_FILES} files. Remove some.`);
      const place = resolve({ above, node: folder }, name);
      if (place && !(place.node instanceof Map)) files.set(prefix + name, place.node);
      else if (place?.node instanceof Map && !open.includes(place.node)) {
        list(place.above, place.node, `${prefix}${name}/`, [...open, place.node]);
      } else broken.push(prefix + name);
    }
  };
  const root = treeOf(items);
  list([], root, '', [root]);
  return { files, broken };
}

function treeOf(items: ReadonlyMap<string, FileOrLink>): Folder {
  const root: Folder = new Map();
  for (const [path, item] of items) {
    const names = path.split('/');
    let folder = root;
    for (const [depth, name] of names.entries()) {
      const isLast = depth === names.length - 1;
      const existing = folder.get(name);
      if (existing !== undefined && (isLast || !(existing instanceof Map))) {
        throw new InputError({ file: path, message: `${name} is both a file and a folder. Pack it again.` });
      }
      const next = existing ?? (isLast ? item : new Map());
      folder.set(name, next);
      if (next instanceof Map) folder = next;
    }
  }
  return root;
}

function resolve(start: TreePosition, name: string): TreePosition | undefined {
  const steps = [name];
  let { above, node } = start;
  for (let hops = 0, step = steps.pop(); step !== undefined; step = steps.pop()) {
    if (step === '' || step === '.') continue;
    if (!(node instanceof Map)) return undefined;
    const next = step === '..' ? above.at(-1) : node.get(step);
    if (next === undefined) return undefined;
    if (typeof next !== 'string') {
      above = step === '..' ? above.slice(0, -1) : [...above, node];
      node = next;
    } else if (next.startsWith('/') || ++hops > MAX_HOPS) return undefined;
    else steps.push(...next.split('/').reverse());
  }
  return { above, node };
}
