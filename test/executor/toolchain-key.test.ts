import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeInstallation } from '../../judge/executor/local/installation.ts';
import { createToolchains } from '../../judge/executor/local/toolchains.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf, writeFiles } from '../support/folder.ts';

it('takes an edit below a readable path for another toolchain', async () => {
  const root = folderOf({ 'judge.yaml': { languages: { javascript: { readable: ['extra'] } } }, 'extra/deep/a': '1' });
  const identity = async () => (await createToolchains(openWorkspace(root).settings, [])('javascript')).identity;
  const first = await identity();
  writeFiles(root, { 'extra/.git/index': '', 'other/a': '' });
  expect(await identity()).toEqual(first);
  writeFiles(root, { 'extra/deep/a': '22' });
  expect(await identity()).not.toEqual(first);
});

it('notices a new package and a replaced interpreter, and knows a copy for the same installation', () => {
  const describeAt = (root: string) => {
    const readable = { build: [], run: [join(root, 'lib')] };
    return describeInstallation({ version: '1', identity: [join(root, 'bin/python'), ['-s']], readable });
  };
  const root = folderOf({ 'bin/python': 'one', 'lib/python3.12/site-packages/old/a.py': '' });
  const first = describeAt(root);
  const copy = folderOf();
  cpSync(root, copy, { recursive: true });
  expect(describeAt(copy).key).toBe(first.key);
  expect(describeAt(writeFiles(root, { 'bin/other': '', 'lib/other': '' }))).toEqual(first);
  for (const [folder, files] of [
    [root, { 'lib/python3.12/site-packages/new/a.py': '' }],
    [copy, { 'bin/python': 'three' }],
  ] as const) {
    const before = describeAt(folder);
    const after = describeAt(writeFiles(folder, files));
    expect([after.key === before.key, after.stamp === before.stamp]).toEqual([false, false]);
  }
});
