import { bytesOf } from '../files/content.ts';
import { findNameUses } from '../files/name-uses.ts';
import { ownFilesOf } from '../files/own-files.ts';
import { decodeText } from '../files/text.ts';
import { findBuiltIn } from '../languages/registry.ts';
import type { Source } from '../model/problem.ts';
import type { Result } from '../model/report/report.ts';

/** Lists the lines of the author's own code that use one of the names. The key is absent if there are none. */
export function findForbidden(source: Source, names: readonly string[] = []): Pick<Result, 'forbidden'> {
  if (names.length === 0) return {};
  const files = ownFilesOf(source).filter(([path]) => !path.endsWith('.json'));
  const texts = files.map(([file, content]) => ({ file, text: decodeText(bytesOf(content)) }));
  const forbidden = findNameUses(texts, names, findBuiltIn(source.language)?.syntax);
  return forbidden.length > 0 ? { forbidden } : {};
}
