import { realpathSync, statSync } from 'node:fs';
import { isNamedAsSource, isOtherArchive, isZipOrTar } from '../../discovery/file-names.ts';
import { ArchiveError } from '../../files/archive/archive.ts';
import { realPathOf } from '../../files/paths.ts';
import { FILE_REASONS } from '../../messages/files.ts';
import { word } from '../../messages/words.ts';
import { InputError } from '../../model/diagnostic.ts';
import { formatBytes, MB } from '../../model/units.ts';
import { type DownloadItem, describeReadError, listArchive, listFolder } from './items.ts';
import { findOwners, type OwnerSearch } from './owners.ts';
import type { UnpackStore } from './store.ts';

const MOST_ENTRIES = 500_000;
const MOST_UNPACKED_BYTES = 1024 * MB;

/** Lists everything in an archive or folder. The items can be read until the store's archives are closed. */
export async function listDownload(
  input: string,
  skip: readonly string[],
  store: UnpackStore,
): Promise<DownloadItem[]> {
  const refuse = (message: string): InputError => new InputError({ file: input, message });
  try {
    const status = statSync(input, { throwIfNoEntry: false });
    if (!status) throw refuse('There is no such zip or folder.');
    if (status.isDirectory()) {
      const skipped = skip.flatMap((path) => realPathOf(path) ?? []);
      return listFolder(realpathSync.native(input), skipped);
    }
    if (isOtherArchive(input) || !status.isFile()) {
      throw refuse('Only a zip, a .tar.gz, a .tar or a folder can be graded. Unpack it, and name the folder.');
    }
    return await listArchive(await store.openArchive({ file: input }, limitUnpacking()), MOST_ENTRIES);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refuse(`The download ${word(describeReadError(error))}. Download it again, or name a folder of submissions.`);
  }
}

/** If the download holds only one archive, it is opened when it holds a class. Otherwise it is a single student. */
export async function withoutOuterZip(
  items: readonly DownloadItem[],
  search: OwnerSearch,
  store: UnpackStore,
): Promise<readonly DownloadItem[]> {
  const [zip, other] = items.filter(
    ({ path }) => isZipOrTar(path) || isOtherArchive(path) || isNamedAsSource(path, search.kinds),
  );
  if (
    !zip?.data ||
    other ||
    zip.path.includes('/') ||
    !isZipOrTar(zip.path) ||
    zip.data.sizeBytes > MOST_UNPACKED_BYTES
  )
    return items;
  if (items.some(({ path, type }) => type !== 'clutter' && (type === 'folder' || path.includes('/')))) return items;
  const holdsClass = (within: readonly DownloadItem[]): boolean => {
    try {
      const { layout, ownedItems } = findOwners(within, { ...search, warnings: [] });
      return layout.name !== 'folder' || ownedItems.some(({ student }) => student.id !== ownedItems[0]?.student.id);
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  if (holdsClass(items)) return items;
  const inner = await store
    .openArchive(zip.data, limitUnpacking())
    .then((bytes) => listArchive(bytes, MOST_ENTRIES))
    .catch(() => []);
  const opened = [
    ...items.filter((item) => item !== zip),
    ...inner.map((item) => ({ ...item, path: `${zip.path}/${item.path}` })),
  ];
  return holdsClass(opened) ? opened : items;
}

function limitUnpacking(): (bytes: number) => void {
  let left = MOST_UNPACKED_BYTES;
  return (bytes) => {
    left -= bytes;
    if (left < 0) throw new ArchiveError(FILE_REASONS.unpacksTooLarge({ limit: formatBytes(MOST_UNPACKED_BYTES) }));
  };
}
