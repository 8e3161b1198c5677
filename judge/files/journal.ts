import { appendFileSync, closeSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { crc32 } from 'node:zlib';

// A journal is an append-only file with one JSON record on each line. A record is added in one write and has a
// checksum, so several processes can share the file, and a kill or damage loses only the records that it affects.

const CHECKSUM_DIGITS = 8;
const CHUNK_BYTES = 32_768;

/** Yields the undamaged records, oldest first, without loading the whole journal. An unreadable file has none. */
export function* readJournal<Entry>(path: string): Generator<Entry> {
  const seed = seedOf(path);
  for (const line of linesOf(path)) {
    const json = line.slice(CHECKSUM_DIGITS);
    if (json && line.startsWith(checksumOf(json, seed))) yield JSON.parse(json) as Entry;
  }
}

/** Appends a record, and returns the number of bytes written. */
export function appendToJournal(path: string, record: object): number {
  const json = JSON.stringify(record);
  // The line break comes first, to end any line that a killed process left unfinished.
  const line = Buffer.from(`\n${checksumOf(json, seedOf(path))}${json}`);
  appendFileSync(path, line, { mode: 0o600 });
  return line.length;
}

/** Checksums include the file's name, so that a record is not valid in another journal. */
function seedOf(path: string): number {
  return crc32(basename(path));
}

function checksumOf(json: string, seed: number): string {
  return crc32(json, seed).toString(16).padStart(CHECKSUM_DIGITS, '0');
}

function* linesOf(path: string): Generator<string> {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const decoder = new StringDecoder();
  let descriptor: number | undefined;
  let open = '';
  try {
    descriptor = openSync(path, 'r');
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      const [first = '', ...others] = decoder.write(chunk.subarray(0, size)).split('\n');
      const lines = [open + first, ...others];
      open = lines.pop() ?? '';
      yield* lines;
    }
    yield open;
  } catch {
    // Records that cannot be read are skipped, as damaged ones are.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
