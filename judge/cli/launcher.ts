// This is the `judge` command. Compiling is most of a short run, so it runs the bundle of main.ts with the bytecode
// that earlier runs of the same command saved. If that bytecode is missing or damaged, the run is only slower.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { userCachePath } from '../files/user-cache.ts';

interface SavedBytecode {
  readonly bytecode: Buffer;
  /** A recent short run compiled almost nothing that this bytecode lacks. */
  readonly isComplete: boolean;
}

/** A file ends with one byte for `isComplete`, and four for the checksum. */
const TRAILER_BYTES = 5;
const HELP_ARGUMENTS = ['help', '-h', '--help', '-V', '--version'];
/** Saving takes about 20 ms, which nobody notices after a run of this length. */
const LONG_RUN_SECONDS = 1;
const COMPLETE_FOR_MS = 10 * 60_000;
const LEAST_GROWTH = 1.01;

const args = process.argv.slice(2);
// The command is the first plain word that is not the folder after -C. An unknown command exits with 2, and saves nothing.
const command = args.find((word, index) => /^[a-z]+$/.test(word) && !/^(-C|--directory)$/.test(args[index - 1] ?? ''));
const filename = join(__dirname, 'main.cjs');
const source = readFileSync(filename);
const path = command && userCachePath(`${command}-${process.arch}-${process.versions.node}.v8`);
const saved = path ? readBytecode(path) : undefined;
// The bundle is ASCII.
const script = new Script(source.toString('latin1'), { filename, cachedData: saved?.bytecode });
if (path && !args.some((word) => HELP_ARGUMENTS.includes(word))) {
  process.once('exit', (code) => code <= 1 && updateBytecode(path, script.cachedDataRejected ? undefined : saved));
}
// Node sends this event when all work is done. Exiting here saves the time that Node would spend on freeing memory.
process.once('beforeExit', () => process.exit());
script.runInThisContext()(require, filename);

/** V8 does not check that bytecode is undamaged, or that it was compiled from this source, so the launcher does. */
function checksumOf(bytecode: Buffer): number {
  return crc32(bytecode, crc32(source));
}

function readBytecode(from: string): SavedBytecode | undefined {
  try {
    const file = readFileSync(from);
    const bytecode = file.subarray(0, -TRAILER_BYTES);
    if (file.readUInt32LE(bytecode.length + 1) !== checksumOf(bytecode)) return undefined;
    const isRecent = Math.abs(Date.now() - statSync(from).mtimeMs) < COMPLETE_FOR_MS;
    return { bytecode, isComplete: file[bytecode.length] === 1 && isRecent };
  } catch {
    return undefined;
  }
}

/**
 * V8 compiles only the functions that a run calls, and during a long run it drops those of the start-up. So each run
 * adds its functions to the saved ones, until a short run has none to add.
 */
function updateBytecode(to: string, old: SavedBytecode | undefined): void {
  const isLongRun = process.uptime() > LONG_RUN_SECONDS;
  if (old?.isComplete && !isLongRun) return;
  try {
    const bytecode = script.createCachedData();
    if (!old || bytecode.length > old.bytecode.length * LEAST_GROWTH)
      writeBytecode(to, { bytecode, isComplete: false });
    else if (!isLongRun) writeBytecode(to, { ...old, isComplete: true });
  } catch {
    // The home folder may be read-only.
  }
}

function writeBytecode(to: string, { bytecode, isComplete }: SavedBytecode): void {
  const trailer = Buffer.alloc(TRAILER_BYTES, Number(isComplete));
  trailer.writeUInt32LE(checksumOf(bytecode), 1);
  mkdirSync(dirname(to), { recursive: true });
  writeFileSync(`${to}.${process.pid}`, Buffer.concat([bytecode, trailer]));
  renameSync(`${to}.${process.pid}`, to);
}
