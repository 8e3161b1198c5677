import { dirname, parse } from 'node:path';
import { helperTestOf } from '../../discovery/nearby-files.ts';
import { kindOf, peekAt } from '../../discovery/source-tree.ts';
import { codeOf } from '../../files/code.ts';
import { linksFiles } from '../../languages/imports.ts';
import { type Search, type SourceFile, searchedItems } from './search.ts';

const VARIANT_NAME = /^(?:[Mm]ain|MAIN|[Ii]ndex)[^a-z]/;
const TEST_NAME = /(?:[._-](?:test|spec)|Test)s?$/;

/** Returns the other attempts beside a folder's entry, such as Main_TLE.java beside Main.java. */
export function variantsOf(search: Search, { entry }: SourceFile): SourceFile[] {
  return searchedItems(search, dirname(entry)).flatMap(({ path, isFolder }) => {
    const { name } = parse(path);
    const kind = !isFolder && VARIANT_NAME.test(name) && !TEST_NAME.test(name) && kindOf(path, search.kinds);
    if (!kind || helperTestOf(entry)(path)) return [];
    return linksFiles(kind.imports) && !kind.mainPattern.test(codeOf(peekAt(path))) ? [] : [{ entry: path, kind }];
  });
}
