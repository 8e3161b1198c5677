import { InputError } from '../../model/fault.ts';
import { type Listed, readClassList } from './class-list.ts';
import type { IdOptions } from './id-column.ts';

/** The students of a CSV file, in its order. One who has no id is refused, as they would be lost. */
export function readRoster(path: string, shownAs: string, options: IdOptions): readonly Listed[] {
  const { students, idless } = readClassList(path, shownAs, options);
  if (idless.length > 0) throw new InputError(idless);
  return students.map(({ id, name }) => ({ id, name }));
}
