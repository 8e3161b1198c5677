import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { realPathOf, relativePath, statOf } from '../files/paths.ts';
import { writeAtomically } from '../files/write.ts';
import { InputError, messageOf } from '../model/diagnostic.ts';
import { checkSolutionFolder } from './config/settings-file.ts';
import { findPath, yamlFilesIn } from './paths.ts';
import { openWorkspace } from './workspace.ts';

/** Makes `root` a workspace whose settings list these folders of solutions. It returns all the listed folders. */
export function addSolutionFolders(root: string, typed: readonly string[]): readonly string[] {
  const errors = typed.flatMap((folder) => checkSolutionFolder(root, folder) ?? []);
  if (errors.length > 0) throw new InputError(errors.map((message) => ({ message })));
  const listed = openWorkspace(root).settings.solutions;
  const folders = typed.map((folder) => relativePath(root, findPath(root, folder) ?? folder) || '.');
  const added = [...new Set(folders)].filter((folder) => !listed.includes(folder));
  const name = yamlFilesIn(root).get('judge')?.[0] ?? 'judge.yaml';
  const path = realPathOf(join(root, name)) ?? join(root, name);
  const edited = added.length > 0 && editSettings(name, statOf(path) ? readFileSync(path) : Buffer.alloc(0), added);
  try {
    // Git keeps no empty folder, and a clone without problems/ is no workspace.
    createFolder(join(root, 'problems'), '.gitkeep', '');
    createFolder(join(root, 'reports'), '.gitignore', '*\n');
    if (edited) writeAtomically(path, edited);
  } catch (error) {
    throw new InputError(`A workspace cannot be made in ${root} (${messageOf(error)}). Name another folder.`);
  }
  return [...listed, ...added];
}

function createFolder(folder: string, file: string, text: string): void {
  if (statOf(folder)?.isDirectory()) return;
  mkdirSync(folder);
  writeAtomically(join(folder, file), text);
}

/** Adds to the text instead of writing it anew, so that comments and layout stay. It refuses if more would change. */
function editSettings(name: string, bytes: Buffer, added: readonly string[]): string {
  const text = bytes.toString();
  const items = added.map((one) => (/^\p{L}[\p{L}\p{M}\p{N}_./-]*(?<!^null)$/iu.test(one) ? one : JSON.stringify(one)));
  const edited = withItems(text, items);
  const read = (yaml: string): Record<string, unknown> | undefined => {
    const document = parseDocument(yaml, { schema: 'failsafe' });
    return document.errors.length > 0 ? undefined : document.toJS() || {};
  };
  const before = read(text);
  const wanted = { ...before, solutions: [...[before?.solutions || []].flat(), ...added] };
  if (Buffer.from(text).equals(bytes) && isDeepStrictEqual(read(edited), wanted)) return edited;
  const message = `This file cannot be edited safely. Add ${items.join(', ')} under "solutions" yourself.`;
  throw new InputError([{ file: name, message }]);
}

function withItems(text: string, items: readonly string[]): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const list = items.join(', ');
  const insert = (at: number, more: string): string => text.slice(0, at) + more + text.slice(at);
  const node = parseDocument(text).get('solutions', true);
  if (!isNode(node) || !node.range) return `${text}${/[^\n]$/.test(text) ? newline : ''}solutions: [${list}]${newline}`;
  const [start, end] = node.range;
  if (isScalar(node)) {
    const all = start === end ? ` [${list}] ` : `[${text.slice(start, end)}, ${list}]`;
    return text.slice(0, start) + all + text.slice(end);
  }
  const last = isSeq(node) ? node.items.at(-1) : undefined;
  if (!isNode(last) || !last.range) return insert(start + 1, list);
  const [, lastEnd] = last.range;
  if (isSeq(node) && node.flow) return insert(lastEnd, `, ${list}`);
  const indent = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const lineEnd = lastEnd + text.slice(lastEnd).search(/\r?\n|$/);
  return insert(lineEnd, items.map((item) => `${newline}${indent}- ${item}`).join(''));
}
