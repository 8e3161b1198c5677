import { crc32, deflateRawSync } from 'node:zlib';

/** What to write in place of the truth, or of the usual. */
export interface Quirks {
  readonly stored?: boolean;
  readonly link?: boolean;
  readonly encrypted?: boolean;
  readonly zip64?: boolean;
  readonly checksum?: number;
  readonly sizeBytes?: number;
}

export type ZipFile = readonly [name: string | Buffer, data: string | Buffer, quirks?: Quirks];

/** Names are not marked as UTF-8, and may repeat where they are given as a list. */
export function zipOf(files: Readonly<Record<string, string | Buffer>> | readonly ZipFile[]): Buffer {
  const list: readonly ZipFile[] = Array.isArray(files) ? files : Object.entries(files);
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [given, text, quirks = {}] of list) {
    const [name, data] = [Buffer.from(given), Buffer.from(text)];
    const packed = quirks.stored ? data : deflateRawSync(data);
    const size = quirks.sizeBytes ?? data.length;
    const extra = quirks.zip64 ? Buffer.concat([short(1, 8), long(size, 0)]) : Buffer.alloc(0);
    const header = Buffer.concat([
      short(20, quirks.encrypted ? 1 : 0, quirks.stored ? 0 : 8, 0, 33),
      long(quirks.checksum ?? crc32(data), packed.length, quirks.zip64 ? 0xffffffff : size),
      short(name.length, extra.length),
    ]);
    const mode = quirks.link ? 0o120777 : 0o100644;
    const body = Buffer.concat([long(0x04034b50), header, name, extra, packed]);
    directory.push(long(0x02014b50), short(0x314), header, short(0, 0, 0, 0, mode), long(offset), name, extra);
    bodies.push(body);
    offset += body.length;
  }
  const listed = Buffer.concat(directory);
  const end = [long(0x06054b50), short(0, 0, list.length, list.length), long(listed.length, offset), short(0)];
  return Buffer.concat([...bodies, listed, ...end]);
}

function short(...values: number[]): Buffer {
  return Buffer.from(Uint16Array.from(values).buffer);
}

function long(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}
