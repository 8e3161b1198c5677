import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { contentOf } from '../../files/content.ts';
import { RESULT_MARK } from '../../model/calls.ts';
import type { RunnerJob } from '../../runner/runner.ts';
import type { OutputListener } from '../executor.ts';
import { splitResults } from './marked-results.ts';

const INTERVAL_MS = 50;
const LINE_FEED = 0x0a;

/**
 * Passes on what a running program adds to its files, and returns the function that ends this. The rest is in the
 * execution. Stderr stops at a line that names the program's `folder`, since a crash is shown with the user's lines.
 */
export function followOutput(
  stdio: RunnerJob['stdio'],
  { folder, marksResults }: { folder: string; marksResults?: boolean },
  listener: OutputListener,
): () => void {
  const passed = { stdout: 0, stderr: 0 };
  let isHeld = false;
  const timer = setInterval(() => {
    const added = readFrom(stdio.stdout, passed.stdout);
    const stdout = marksResults ? wholeResults(added) : added;
    passed.stdout += stdout.length;
    if (marksResults) listener('printed', Buffer.from(splitResults(contentOf(stdout), true).printed));
    else listener('stdout', stdout);
    if (isHeld) return;
    const errors = readFrom(stdio.stderr, passed.stderr);
    isHeld = errors.includes(folder);
    const stderr = isHeld ? wholeLines(errors.subarray(0, errors.indexOf(folder))) : errors;
    passed.stderr += stderr.length;
    listener('stderr', stderr);
  }, INTERVAL_MS);
  return () => clearInterval(timer);
}

function wholeLines(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.lastIndexOf(LINE_FEED) + 1);
}

/** A mark starts with a line feed, which stays with a result that has not ended yet. */
function wholeResults(bytes: Buffer): Buffer {
  const { length } = wholeLines(bytes);
  return bytes.subarray(0, length > 0 && bytes[length] === RESULT_MARK.charCodeAt(1) ? length - 1 : length);
}

function readFrom(path: string, position: number): Buffer {
  if (!existsSync(path)) return Buffer.alloc(0);
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(Math.max(0, fstatSync(file).size - position));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, position));
  } finally {
    closeSync(file);
  }
}
