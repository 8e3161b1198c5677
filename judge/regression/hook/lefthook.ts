import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Document, isMap, parseDocument } from 'yaml';
import { writeWhole } from '../../files/write.ts';
import { InputError } from '../../model/fault.ts';
import { GATE_IN_SHELL } from './gate.ts';

const NAMES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((stem) => [`${stem}.yml`, `${stem}.yaml`]);
const KEY = ['pre-push', 'commands', 'judge-check'];

export const LEFTHOOK_COMMAND = {
  run: `gate=${GATE_IN_SHELL}; [ ! -f "$gate" ] || sh "$gate" "{1}" "{2}"`,
  use_stdin: true,
};

export function findLefthookFile(top: string): string | undefined {
  return NAMES.map((name) => join(top, name)).find((path) => existsSync(path));
}

export function addLefthookCommand(path: string): void {
  const document: Document = parseDocument(readFileSync(path, 'utf8'));
  if (isOurs(document)) return;
  const levels = [0, 1, 2].map((depth) => KEY.slice(0, depth));
  const isOdd = levels.some((key) => document.getIn(key) != null && !isMap(document.getIn(key)));
  if (document.errors.length > 0 || isOdd || document.hasIn(KEY)) {
    throw new InputError({
      file: path,
      message: `${KEY.join('.')} cannot be added here. Mend the file, and try again.`,
    });
  }
  for (const key of levels.slice(1)) if (document.getIn(key) == null) document.setIn(key, document.createNode({}));
  document.setIn(KEY, document.createNode(LEFTHOOK_COMMAND));
  save(path, document);
}

export function removeLefthookCommand(path: string): void {
  const document: Document = parseDocument(readFileSync(path, 'utf8'));
  if (document.errors.length > 0 || !isOurs(document)) return;
  document.deleteIn(KEY);
  for (const key of [KEY.slice(0, 2), KEY.slice(0, 1)]) {
    const table = document.getIn(key);
    if (isMap(table) && table.items.length === 0) document.deleteIn(key);
  }
  save(path, document);
}

function isOurs(document: Document): boolean {
  return String(document.getIn([...KEY, 'run'])).includes(GATE_IN_SHELL);
}

function save(path: string, document: Document): void {
  writeWhole(path, document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}
