import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import type { Header } from 'tar/header';
import { FILE_REASONS } from '../../messages/files.ts';
import { KB } from '../../model/units.ts';
import { decodeText } from '../text.ts';
import { type ArchiveBytes, type ArchiveEntry, ArchiveError, chunksOf, damaged } from './archive.ts';
import { findPathFault, normalizePath, shortened } from './names.ts';

/** A header and the data that follows it. */
interface TarRecord {
  readonly header: Header;
  readonly block: Buffer;
  readonly start: number;
  readonly sizeBytes: number;
}

/** What earlier records say about the next entry. Names are kept as one character for each byte. */
interface Extension {
  name?: string;
  isSparse?: boolean;
}

const BLOCK = 512;
const FIELDS = { name: [0, 100], magic: [257, 263], prefix: [345, 500] } as const;
const MAX_EXTENSION_BYTES = 1024 * KB;
/** An entry may follow a record each for its attributes, its long name and its link's long target. */
const RECORDS_PER_ENTRY = 4;
const TYPES: Partial<Record<Header['type'], ArchiveEntry['type']>> = {
  File: 'file',
  OldFile: 'file',
  ContiguousFile: 'file',
  Directory: 'folder',
  GNUDumpDir: 'folder',
  Link: 'link',
  SymbolicLink: 'link',
};

/** A tar starts with a header whose checksum is in octal digits. An empty tar has only zeros. */
export function isTar(bytes: ArchiveBytes): boolean {
  const block = bytes.slice(0, BLOCK).toString('latin1');
  if (block.length < BLOCK || block.startsWith('PK\x03\x04')) return false;
  return /^ *[0-7]+[\0 ]+$/.test(block.slice(148, 156)) || /^\0+$/.test(block);
}

/** Lists a tar without unpacking anything. It throws an `ArchiveError` if the list is damaged or too long. */
export async function* tarEntries(bytes: ArchiveBytes, maxEntries: number): AsyncGenerator<ArchiveEntry> {
  let extension: Extension = {};
  let records = 0;
  let entries = 0;
  const tooMany = new ArchiveError(FILE_REASONS.tooManyEntries({ count: maxEntries }));
  for await (const record of tarRecords(bytes)) {
    const { type, linkpath = '' } = record.header;
    if (++records > RECORDS_PER_ENTRY * maxEntries) throw tooMany;
    if (/Extended|Long/.test(type)) {
      extension = { ...extension, ...readExtension(bytes, record) };
      continue;
    }
    if (++entries > maxEntries) throw tooMany;
    const entry = describe(bytes, record, extension);
    extension = {};
    // If a file is named twice on tar's command line, the second entry is a link to itself.
    if (type !== 'Link' || normalizePath(linkpath) !== entry.path) yield entry;
  }
}

// The package's own parser reads every name as UTF-8, and cannot return to an entry's data later.
async function* tarRecords(bytes: ArchiveBytes): AsyncGenerator<TarRecord> {
  const { Header } = await import('tar/header');
  for (let position = 0; ; ) {
    const block = bytes.slice(position, BLOCK);
    const start = position + BLOCK;
    let header: Header;
    try {
      header = new Header(block);
    } catch {
      // This includes a tar that was cut off before its closing zeros.
      throw damaged();
    }
    if (header.nullBlock && !bytes.slice(start, BLOCK).some(Boolean)) return;
    const sizeBytes = header.size ?? Number.NaN;
    if (!header.cksumValid || !(sizeBytes >= 0 && start + sizeBytes <= bytes.sizeBytes)) throw damaged();
    yield { header, block, start, sizeBytes };
    position = start + Math.ceil(sizeBytes / BLOCK) * BLOCK;
  }
}

function readExtension(bytes: ArchiveBytes, { header: { type }, start, sizeBytes }: TarRecord): Extension {
  if (type === 'GlobalExtendedHeader' || type === 'NextFileHasLongLinkpath') return {};
  if (sizeBytes > MAX_EXTENSION_BYTES) throw damaged();
  const text = bytes.slice(start, sizeBytes).toString('latin1');
  if (type.endsWith('LongPath')) return { name: text.split('\0', 1)[0] };
  const name = /^\d+ (?:path|GNU\.sparse\.name)=([^\n]+)$/m.exec(text)?.[1];
  return { ...(name && { name }), isSparse: /^\d+ GNU\.sparse\./m.test(text) };
}

function describe(bytes: ArchiveBytes, record: TarRecord, extension: Extension): ArchiveEntry {
  const { header, block, start, sizeBytes } = record;
  const name = decodeText(Buffer.from(extension.name ?? nameIn(block), 'latin1'));
  const path = normalizePath(name).replace(/(?<=.)\/$/, '');
  const type = extension.isSparse ? undefined : TYPES[header.type];
  let checksum: number | undefined;
  return {
    path: shortened(path),
    type: type ?? 'file',
    fault: findPathFault(path) ?? (type ? undefined : FILE_REASONS.irregular()),
    sizeBytes,
    // A tar stores no checksum of the data, so it is computed only if it is needed.
    get checksum(): number {
      if (checksum !== undefined) return checksum;
      checksum = 0;
      for (const chunk of chunksOf(bytes, start, sizeBytes)) checksum = crc32(chunk, checksum);
      return checksum;
    },
    read: () => Buffer.from(bytes.slice(start, sizeBytes)),
    copyTo: (to, signal) =>
      pipeline(chunksOf(bytes, start, sizeBytes), createWriteStream(to, { flags: 'wx' }), { signal }),
  };
}

function nameIn(block: Buffer): string {
  const field = (name: keyof typeof FIELDS): string =>
    block.toString('latin1', ...FIELDS[name]).split('\0', 1)[0] ?? '';
  const prefix = field('magic') === 'ustar' ? field('prefix') : '';
  return prefix === '' ? field('name') : `${prefix}/${field('name')}`;
}
