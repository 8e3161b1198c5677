import { findDefinitions } from '../../discovery/definitions.ts';
import { defines } from '../../discovery/folder-entry.ts';
import { kindOf, peekAt } from '../../discovery/source-tree.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Search } from './search.ts';

/** The problems that call a solution, by the name that they call. Those with a driver or a suite are under undefined. */
type Callers = ReadonlyMap<string | undefined, readonly string[]>;

const indexes = new WeakMap<object, Callers>();

/** The problems whose function or class the file defines. */
export function problemsDefinedIn(search: Search, path: string): string[] {
  const ids = search.wantedIds.length > 0 ? search.wantedIds : candidatesFor(search, path);
  return ids.filter((id) => defines(search.kinds, path, search.givenOf?.(id)));
}

/** A repository may hold thousands of functions, so a file is compared only with those that it has a name of. */
function candidatesFor({ kinds, problemIds, givenOf }: Search, path: string): readonly string[] {
  if (!givenOf) return [];
  const callers =
    indexes.get(givenOf) ??
    groupBy(
      problemIds.filter((id) => givenOf(id)?.isCalled),
      (id) => givenOf(id)?.calledName,
    );
  indexes.set(givenOf, callers);
  const kind = callers.size > 0 && kindOf(path, kinds);
  const { all, classes } = kind ? findDefinitions(peekAt(path), kind.id) : { all: [], classes: [] };
  return [...new Set([undefined, ...all, ...classes])].flatMap((name) => callers.get(name) ?? []);
}
