import { join } from 'node:path';
import { expect, it } from 'vitest';
import { appendToJournal, readJournal } from '../../judge/files/journal.ts';
import { folderOf } from '../support/folder.ts';

it('reads records and characters that straddle its reads', () => {
  const path = join(folderOf(), 'log');
  const records = [1, 50_000, 7, 20_000].map((length) => ({ text: '한'.repeat(length) }));
  expect([...readJournal(path)]).toEqual([]);
  for (const record of records) appendToJournal(path, record);
  expect([...readJournal(path)]).toEqual(records);
});
