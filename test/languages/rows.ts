import iconv from 'iconv-lite';
import { afterAll, expect } from 'vitest';
import type { Result } from '../../judge/model/report/report.ts';
import { lastingFolderOf } from '../support/folder.ts';
import type { Row } from '../support/programs.ts';

export const USE_STDIO = /the input comes on stdin/;
export const PROMPT = /prints a prompt or a label/;

/** Gives a maker of rows for one language. A row is AC, in `file`, unless it says otherwise. */
export function rowsIn(file: string, needs?: string) {
  return (source: Row['source'], rest: Partial<Row> = {}): Row => ({ verdict: 'AC', file, needs, source, ...rest });
}

export function inCp949(text: string): Buffer {
  return iconv.encode(text, 'cp949');
}

/** Files outside any submission, and the keys of a row that must be a CE and tell nothing of them. */
export function outsideFiles() {
  const word = 'Unrevealed';
  const { root, remove } = lastingFolderOf({
    'secret.h': `#error ${word}\n`,
    'valid.h': 'int main() { return puts("3") < 0; }\n',
    'secret.txt': `${word} words\n`,
    'secret.json': { [word]: 3 },
    'secret.ts': `export type Secret = '${word}';\n`,
  });
  afterAll(remove);
  const check = (result: Result) => expect(JSON.stringify(result)).not.toContain(word);
  return { root, fromAbove: `${'../'.repeat(12)}${root.slice(1)}`, refused: { verdict: 'CE', check } as const };
}
