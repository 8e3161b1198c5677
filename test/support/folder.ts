import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, TestRunner } from 'vitest';
import { formatDiagnostic, InputError } from '../../judge/model/diagnostic.ts';

/** An object is written as JSON, which is YAML too. */
export type Files = Readonly<Record<string, string | Buffer | object | undefined>>;

/** A temporary folder that holds these files, and goes when the test ends. */
export function folderOf(files: Files = {}): string {
  // Among concurrent tests, `onTestFinished` may belong to another test, whose end would take this folder away.
  if (TestRunner.getCurrentTest()?.concurrent) throw new Error('A concurrent test must use lastingFolderOf.');
  const { root, remove } = lastingFolderOf(files);
  onTestFinished(remove);
  return root;
}

/** For a `beforeAll`, which can return `remove`. */
export function lastingFolderOf(files: Files = {}) {
  const root = writeFiles(realpathSync(mkdtempSync(join(tmpdir(), 'workspace-test-'))), files);
  return { root, remove: () => rmSync(root, { recursive: true, force: true }) };
}

export function writeFiles(root: string, files: Files): string {
  for (const [name, data] of Object.entries(files)) {
    if (data === undefined) continue;
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof data === 'string' || Buffer.isBuffer(data) ? data : JSON.stringify(data));
  }
  return root;
}

export function readText(...path: string[]): string {
  return readFileSync(join(...path), 'utf8');
}

/** The faults that `action` throws, as a user sees them; none if it succeeds. */
export function faultsOf(action: () => unknown): string[] {
  try {
    action();
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.faults.map(formatDiagnostic);
    throw error;
  }
}
