import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bytesOf } from '../../../judge/files/content.ts';
import { MB } from '../../../judge/model/units.ts';
import { folderOf } from '../../support/folder.ts';
import { type ZipFile, zipOf } from '../../support/zip.ts';
import { CODE, codeAt, read } from './read.ts';

const nested = (depth: number): Buffer => zipOf(depth > 1 ? { 'a.zip': nested(depth - 1) } : codeAt('a.ts'));

it.each<[string, ZipFile[]]>([
  [
    'climbs out',
    [
      ['bad/sum.ts', CODE],
      ['bad/../good/sum.ts', 'x'],
    ],
  ],
  ['climbs out', [['bad/a.zip', zipOf(codeAt('/tmp/sum.ts'))]]],
  ['is a link', [['bad/sum.ts', '../good/sum.ts', { link: true }]]],
  ['is encrypted', [['bad/sum.ts', CODE, { encrypted: true }]]],
  ['is damaged', [['bad/sum.ts', CODE, { checksum: 1 }]]],
  [
    'is damaged',
    [
      ['bad/main.ts', "import './a';"],
      ['bad/a.ts', CODE, { checksum: 1 }],
    ],
  ],
  ['is damaged', [['bad/sum.ts', ' '.repeat(MB), { sizeBytes: 1000 }]]],
  ['is damaged', [['bad.zip', nested(1).subarray(0, 40)]]],
  [
    'twice',
    [
      ['bad/sum.ts', CODE],
      ['bad/sum.ts', 'x'],
    ],
  ],
  ['not a zip', [['bad.tar.gz', 'x']]],
  ['not a zip', [['bad/a.rar', 'x']]],
  ['nested more than 3 deep', [['bad/a.zip', nested(4)]]],
  ['256 MB', [['bad/a.zip', 'x', { sizeBytes: 300 * MB }]]],
  ['larger than 1 MB', [['bad/sum.ts', 'x', { sizeBytes: 3000 * MB }]]],
])('charges only the owner: %s (%#)', async (reason, files) => {
  const { entries, messageOf, unmatched } = await read(zipOf([...files, ['good/sum.ts', CODE]]));
  expect(entries).toEqual({ bad: 'error', good: 'sum.ts' });
  expect(messageOf('bad')).toContain(reason);
  expect(unmatched).not.toEqual([]);
});

it('charges no one for a path that starts outside', async () => {
  const { entries, unmatched } = await read(zipOf(codeAt('../x.ts', '/y.ts', 'w/s1/a.ts', 'w/s2/a.ts')));
  expect(entries).toEqual({ s1: 'a.ts', s2: 'a.ts' });
  expect(unmatched).toEqual(['../x.ts', '/y.ts']);
});

it('follows no link in a folder', async () => {
  const root = folderOf({ 's1/sum.ts': CODE, 's2/notes.md': '' });
  symlinkSync('../s1/sum.ts', join(root, 's2/sum.ts'));
  symlinkSync('s1', join(root, 's3'));
  expect((await read(root)).entries).toEqual({ s1: 'sum.ts', s2: 'error', s3: 'error' });
});

it('reads a nested zip that is too large for memory', async () => {
  const large = zipOf([
    ['video.mp4', Buffer.alloc(5 * MB), { stored: true }],
    ['a.zip', nested(2)],
  ]);
  const entry = (await read(zipOf({ 's1/a.zip': large }))).sourceOf('s1')?.files['a.ts'];
  expect(entry && bytesOf(entry).toString()).toBe(CODE);
});
