import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MB } from '../../judge/model/units.ts';
import { readReport } from '../../judge/workspace/report-file.ts';
import { aReport, aResult } from '../reporters/fixtures.ts';
import { type Files, faultsOf, folderOf } from '../support/folder.ts';

const report = { ...aReport([aResult('풀이.ts')]), laterKey: 1 };
const json = JSON.stringify(report, null, 2);
const pathOf = (data: Files[string]) => join(folderOf({ 'r.json': data }), 'r.json');

test.each(['utf8', 'utf16le'] as const)('reads %s with a BOM and CRLF, and keeps unknown keys', (encoding) => {
  expect(readReport(pathOf(Buffer.from(`\ufeff${json.replaceAll('\n', '\r\n')}`, encoding)))).toEqual(report);
});

test.each<[string, Files[string]]>([
  ['no such file', undefined],
  ['is empty', ''],
  ['cut short', json.slice(0, 200)],
  ['not JSON', '<!doctype html>'],
  ["npm's own lines", `\n> judge\n${json}`],
  ['not a report', 'null'],
  ['has format 2', { ...report, format: 2 }],
  ['damaged at results.0.problem', { ...report, results: [{}] }],
  ['two results', aReport([aResult('a.ts'), aResult('a.ts')])],
])('refuses with "%s"', (words, data) => {
  expect(faultsOf(() => readReport(pathOf(data), 'r.json'))).toEqual([expect.stringMatching(`^r.json:.*${words}`)]);
});

test('refuses a huge file', () => {
  const path = pathOf(json);
  truncateSync(path, 300 * MB);
  expect(faultsOf(() => readReport(path))).toEqual([expect.stringContaining('larger than 256 MB')]);
});
