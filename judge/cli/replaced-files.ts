import { existsSync, readdirSync } from 'node:fs';
import { privatePath } from '../files/set-aside.ts';
import { say, shownPath } from './output.ts';

/** Does the work of a command that takes --force, and says where the files that it replaced are. */
export async function withReplacedNotice<Value>(root: string, work: () => Value | Promise<Value>): Promise<Value> {
  const folder = privatePath(root, 'replaced');
  const count = (): number => (existsSync(folder) ? readdirSync(folder, { recursive: true }).length : 0);
  const before = count();
  const value = await work();
  if (count() > before) say(`The files that were replaced are kept in ${shownPath(folder)}.`);
  return value;
}
