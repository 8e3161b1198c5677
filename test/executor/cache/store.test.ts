import { appendFileSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CacheStore } from '../../../judge/executor/cache/store.ts';
import { bytesOf, contentOf } from '../../../judge/files/content.ts';
import { sum } from '../../../judge/model/score.ts';
import { KB, MB } from '../../../judge/model/units.ts';
import { folderOf } from '../../support/folder.ts';

const filled = (byte: number) => contentOf(Buffer.alloc(64 * KB, byte));

it('stays within its size, and keeps what was used last', () => {
  const root = folderOf();
  const cache = join(root, '.judge/cache');
  const favourite = filled(255);
  for (let round = 0; round < 60; round++) {
    const store = new CacheStore(root, MB);
    store.keep(favourite);
    store.keep(filled(round));
    utimesSync(join(cache, filled(round).hash), round, round);
    store.close();
    const entries = readdirSync(cache).filter((name) => name !== 'tally');
    expect(sum(entries.map((name) => statSync(join(cache, name)).size))).toBeLessThanOrEqual(MB);
  }
  expect(readdirSync(cache)).toEqual(expect.arrayContaining([favourite.hash, filled(59).hash]));
});

it('loses only the record that a kill cut short', () => {
  const root = folderOf();
  const store = new CacheStore(root);
  store.append('key', { n: 1 });
  appendFileSync(join(root, '.judge/cache/key.log'), '\n0123abcd{"n":');
  store.append('key', { n: 3 });
  expect(store.records('key')).toEqual([{ n: 1 }, { n: 3 }]);
});

it('keeps what it has handed out readable, and carries on, when its folder is deleted', () => {
  const root = folderOf();
  const store = new CacheStore(root);
  store.keep(filled(1));
  const content = store.fetch({ hash: filled(1).hash }) ?? contentOf('');
  rmSync(join(root, '.judge'), { recursive: true });
  expect(bytesOf(content).equals(bytesOf(filled(1)))).toBe(true);
  content.discard();
  for (const n of [1, 2]) store.append('key', { n });
  expect(store.records('key')).toContainEqual({ n: 2 });
});

it('grows past its limit for a workspace with many problems', () => {
  const store = new CacheStore(folderOf(), MB, 10);
  const kept = Array.from({ length: 30 }, (_, n) => store.keep(contentOf(Buffer.alloc(MB / 10, n))));
  store.close();
  const found = kept.map((one) => store.fetch(one));
  for (const content of found) content?.discard();
  expect(found).not.toContain(undefined);
});
