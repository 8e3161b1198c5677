import { appendFileSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { crc32 } from 'node:zlib';

// A journal is a file of JSON records, a line each, that is only ever added to. Each record goes in with one write and
// carries a checksum, so several processes can share the file, and a kill or damage costs only the records that it hits.

const CHECKSUM_DIGITS = 8;

/** The sound records, oldest first. A file that cannot be read has none. */
export function readJournal<Entry>(path: string): Entry[] {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch {
    return [];
  }
  return text.split('\n').flatMap((line) => {
    const json = line.slice(CHECKSUM_DIGITS);
    return json && line.startsWith(checksumOf(path, json)) ? [JSON.parse(json) as Entry] : [];
  });
}

/** Gives the number of bytes written. */
export function appendToJournal(path: string, record: object): number {
  const json = JSON.stringify(record);
  // The line break comes first, to end whatever a killed process left unfinished.
  const line = Buffer.from(`\n${checksumOf(path, json)}${json}`);
  appendFileSync(path, line, { mode: 0o600 });
  return line.length;
}

/** It covers the file's name, so that a record means nothing in another journal. */
function checksumOf(path: string, json: string): string {
  return crc32(json, crc32(basename(path)))
    .toString(16)
    .padStart(CHECKSUM_DIGITS, '0');
}
