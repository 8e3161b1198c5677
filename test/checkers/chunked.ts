import { contentOf, derivedContent } from '../../judge/files/content.ts';
import type { Content } from '../../judge/model/content.ts';

/** Yields chunks of these sizes in turn, in one buffer that it wipes in between, as the contract allows. */
export function chunked(data: string | Buffer, sizes: readonly number[]): Content {
  const bytes = Buffer.from(data);
  return derivedContent(contentOf(''), function* (): Generator<Buffer> {
    const buffer = Buffer.alloc(Math.max(...sizes) + 1);
    for (let start = 0, turn = 0; start < bytes.length; turn++) {
      const size = sizes[turn] ?? buffer.length;
      const length = bytes.copy(buffer, 0, start, start + size);
      yield buffer.subarray(0, length);
      buffer.fill('?');
      start += length;
    }
  });
}

/** `head`, then `unit` many times over, then `tail`, without ever holding it all. */
export function repeated(head: string, unit: string, times: number, tail: string): Content {
  const block = Buffer.from(unit.repeat(1000));
  return derivedContent(contentOf(''), function* (): Generator<Buffer> {
    yield Buffer.from(head);
    for (let done = 0; done < times; done += 1000) yield block;
    yield Buffer.from(tail);
  });
}
