// The `judge` command. It runs the bundle of main.ts with the bytecode that the same command left last time,
// since compiling is most of a short run. Any trouble with that bytecode only costs the time that it would save.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { userCachePath } from '../files/user-cache.ts';

const CHECKSUM_BYTES = 4;
const COMMANDS = ['run', 'check', 'grade', 'report', 'hook', 'verify', 'stress'];

const filename = join(__dirname, 'main.cjs');
const source = readFileSync(filename);
const command = process.argv.find((argument) => COMMANDS.includes(argument));
const cachedData = command === undefined ? undefined : readBytecode(command);
// The bundle is ASCII.
const script = new Script(source.toString('latin1'), { filename, cachedData });
if (command && (!cachedData || script.cachedDataRejected) && !process.argv.includes('--help')) {
  process.once('exit', (code) => code <= 1 && keepBytecode(command));
}
script.runInThisContext()(require, filename);

function pathFor(name: string): string {
  return userCachePath(`${name}-${process.arch}-${process.versions.node}.v8`);
}

/** V8 itself checks neither that bytecode is whole, nor that it is of this very source. */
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

function keepBytecode(name: string): void {
  try {
    const [path, bytecode, checksum] = [pathFor(name), script.createCachedData(), Buffer.alloc(CHECKSUM_BYTES)];
    checksum.writeUInt32LE(checksumOf(bytecode));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, Buffer.concat([bytecode, checksum]));
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // The home folder may be read-only.
  }
}
