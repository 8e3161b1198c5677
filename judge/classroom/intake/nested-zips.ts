import { ZipError } from '../../files/zip/zip.ts';
import { formatBytes, MB } from '../../model/units.ts';
import { isZip } from './file-names.ts';
import { type DownloadItem, describeReadError, listZip } from './items.ts';
import type { OwnedItem } from './layouts/layout.ts';
import type { UnpackStore } from './store.ts';

/** These limits apply to all of one student's zips together. */
const LIMITS = { depth: 3, zips: 50, bytes: 256 * MB, entries: 100_000, files: 10_000 } as const;

/** Replaces each of a student's zips with its contents. A zip that cannot be opened stays, with a `fault`. */
export async function openNestedZips(own: readonly OwnedItem[], store: UnpackStore): Promise<OwnedItem[]> {
  const used = { zips: 0, bytes: 0, files: 0 };
  const itemsIn = async (data: NonNullable<DownloadItem['data']>, depth: number): Promise<DownloadItem[]> => {
    if (depth > LIMITS.depth) throw new ZipError(`is a zip nested more than ${LIMITS.depth} deep`);
    if (++used.zips > LIMITS.zips) throw new ZipError(`is past the limit of ${LIMITS.zips} zips for a student`);
    if (used.bytes + data.sizeBytes > LIMITS.bytes) {
      throw new ZipError(`is past the limit of ${formatBytes(LIMITS.bytes)} of zips for a student`);
    }
    used.bytes += data.sizeBytes;
    const tooMany = new ZipError(`is past the limit of ${LIMITS.files} files for a student`);
    if (used.files > LIMITS.files) throw tooMany;
    const items = (await listZip(await store.openZip(data), LIMITS.entries)).filter(({ type }) => type !== 'folder');
    used.files += items.length;
    if (used.files > LIMITS.files) throw tooMany;
    return items;
  };
  const expand = async (ownedItems: readonly OwnedItem[], depth: number): Promise<OwnedItem[]> => {
    const opened: OwnedItem[][] = [];
    for (const ownedItem of ownedItems) {
      const { item, name, ignored } = ownedItem;
      if (!item.data || !isZip(name) || ignored) {
        opened.push([ownedItem]);
        continue;
      }
      try {
        const inner = (await itemsIn(item.data, depth)).map((one) => ownedItemInZip(ownedItem, one));
        opened.push(inner.length > 0 ? await expand(inner, depth + 1) : [{ ...ownedItem, ignored: 'an empty zip' }]);
      } catch (error) {
        opened.push([{ ...ownedItem, item: { path: item.path, type: 'file', fault: describeReadError(error) } }]);
      }
    }
    return opened.flat();
  };
  return expand(own, 1);
}

function ownedItemInZip(zip: OwnedItem, item: DownloadItem): OwnedItem {
  return {
    ...zip,
    item: { ...item, path: `${zip.item.path}/${item.path}` },
    name: `${zip.name}/${item.path}`,
    hint: `${zip.hint ?? zip.name}/${item.path}`,
  };
}
