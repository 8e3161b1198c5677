import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { type ArchiveEntry, ArchiveError, archiveInMemory } from '../../judge/files/archive/archive.ts';
import { zipEntries } from '../../judge/files/archive/zip.ts';
import { folderOf, readText } from '../support/folder.ts';
import { inEnglish } from '../support/words.ts';
import { type ZipFile, zipOf } from '../support/zip.ts';

async function list(zip: Buffer, maxEntries = 100) {
  const entries: ArchiveEntry[] = [];
  for await (const entry of zipEntries(archiveInMemory(zip), maxEntries)) entries.push(entry);
  return entries;
}

it('reads and copies entries, however they are packed', async () => {
  const files: ZipFile[] = [
    ['a', 'one'],
    ['b', 'two', { stored: true }],
    ['c', 'three', { zip64: true }],
    ['d', ''],
  ];
  const folder = folderOf();
  for (const [index, entry] of (await list(zipOf(files))).entries()) {
    await entry.copyTo(join(folder, entry.path));
    expect([entry.read().toString(), readText(folder, entry.path)]).toEqual([files[index]?.[1], files[index]?.[1]]);
  }
});

it('decodes names as the programs that people use write them', async () => {
  const names = ['한글/a', iconv.encode('한글/b', 'cp949'), iconv.encode('Müller', 'cp437'), '.\\a\\b', 'c/'];
  const entries = await list(zipOf(names.map((name) => [name, ''])));
  expect(entries.map(({ path }) => path)).toEqual(['한글/a', '한글/b', 'Müller', 'a/b', 'c']);
  expect(entries.at(-1)?.type).toBe('folder');
});

it.each([
  ['gbk', '张伟/作业.py'],
  ['shift_jis', '山田太郎/表示.py'],
  ['cp866', 'Иванов/задача.py'],
  ['cp949', '홍길동_12_assignsubmission_file_/과제1.py'],
  ['cp850', 'José Muñoz/Übung.py'],
  ['cp850', 'François Lefèvre/Größe.py'],
])('decodes a name in %s: %s', async (encoding, name) => {
  expect((await list(zipOf([[iconv.encode(name, encoding), '']])))[0]?.path).toBe(name);
});

it.each(['../a', 'a/../../b', '/etc/a', 'C:\\a', 'a\\..\\..\\b'])('marks %s, and lists what follows', async (name) => {
  const entries = await list(zipOf({ [name]: '', 'a..b': '' }));
  expect(entries.map(({ fault }) => inEnglish(fault))).toEqual([expect.stringContaining('climbs out'), undefined]);
});

it.each([{ checksum: 1 }, { sizeBytes: 500 }, { sizeBytes: 200_000 }])(
  'refuses data that belies %j',
  async (quirks) => {
    const [entry] = await list(zipOf([['a', 'x'.repeat(100_000), quirks]]));
    expect(() => entry?.read()).toThrow(ArchiveError);
    await expect(entry?.copyTo(join(folderOf(), 'a'))).rejects.toThrow(ArchiveError);
  },
);

it('refuses a list that is cut short or too long', async () => {
  const zip = zipOf({ a: '', b: '' });
  await expect(list(zip.subarray(0, -5))).rejects.toThrow('is damaged');
  await expect(list(zip, 1)).rejects.toThrow('more than 1 entries');
});
