import { InputError } from '../../model/diagnostic.ts';
import { type ClassList, readClassList } from './class-list.ts';
import type { IdOptions } from './id-column.ts';

/** A list in which everyone has an id. One who has none is refused, as they would be lost. */
export function openRoster(path: string, shownAs: string, options: IdOptions): ClassList {
  const list = readClassList(path, shownAs, options);
  if (list.idless.length > 0) throw new InputError(list.idless);
  return list;
}
