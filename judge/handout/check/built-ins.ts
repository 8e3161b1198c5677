import { ask, requireCommand } from '../../languages/probe.ts';
import { TOOLCHAINS } from '../../messages/machine.ts';
import type { LanguageSettings, Settings } from '../../model/settings.ts';
import type { BuiltIns, Nodes } from './data.ts';

/** No global names these objects in every Node, and new versions add members to them. */
const UNNAMED = [
  'Object.getPrototypeOf(Object.getPrototypeOf([].keys()))',
  'Object.getPrototypeOf(Object.getPrototypeOf((async function* () {}).prototype))',
  'Object.getPrototypeOf(Int8Array)',
  'Object.getPrototypeOf(Int8Array).prototype',
];

/** Prints `BuiltIns`. With `-p`, each module of Node is a global too, which it is not for a solution. */
const PROBE = `(() => {
  const vm = require('node:vm');
  const context = vm.createContext();
  const namesIn = (path) => vm.runInContext('Object.getOwnPropertyNames(' + path + ' ?? {})', context);
  const compiles = (pattern, flags) => { try { return !!new RegExp(pattern, flags); } catch { return false; } };
  const modules = require('node:module').builtinModules.filter((name) => name !== 'crypto');
  const languageGlobals = namesIn('globalThis');
  const named = [...languageGlobals, ...namesIn('globalThis.Intl').map((name) => 'Intl.' + name)];
  const paths = named.filter((name) => /^[A-Z]/.test(name)).flatMap((name) => [name, name + '.prototype']);
  return JSON.stringify({
    version: process.versions.node,
    edition: compiles('(?i:a)(?:(?<b>c)|(?<b>d))') ? 2025 : compiles('a', 'v') ? 2024 : 2023,
    languageGlobals,
    nodeGlobals: Object.getOwnPropertyNames(globalThis).filter((name) => !modules.includes(name)),
    members: Object.fromEntries([...paths, ...${JSON.stringify(UNNAMED)}].map((path) => [path, namesIn(path)])),
  });
})()`;

/** Asks the Node that will grade each language what it has. A language that judge.yaml defines anew has no answer. */
export async function observeNodes(
  { languages }: Pick<Settings, 'languages'>,
  warn: (text: string) => void,
): Promise<Nodes> {
  const observe = async ({ command, flags = [], run }: LanguageSettings = {}): Promise<BuiltIns | undefined> => {
    if (run !== undefined) return undefined;
    const hint = TOOLCHAINS.fixNode();
    try {
      const node = command ? requireCommand([command], hint) : process.execPath;
      return JSON.parse((await ask([node, ...flags, '-p', PROBE], hint)).stdout);
    } catch (error) {
      warn(`The pages cannot check samples as your Node would. ${(error as Error).message}`);
      return undefined;
    }
  };
  const [javascript, typescript] = await Promise.all([observe(languages.javascript), observe(languages.typescript)]);
  return { javascript, typescript };
}
