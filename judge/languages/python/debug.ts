/// <reference path="../text.d.ts" />
import { join } from 'node:path';
import type { DebugPlan, DebugTarget } from '../debugger.ts';
import script from './judge_debug.py?text';

export function debugPython({ source, argv, args, folder, inputPath, originals }: DebugTarget): DebugPlan {
  const copies = [...originals].flatMap(([path, original]) => [
    [join(folder, path), original],
    // The build renames an entry that has a standard module's name.
    ...(path === source.entry ? [[join(folder, path.replace(/\.\w+$/, '-solution.py')), original]] : []),
  ]);
  const plan = { inputPath, originals: Object.fromEntries(copies), callsFunction: !!source.callee };
  return {
    advice: 'This is pdb: n runs a line, p NAME prints a value, c goes on, and q quits.',
    debugger: [...argv.slice(0, -1), '-c', script, folder, JSON.stringify(plan), ...argv.slice(-1), ...args],
  };
}
