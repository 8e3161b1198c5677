import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { relativePath } from '../../files/paths.ts';
import { createTemporaryFolder } from '../../files/temporary.ts';
import { settingsSchema } from '../../workspace/config/settings-schema.ts';
import { readYamlFile } from '../../workspace/yaml/file.ts';
import { CommitExport } from '../git/export.ts';
import type { CommitTree } from '../git/tree.ts';
import { SETTINGS_FILES } from './affected.ts';

/** Whether the path is the workspace's judge.yaml, and differs from the commits' in nothing that a verdict depends on. */
export function isHarmlessSettings(root: string, path: string, trees: readonly CommitTree[]): boolean {
  if (!SETTINGS_FILES.some((name) => join(root, name) === path)) return false;
  const own = readRules(path);
  const temporary = createTemporaryFolder();
  try {
    return trees.every((tree, index) => {
      const name = relativePath(tree.repository.top, path);
      const exported = new CommitExport(tree, join(temporary.path, String(index)));
      exported.add([name]);
      return own !== undefined && isDeepStrictEqual(readRules(join(exported.folder, name)), own);
    });
  } finally {
    temporary.remove();
  }
}

function readRules(path: string): object | undefined {
  const { value } = readYamlFile(path, path, settingsSchema);
  return value && { ...value, jobs: undefined, newSolution: undefined };
}
