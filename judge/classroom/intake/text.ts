import { MB } from '../../model/units.ts';
import { searchableText } from '../../workspace/solutions/source-tree.ts';
import type { Item } from './items.ts';

/** The text of a small file, and else none: what is wrong with it is said where it is needed. */
export function textOf({ data }: Item, maxBytes = MB): string {
  try {
    return data && data.sizeBytes <= maxBytes ? searchableText(data.read()) : '';
  } catch {
    return '';
  }
}
