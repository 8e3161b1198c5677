import { isZipOrTar } from '../../discovery/file-names.ts';
import { ArchiveError } from '../../files/archive/archive.ts';
import { FILE_REASONS } from '../../messages/files.ts';
import { formatBytes, MB } from '../../model/units.ts';
import { type DownloadItem, describeReadError, listArchive } from './items.ts';
import type { OwnedItem } from './layouts/layout.ts';
import type { UnpackStore } from './store.ts';

/** These limits apply to all of one student's archives together. A .tar.gz counts with its packed and its unpacked size. */
const LIMITS = { depth: 3, zips: 50, bytes: 256 * MB, entries: 100_000, files: 10_000 } as const;

/** Replaces each of a student's zips and tars with its contents. One that cannot be opened stays, with a `fault`. */
export async function openNestedZips(own: readonly OwnedItem[], store: UnpackStore): Promise<OwnedItem[]> {
  const used = { zips: 0, bytes: 0, files: 0 };
  const itemsIn = async (data: NonNullable<DownloadItem['data']>, depth: number): Promise<DownloadItem[]> => {
    if (depth > LIMITS.depth) throw new ArchiveError(FILE_REASONS.nestedTooDeep({ depth: LIMITS.depth }));
    if (++used.zips > LIMITS.zips) throw new ArchiveError(FILE_REASONS.tooManyArchives({ count: LIMITS.zips }));
    const tooLarge = new ArchiveError(FILE_REASONS.archivesTooLarge({ size: formatBytes(LIMITS.bytes) }));
    const spend = (bytes: number): void => {
      if (used.bytes + bytes > LIMITS.bytes) throw tooLarge;
      used.bytes += bytes;
    };
    spend(data.sizeBytes);
    const tooMany = new ArchiveError(FILE_REASONS.tooManyFiles({ count: LIMITS.files }));
    if (used.files > LIMITS.files) throw tooMany;
    const items = (await listArchive(await store.openArchive(data, spend), LIMITS.entries)).filter(
      ({ type }) => type !== 'folder',
    );
    used.files += items.length;
    if (used.files > LIMITS.files) throw tooMany;
    return items;
  };
  const expand = async (ownedItems: readonly OwnedItem[], depth: number): Promise<OwnedItem[]> => {
    const opened: OwnedItem[][] = [];
    for (const ownedItem of ownedItems) {
      const { item, name, ignored } = ownedItem;
      if (!item.data || !isZipOrTar(name) || ignored) {
        opened.push([ownedItem]);
        continue;
      }
      try {
        const inner = (await itemsIn(item.data, depth)).map((one) => ownedItemInZip(ownedItem, one));
        opened.push(
          inner.length > 0 ? await expand(inner, depth + 1) : [{ ...ownedItem, ignored: FILE_REASONS.emptyArchive() }],
        );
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
