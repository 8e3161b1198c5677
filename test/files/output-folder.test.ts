import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, symlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { contentOf, derivedContent } from '../../judge/files/content.ts';
import { writeOutput } from '../../judge/files/output-folder.ts';
import { faultsOf, folderOf, readText, writeFiles } from '../support/folder.ts';

function write(path: string, texts: Record<string, string>, more = {}) {
  const files = Object.entries(texts).map(([name, text]) => [name, contentOf(text)] as const);
  return writeOutput({ path, record: join(path, '.record') }, { files, removes: () => true, ...more });
}

it('replaces and removes only its own unedited files', () => {
  const root = folderOf({ mine: 'mine' });
  write(root, { a: '1', 'old/b': '1', edited: '1' });
  write(writeFiles(root, { edited: 'typed' }), { a: '2' });
  expect([readdirSync(root), readText(root, 'a')]).toEqual([['.record', 'a', 'edited', 'mine'], '2']);
});

it('refuses a file or a link in its way before any change', () => {
  const [root, elsewhere] = [folderOf({ mine: 'mine' }), folderOf()];
  symlinkSync(elsewhere, join(root, 'link'));
  expect(faultsOf(() => write(root, { a: '1', mine: '1', 'link/b': '1' }))).toHaveLength(2);
  expect([readdirSync(root), readdirSync(elsewhere)]).toEqual([['link', 'mine'], []]);
});

it('keeps every edited version under a name of its own', () => {
  const root = folderOf();
  const keepsAt = (path: string) => join(root, 'kept', path);
  for (const text of ['first', 'second']) write(writeFiles(root, { 'a.csv': text }), { 'a.csv': '1' }, { keepsAt });
  expect(['a.csv', 'kept/a.csv', 'kept/a-2.csv'].map((name) => readText(root, name))).toEqual(['1', 'first', 'second']);
});

it('changes nothing if one file cannot be written', () => {
  const root = folderOf();
  write(root, { a: '1' });
  const broken = derivedContent(contentOf(''), () => {
    throw new Error('full');
  });
  const files = new Map(Object.entries({ a: contentOf('2'), b: broken }));
  expect(() => write(root, {}, { files })).toThrow('full');
  expect([readdirSync(root), readText(root, 'a')]).toEqual([['.record', 'a'], '1']);
});

it("clears up after a writer that was killed, and keeps a file's mode", () => {
  const root = folderOf({ [`.judge-writing-${hostname()}-${spawnSync('true').pid}/0`]: 'half' });
  write(root, { a: '1' }, { isExecutable: () => true });
  write(root, { a: '2' });
  expect([readdirSync(root), statSync(join(root, 'a')).mode & 0o100]).toEqual([['.record', 'a'], 0o100]);
});
