import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Document, isMap, parseDocument } from 'yaml';
import { writeAtomically } from '../../files/write.ts';
import { InputError } from '../../model/diagnostic.ts';
import { addCall, removeCall } from './script.ts';
import { withEntry, withoutEntry } from './yaml-lines.ts';

const NAMES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((stem) => [`${stem}.yml`, `${stem}.yaml`]);
const SCRIPT = 'judge-check.sh';
/** The hook is a lefthook script, since lefthook skips a command when the current branch has nothing to push. */
const KEY = ['pre-push', 'scripts', SCRIPT];

export function findLefthookFile(top: string): string | undefined {
  return NAMES.map((name) => join(top, name)).find((path) => existsSync(path));
}

export function addLefthookScript(path: string, top: string): void {
  const text = readFileSync(path, 'utf8');
  const document: Document = parseDocument(text);
  const levels = [0, 1, 2].map((depth) => KEY.slice(0, depth));
  const isOdd = levels.some((key) => document.getIn(key) != null && !isMap(document.getIn(key)));
  if (document.errors.length > 0 || isOdd) {
    throw new InputError({
      file: path,
      message: `${KEY.join('.')} cannot be added here. Fix the file, and try again.`,
    });
  }
  addCall(scriptPath(document, top));
  if (!document.hasIn(KEY)) writeAtomically(path, withEntry(text, KEY, { runner: 'sh', use_stdin: true }));
}

export function removeLefthookScript(path: string, top: string): void {
  const text = readFileSync(path, 'utf8');
  const document: Document = parseDocument(text);
  if (document.errors.length > 0 || !document.hasIn(KEY)) return;
  const script = scriptPath(document, top);
  removeCall(script);
  for (const folder of [dirname(script), dirname(dirname(script))]) {
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && readdirSync(folder).length === 0)
      rmdirSync(folder);
  }
  writeAtomically(path, withoutEntry(text, KEY));
}

function scriptPath(document: Document, top: string): string {
  return resolve(top, String(document.get('source_dir') ?? '.lefthook'), 'pre-push', SCRIPT);
}
