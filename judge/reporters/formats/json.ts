import type { Report } from '../../model/report/report.ts';
import { plainJson } from '../shared/plain-text.ts';

export function renderJson(report: Report): string {
  return report.students ? [...classPieces(report)].join('') : `${plainJson(JSON.stringify(report, null, 2))}\n`;
}

/** The text of `renderJson` as bytes. A class's report is never one string, which would take several times its size. */
export function jsonBytes(report: Report): Buffer {
  if (!report.students) return Buffer.from(renderJson(report));
  let sizeBytes = 0;
  for (const piece of classPieces(report)) sizeBytes += Buffer.byteLength(piece);
  const bytes = Buffer.alloc(sizeBytes);
  let offset = 0;
  for (const piece of classPieces(report)) offset += bytes.write(piece, offset);
  return bytes;
}

/** Yields one line for each result and student. Indenting a large class's whole report takes hundreds of megabytes. */
function* classPieces(report: Report): Generator<string> {
  const line = (value: unknown): string => plainJson(JSON.stringify(value));
  const entries = Object.entries(report).filter(([, value]) => value !== undefined);
  yield '{';
  for (const [index, [key, value]] of entries.entries()) {
    yield `${index > 0 ? ',' : ''}\n  ${line(key)}: `;
    if (Array.isArray(value) && value.length > 0) {
      for (const [at, item] of value.entries()) yield `${at > 0 ? ',' : '['}\n    ${line(item)}`;
      yield '\n  ]';
    } else yield line(value);
  }
  yield '\n}\n';
}
