import { runInNewContext } from 'node:vm';
import type { BuiltIns } from './data.ts';

const GROWING = ['Array', 'Object', 'String', 'Map', 'Set', 'Math', 'Promise', 'RegExp', 'JSON'];

export function listBuiltIns(): BuiltIns {
  const namesIn = (path: string): string[] => runInNewContext(`Object.getOwnPropertyNames(${path} ?? {})`);
  const paths = GROWING.flatMap((name) => [name, `${name}.prototype`]);
  return {
    languageGlobals: namesIn('globalThis'),
    nodeGlobals: Object.getOwnPropertyNames(globalThis),
    members: Object.fromEntries(paths.map((path) => [path, namesIn(path)])),
  };
}
