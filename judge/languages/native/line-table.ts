// Reads the line table of an ELF file. A confined program cannot start addr2line, and the judge runs no tool unconfined.
import { posix } from 'node:path';
import type { SourceLine } from '../../model/execution.ts';

const ELF_64_LITTLE_ENDIAN = '\x7fELF\x02\x01';
const LOADED_SEGMENT = 1;

class Reader {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  number(length: number): number {
    this.at += length;
    return this.bytes.readUIntLE(this.at - length, Math.min(length, 6));
  }

  leb128(isSigned = false): number {
    for (let value = 0, scale = 1; ; ) {
      const byte = this.number(1);
      value += (byte & 127) * scale;
      scale *= 128;
      if (byte < 128) return isSigned && byte & 64 ? value - scale : value;
    }
  }

  text(): string {
    const start = this.at;
    while (this.number(1) !== 0);
    return this.bytes.toString('utf8', start, this.at - 1);
  }
}

/** Gives the source line of each offset into the loaded program. The table must be DWARF 4 or older. */
export function findLines(elf: Buffer, offsets: readonly number[]): Map<number, SourceLine> {
  const lines = new Map<number, SourceLine>();
  if (elf.toString('latin1', 0, 6) !== ELF_64_LITTLE_ENDIAN) return lines;
  try {
    const { table, base } = readSections(elf);
    for (const reader = new Reader(table); reader.at < table.length; ) {
      const length = reader.number(4);
      readUnit(new Reader(table.subarray(reader.at, reader.at + length)), (from, to, place) => {
        for (const offset of offsets) if (from <= offset + base && offset + base < to) lines.set(offset, place());
      });
      reader.at += length;
    }
  } catch (error) {
    // A source can write any bytes into the table.
    if (!(error instanceof RangeError)) throw error;
  }
  return lines;
}

function readSections(elf: Buffer): { table: Buffer; base: number } {
  const read = (at: number, length: number): number => new Reader(elf, at).number(length);
  const headers = (start: number, sizeAt: number): number[] =>
    Array.from({ length: read(sizeAt + 2, 2) }, (_, index) => read(start, 8) + index * read(sizeAt, 2));
  const sections = headers(40, 58);
  const names = read((sections[read(62, 2)] ?? 0) + 24, 8);
  const found = sections.find((at) => new Reader(elf, names + read(at, 4)).text() === '.debug_line');
  const table = found ? elf.subarray(read(found + 24, 8)).subarray(0, read(found + 32, 8)) : Buffer.alloc(0);
  return { table, base: read((headers(32, 54).find((at) => read(at, 4) === LOADED_SEGMENT) ?? 0) + 16, 8) };
}

/** Runs one unit's line program, as section 6.2 of DWARF 4 describes it. */
function readUnit(reader: Reader, onRange: (from: number, to: number, place: () => SourceLine) => void): void {
  const version = reader.number(2);
  if (version > 4) return;
  const programStart = reader.number(4) + reader.at;
  const step = reader.number(1);
  reader.at += version === 4 ? 2 : 1;
  const lineBase = (reader.number(1) << 24) >> 24;
  const lineRange = reader.number(1);
  const operandCounts = Array.from({ length: reader.number(1) - 1 }, () => reader.number(1));
  const folders = ['.'];
  for (let name = reader.text(); name; name = reader.text()) folders.push(name);
  const files = [''];
  for (let name = reader.text(); name; name = reader.text()) {
    const [folder = 0] = [reader.leb128(), reader.leb128(), reader.leb128()];
    files.push(posix.join(name.startsWith('/') ? '' : (folders[folder] ?? ''), name));
  }
  let row = { address: 0, file: 1, line: 1 };
  let last: typeof row | undefined;
  const emit = (): void => {
    const { address = 0, file = 0, line = 0 } = last ?? {};
    if (line > 0) onRange(address, row.address, () => ({ file: files[file] ?? '', line }));
    last = { ...row };
  };
  for (reader.at = programStart; reader.at < reader.bytes.length; ) {
    const code = reader.number(1);
    const special = code - operandCounts.length - 1;
    if (special >= 0) {
      row.address += step * Math.floor(special / lineRange);
      row.line += lineBase + (special % lineRange);
      emit();
    } else if (code === 0) {
      const end = reader.leb128() + reader.at;
      const extended = reader.number(1);
      if (extended === 2) row.address = reader.number(8);
      if (extended === 1) {
        emit();
        [row, last] = [{ address: 0, file: 1, line: 1 }, undefined];
      }
      reader.at = end;
    } else if (code === 1) emit();
    else if (code === 2) row.address += step * reader.leb128();
    else if (code === 3) row.line += reader.leb128(true);
    else if (code === 4) row.file = reader.leb128();
    else if (code === 8) row.address += step * Math.floor((254 - operandCounts.length) / lineRange);
    else if (code === 9) row.address += reader.number(2);
    else for (let left = operandCounts[code - 1] ?? 0; left > 0; left -= 1) reader.leb128();
  }
}
