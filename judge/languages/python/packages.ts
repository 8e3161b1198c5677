import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import type { Source } from '../../model/problem.ts';
import type { Settings } from '../../model/settings.ts';
import { findEnvironment, packagesIn } from './environment.ts';
import { python } from './python.ts';

/** Lists the installed packages that a solution could import on this machine. Without Python, there are none. */
export function listPackages({ languages }: Settings): Promise<string[]> {
  return findEnvironment(languages[python.id] ?? {}).then(packagesIn, () => []);
}

/** Lists the packages that a source and its driver import, except for its own modules. */
export function listImports({ language, files, driver }: Source): string[] {
  if (language !== python.id) return [];
  const modules = [files, driver?.files ?? {}].flatMap(Object.entries).filter(([path]) => /\.py$/i.test(path));
  const own = modules.flatMap(([path]) => path.slice(0, -'.py'.length).split('/'));
  const imports = modules.flatMap(([path, content]) => python.imports.importsIn(decodeText(bytesOf(content)), path));
  const names = imports.flatMap(({ name }) => name.split('.', 1)).filter(Boolean);
  return [...new Set(names)].filter((name) => !own.includes(name));
}
