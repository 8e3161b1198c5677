import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Document, isMap, parseDocument } from 'yaml';
import { writeWhole } from '../../files/write.ts';
import { InputError } from '../../model/fault.ts';
import { addCall, removeCall } from './script.ts';

const NAMES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((stem) => [`${stem}.yml`, `${stem}.yaml`]);
const SCRIPT = 'judge-check.sh';
/** A script, since lefthook skips a command whenever the branch that is checked out has nothing to push. */
const KEY = ['pre-push', 'scripts', SCRIPT];

export function findLefthookFile(top: string): string | undefined {
  return NAMES.map((name) => join(top, name)).find((path) => existsSync(path));
}

export function addLefthookScript(path: string, top: string): void {
  const document: Document = parseDocument(readFileSync(path, 'utf8'));
  const levels = [0, 1, 2].map((depth) => KEY.slice(0, depth));
  const isOdd = levels.some((key) => document.getIn(key) != null && !isMap(document.getIn(key)));
  if (document.errors.length > 0 || isOdd) {
    throw new InputError({
      file: path,
      message: `${KEY.join('.')} cannot be added here. Mend the file, and try again.`,
    });
  }
  addCall(scriptPath(document, top));
  if (document.hasIn(KEY)) return;
  for (const key of levels.slice(1)) if (document.getIn(key) == null) document.setIn(key, document.createNode({}));
  document.setIn(KEY, document.createNode({ runner: 'sh', use_stdin: true }));
  save(path, document);
}

export function removeLefthookScript(path: string, top: string): void {
  const document: Document = parseDocument(readFileSync(path, 'utf8'));
  if (document.errors.length > 0 || !document.hasIn(KEY)) return;
  removeCall(scriptPath(document, top));
  document.deleteIn(KEY);
  for (const key of [KEY.slice(0, 2), KEY.slice(0, 1)]) {
    const table = document.getIn(key);
    if (isMap(table) && table.items.length === 0) document.deleteIn(key);
  }
  save(path, document);
}

function scriptPath(document: Document, top: string): string {
  return resolve(top, String(document.get('source_dir') ?? '.lefthook'), 'pre-push', SCRIPT);
}

function save(path: string, document: Document): void {
  writeWhole(path, document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}
