import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { contentOf, contentOfFile } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import { findSanitizerReport } from '../../model/sanitizer.ts';
import { KB } from '../../model/units.ts';
import { removeFiles } from './work-dir.ts';

const HELD_BYTES = 64 * KB;
const READ_BYTES_PER_END = 128 * KB;
const KEPT_LENGTH_PER_END = 1000;
const GAP = '\n…\n';

/** A small output moves to memory. A large one stays in its file until it is discarded. */
export function takeOutput(path: string, atMostBytes: number): Content {
  if (atMostBytes > HELD_BYTES && statSync(path).size > HELD_BYTES) return contentOfFile(path, { temporary: true });
  const content = contentOf(atMostBytes === 0 ? '' : readFileSync(path));
  removeFiles(path);
  return content;
}

/** Reads the start and the end of a file, which is enough to hold a runtime's crash message. */
export function readEnds(path: string): string {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const read = (position: number, length: number): string => {
      const buffer = Buffer.alloc(length);
      return buffer.toString('utf8', 0, readSync(file, buffer, 0, length, position));
    };
    if (size <= 2 * READ_BYTES_PER_END) return read(0, size);
    return read(0, READ_BYTES_PER_END) + GAP + read(size - READ_BYTES_PER_END, READ_BYTES_PER_END);
  } finally {
    closeSync(file);
  }
}

/**
 * Keeps the start and the end of a text, but the start of a sanitizer's report takes the place of the end. It makes
 * a copy, since a slice would keep the whole text in memory.
 */
export function keepEnds(text: string, lengthPerEnd = KEPT_LENGTH_PER_END): string {
  return Buffer.from(text.length > 2 * lengthPerEnd ? clip(text, lengthPerEnd) : text).toString();
}

function clip(text: string, lengthPerEnd: number): string {
  const report = findSanitizerReport(text);
  if (report < 0) return text.slice(0, lengthPerEnd) + GAP + text.slice(-lengthPerEnd);
  if (report <= lengthPerEnd) return text.slice(0, 2 * lengthPerEnd) + GAP;
  const rest = report + lengthPerEnd < text.length ? GAP : '';
  return text.slice(0, lengthPerEnd) + GAP + text.slice(report, report + lengthPerEnd) + rest;
}
