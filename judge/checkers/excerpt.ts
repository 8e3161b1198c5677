import { bytesOf } from '../files/content.ts';
import type { Content } from '../model/content.ts';
import type { Excerpt } from '../model/report/report.ts';
import { borderAtOrBefore } from './utf8.ts';

/** The start of a content, cut between two characters. */
export function excerptOf(content: Content, maxBytes: number): Excerpt {
  const bytes = bytesOf(content, 0, maxBytes + 1);
  const cut = bytes.length > maxBytes;
  return { text: bytes.toString('utf8', 0, cut ? borderAtOrBefore(bytes, maxBytes) : bytes.length), cut };
}
