import type { Content } from '../model/content.ts';
import type { Source } from '../model/problem.ts';

/** Returns the author's files, with the entry first. Libraries and what the problem provides are left out. */
export function ownFilesOf({ entry, files, libraries, provided = [] }: Source): [path: string, file: Content][] {
  const shared = libraries.map((library) => `${library}/`).filter((library) => !entry.startsWith(library));
  return Object.entries(files)
    .filter(([path]) => !provided.includes(path) && !shared.some((library) => path.startsWith(library)))
    .sort(([a], [b]) => Number(b === entry) - Number(a === entry));
}
