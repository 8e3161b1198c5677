// Shows a driver the entry's top-level names beside its exports. driver.ts embeds this script.
import { isHolder, readOrSkip, TOP_LEVEL, type TopLevel } from './names.ts';

const globals = globalThis as { [TOP_LEVEL]?: TopLevel; judgeExpose?: typeof expose };

function expose(exported: unknown): unknown {
  if (!isHolder(exported)) return exported;
  const exposed = Object.isExtensible(exported) || typeof exported === 'function' ? exported : Object.create(exported);
  const add = (name: string, read: () => unknown): void => {
    if (name in exposed) return;
    // A driver may assign to a name, as it could on any module's exports.
    const set = (value: unknown) => Reflect.defineProperty(exposed, name, { value, writable: true });
    Reflect.defineProperty(exposed, name, { get: () => readOrSkip(read), set, configurable: true });
  };
  const topLevel = Object.entries(globals[TOP_LEVEL] ?? {});
  for (const [name, read] of topLevel) add(name, read);
  for (const name of [...Object.keys(exported), ...topLevel.map(([name]) => name)]) {
    const camelCase = name.replace(/(?!^)_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
    const snakeCase = name.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    for (const spelling of [camelCase, snakeCase]) add(spelling, () => exposed[name]);
  }
  return exposed;
}

globals.judgeExpose = expose;
