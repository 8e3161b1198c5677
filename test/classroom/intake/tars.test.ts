import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { Header, type HeaderData } from 'tar/header';
import { Pax } from 'tar/pax';
import { expect, it } from 'vitest';
import { bytesOf } from '../../../judge/files/content.ts';
import { MB } from '../../../judge/model/units.ts';
import { folderOf } from '../../support/folder.ts';
import { zipOf } from '../../support/zip.ts';
import { CODE, read } from './read.ts';

function record(path: string, text: string | Buffer = CODE, fields: HeaderData = {}) {
  const data = Buffer.from(text);
  const block = Buffer.alloc(512);
  new Header({ path, size: data.length, type: 'File', ...fields }).encode(block);
  return Buffer.concat([block, data, Buffer.alloc(-data.length & 511)]);
}

const tar = (...records: Buffer[]) => Buffer.concat([...records, Buffer.alloc(1024)]);
const tgz = (...records: Buffer[]) => gzipSync(tar(...records));
const longName = (name: string | Buffer) => record('././@LongLink', name, { type: 'NextFileHasLongPath' });
const nested = (depth: number): Buffer => (depth === 1 ? tgz(record('a.ts')) : tgz(record('a.tgz', nested(depth - 1))));

it('reads tars as tools write them and people name them', async () => {
  const long = `${'a'.repeat(120)}.ts`;
  const { entries, sourceOf } = await read({
    's1.tar.gz': tgz(record('./', '', { type: 'Directory' }), record('./w/._a.ts', 'x'), record('./w/a.ts')),
    's2.tgz': tgz(new Pax({ path: long }).encode(), record('cut')),
    's3.tar': tar(longName(iconv.encode('합계.ts', 'cp949')), record('cut')),
    's4.tar (1).gz': tgz(record('a.ts'), record('a.ts', '', { type: 'Link', linkpath: './a.ts' })),
    's5.tar.gz': zipOf({ 'a.tar': tar(record('a.ts')) }),
    's6.zip': nested(3),
    's7.tgz': tgz(),
    's8.tar': tar(record(`${'d'.repeat(99)}/a.ts`), record(`${'d'.repeat(99)}/a.ts`)),
  });
  const plain = { s1: 'a.ts', s4: 'a.ts', s5: 'a.ts', s6: 'a.ts', s8: 'a.ts' };
  expect(entries).toEqual({ ...plain, s2: long, s3: '합계.ts', s7: 'absent' });
  const entry = sourceOf('s1')?.files['a.ts'];
  expect(entry && bytesOf(entry).toString()).toBe(CODE);
});

it('reads a whole download, also inside a folder', async () => {
  const root = folderOf({ 'hw.tar.gz': tgz(record('hw/s1/a.ts'), record('hw/s2.zip', zipOf({ 'b.ts': CODE }))) });
  for (const input of [`${root}/hw.tar.gz`, root])
    expect((await read(input)).entries).toEqual({ s1: 'a.ts', s2: 'b.ts' });
});

it.each([
  ['climbs out', tgz(record('a.ts'), record('../good/a.ts'))],
  ['climbs out', tgz(longName('/tmp/a.ts'), record('a.ts'))],
  ['is a link', tgz(record('a.ts', '', { type: 'SymbolicLink', linkpath: '../good/a.ts' }))],
  ['is a link', tgz(record('a.ts', '', { type: 'Link', linkpath: '../good/a.ts' }))],
  ['not a regular file', tgz(record('a.ts', '', { type: 'FIFO' }))],
  ['twice', tgz(record('a.ts'), record('a.ts', 'x'))],
  ['is damaged', tgz(record('a.ts')).subarray(0, -6)],
  ['is damaged', tgz(record('a.ts')).fill(0, 30, 34)],
  ['is damaged', record('a.ts')],
  ['is damaged', tar(record('a.ts').fill('b', 0, 1))],
  ['is damaged', tar(record('a.ts'), Buffer.alloc(512), record('b.ts'))],
  ['is damaged', tgz(record('a.ts', CODE, { size: 900 * MB }))],
  ['nested more than 3 deep', nested(4)],
  ['256 MB', Buffer.concat(Array(4000).fill(gzipSync(Buffer.alloc(MB))))],
])('charges only the owner of a bad tar: %s (%#)', async (reason, bytes) => {
  const { entries, messageOf } = await read({ 'bad.tar.gz': bytes, 'good/a.ts': CODE });
  expect(entries).toEqual({ bad: 'error', good: 'a.ts' });
  expect(messageOf('bad')).toContain(reason);
});
