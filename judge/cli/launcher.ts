// This is the `judge` command. Compiling is most of a short run, so it runs the bundle of main.ts with the bytecode
// that the same command saved last time. If that bytecode is missing or damaged, the run is only slower.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { userCachePath } from '../files/user-cache.ts';

const CHECKSUM_BYTES = 4;
const HELP_ARGUMENTS = ['help', '-h', '--help', '-V', '--version'];

const filename = join(__dirname, 'main.cjs');
const source = readFileSync(filename);
const args = process.argv.slice(2);
// The command is the first plain word that is not the folder after -C. An unknown command exits with 2, and saves nothing.
const command = args.find((word, index) => /^[a-z]+$/.test(word) && !/^(-C|--directory)$/.test(args[index - 1] ?? ''));
const cachedData = command === undefined ? undefined : readBytecode(command);
// The bundle is ASCII.
const script = new Script(source.toString('latin1'), { filename, cachedData });
if (command && (!cachedData || script.cachedDataRejected) && !args.some((word) => HELP_ARGUMENTS.includes(word))) {
  process.once('exit', (code) => code <= 1 && saveBytecode(command));
}
script.runInThisContext()(require, filename);

function pathFor(name: string): string {
  return userCachePath(`${name}-${process.arch}-${process.versions.node}.v8`);
}

/** V8 does not check that bytecode is undamaged, or that it was compiled from this source, so the launcher does. */
function checksumOf(bytecode: Buffer): number {
  return crc32(bytecode, crc32(source));
}

function readBytecode(name: string): Buffer | undefined {
  try {
    const file = readFileSync(pathFor(name));
    const bytecode = file.subarray(0, -CHECKSUM_BYTES);
    return file.readUInt32LE(bytecode.length) === checksumOf(bytecode) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function saveBytecode(name: string): void {
  try {
    const path = pathFor(name);
    const bytecode = script.createCachedData();
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(checksumOf(bytecode));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, Buffer.concat([bytecode, checksum]));
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // The home folder may be read-only.
  }
}
