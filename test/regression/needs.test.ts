import { basename, join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { findBuiltIn } from '../../judge/languages/registry.ts';
import { createNeedsFollower } from '../../judge/regression/scope/needs.ts';
import { folderOf } from '../support/folder.ts';

it('parses a header once, however many programs include it', () => {
  const program = '#include "testlib.h"\nint main() {}';
  const root = folderOf({ 'a.cpp': program, 'b.cpp': program, 'testlib.h': '#include "part.h"', 'part.h': '' });
  const cpp = findBuiltIn('cpp');
  const importsIn = vi.fn(cpp.imports.importsIn);
  const kind = { ...cpp, imports: { ...cpp.imports, importsIn } };
  const follow = createNeedsFollower({ listedFolders: [], libraries: [], offered: [] });
  for (const entry of [join(root, 'a.cpp'), join(root, 'b.cpp')]) {
    const onPath = vi.fn();
    follow({ entry, kind, files: [entry] }, onPath);
    expect(onPath).toHaveBeenCalledWith(join(root, 'part.h'));
  }
  expect(importsIn.mock.calls.map(([, path]) => basename(path))).toEqual(['a.cpp', 'testlib.h', 'part.h', 'b.cpp']);
});
