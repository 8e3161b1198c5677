import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { normaliseCaseData } from '../../judge/files/case-data.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import type { Content } from '../../judge/model/content.ts';

/** Claims to be large, so that it is streamed, and spoils each chunk once the next is asked for. */
function streamed(bytes: Buffer, chunkBytes: number): Content {
  function* chunks(): Generator<Buffer> {
    for (let start = 0; start < bytes.length; start += chunkBytes) {
      const chunk = Buffer.from(bytes.subarray(start, start + chunkBytes));
      yield chunk;
      chunk.fill(0);
    }
  }
  const name = { hash: '', sizeBytes: 2 ** 30 };
  return { ...name, chunks, discard: () => {}, toJSON: () => name };
}

test.each([
  ['', ''],
  ['\xef\xbb\xbf', ''],
  ['1', '1\n'],
  ['\xef\xbb\xbf1\r\n2\r3', '1\n2\n3\n'],
  ['1 \n\n', '1 \n\n'],
  ['\xff\xfe1\0\r\0\n\0', '1\n'],
  ['\xb0\xa1\0\r\n', '\xb0\xa1\0\n'],
])('%j becomes %j', (given, wanted) => {
  expect(bytesOf(normaliseCaseData(contentOf(Buffer.from(given, 'latin1')))).toString('latin1')).toBe(wanted);
});

test('neither the encoding nor the chunk borders change the result', () => {
  const texts = fc.string({ unit: fc.constantFrom('1', ' ', '\r', '\n', '가', '😀') });
  const encodings = fc.constantFrom('plain', 'utf8', 'utf16le', 'utf16be');
  const property = fc.property(texts, encodings, fc.integer({ min: 1, max: 7 }), (text, encoding, chunkBytes) => {
    const bytes = encoding === 'plain' ? Buffer.from(text) : iconv.encode(`\ufeff${text}`, encoding);
    const wanted = text.replace(/\r\n?/g, '\n').replace(/[^\n]$/, '$&\n');
    const content = normaliseCaseData(streamed(bytes, chunkBytes));
    expect(bytesOf(content).toString()).toBe(wanted);
    expect(content.toJSON()).toEqual(normaliseCaseData(contentOf(bytes)).toJSON());
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
