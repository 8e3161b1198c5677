import { expect, it } from 'vitest';
import { createToolchains } from '../../judge/grading/local/toolchains.ts';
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
