import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import * as z from 'zod';
import { formatDiagnostic } from '../../judge/model/diagnostic.ts';
import { readYamlFile, type YamlFile } from '../../judge/workspace/yaml/file.ts';
import { folderOf } from '../support/folder.ts';

const schema = z.strictObject({ input: z.string(), title: z.string().optional(), other: z.unknown().optional() });

function read(data: string | Buffer, folder = folderOf({})): YamlFile<z.output<typeof schema>> {
  writeFileSync(join(folder, 'a.yaml'), data);
  return readYamlFile(join(folder, 'a.yaml'), 'a.yaml', schema, { dataKeys: ['input'] });
}

describe('data is the text as typed', () => {
  test.each([
    ...['007', '1.50', 'yes', '~', 'null', '9007199254740993', '.#.', '-1'].map((text) => [`input: ${text}`, text]),
    ["input: ''", ''],
    ['input: 1   # a remark', '1'],
    ['input: 3 # 1 + 2', '3'],
    ['input: 1 # 예제', '1'],
    ['input: 1\n# 2', '1'],
    ['{ input: 1, title: a } # 2', '1'],
    ['input: | # the board\n  #.#\n  # #\n', '#.#\n# #\n'],
    ['input: |2\n   *\n  ***\n', ' *\n***\n'],
    ['input: |\n  \ta\n  \u00a0b\n', '\ta\n\u00a0b\n'],
    ['input: >\n  1 2\n\n  3\n', '1 2\n3\n'],
    ["input: '1 2\n\n  3\n\n  '", '1 2\n3\n'],
    ['input: "1\\n\\\n  2"', '1\n2'],
    ['input: !!str 1', '1'],
    ['%YAML 1.1\n---\ninput: 010\n---\n', '010'],
    ['input: &a 1\nother: *a', '1'],
    ['other: &a { input: 1, title: a }\n<<: *a', '1'],
    ['other: &a { input: 1 }\ninput: 2\n<<: [*a]', '2'],
  ])('%j', (yaml = '', input) => {
    expect(read(yaml)).toMatchObject({ diagnostics: [], value: { input } });
  });
});

describe('one error, with its line and fix', () => {
  test.each([
    ['input: 2\n  0 1\n  1 0', /:1: .*join.*"input: \|"/],
    ['input:\n  0 1\n  1 0', /:1: .*join/],
    ['input: >\n  0 1\n  1 0', /:1: .*join/],
    ['input: "0 1\n  1 0"', /:1: .*join/],
    ['input: "0\\\\\n  1"', /:1: .*join/],
    ["input: '0 1\\\n  1 0'", /:1: .*join/],
    ['title: &a 1\n  2\ninput: *a', /:3: .*join/],
    ['input:', /:1: .*input: ''/],
    ['input: #..#', /:1: .*input: ''/],
    ['input: |\n#..#', /:1: .*input: ''/],
    ['input: Case #1: 3', /:1: .*drop "#1: 3"/],
    ['input: . # .', /:1: .*drop "# \."/],
    ['input: S # E', /:1: .*drop/],
    ['input:\n  #..#\n  .##.', /:1: .*drop "#\.\.#"/],
    ['input: 1 4\n  #..#', /:1: .*drop/],
    ['input: |\n   #\n  ###\n', /:1: .*drop "###".*\|2/],
    ['input: |\n   *\n  ***\n', /:1: .*\|2/],
    ['input: [1, 2]', /:1: .*list or a table/],
    ['input: - 1', /:1: .*quotes/],
    ['input: a: b', /:1: .*quotes/],
    ['input: ! 5', /:1: .*tag/],
    ['input: !!binary AA==', /:1: .*"!!binary"/],
    ['input: *.*', /:1: .*alias/],
    ['input: &a b', /:1: .*anchor/],
    ['input: @home', /:1: .*quotes/],
    ['input: "C:\\dir"', /:1: .*backslash/],
    ["title: a\ninput: 'b\nother: c\n", /:2: .*never closed/],
    ['input: | 1 2', /:1: .*next line/],
    ['input: 1\ntitle: Round #2', /:2: .*cut "title"/],
    ['{ input: 1,000 }', /:1: .*"000".*comma/],
    ['{ input: 2,5 }', /:1: .*"5".*decimal comma/],
    ['{ input:1 }', /:1: .*space after the colon/],
    ['input: 1\nother:\n\ta: 1', /:3: .*tab/],
    ['input: |\n\t1', /:2: .*tab/],
    ['input: 1\nother:\n\u00a0\u00a0a: 1', /:3: .*non-breaking/],
    ['input:\u00a01', /:1: .*non-breaking/],
    ['```yaml\ninput: 1\n```', /:1: .*Markdown/],
    ['input: 1\ninput: 2', /:2: .*twice/],
    ['input: 1\n---\ninput: 2', /:2: .*second YAML document/],
    ['inptu: 1', /:1: .*Did you mean "input"/],
    ['input: 1\nconstructor: 1', /:2: Unknown key/],
    ['input: 1\n__proto__: { title: a }', /:2: .*cannot be a key/],
    ['input: 1\nother: &a [*a]', /:2: .*alias/],
    ['# nothing', /:1: "input" needs a value/],
    ['- 1', /:1: The file must be a table/],
    ['PK\x03\x04\0\0\x08\0\x01', /not a text file/],
  ])('%j', (yaml, error) => {
    expect(read(yaml).diagnostics.map(formatDiagnostic)).toEqual([expect.stringMatching(error)]);
  });
});

test('names a decimal comma in a table whose keys are free', () => {
  const path = join(folderOf({ 'a.yaml': '{ style: 2,5 }' }), 'a.yaml');
  const { diagnostics } = readYamlFile(path, 'a.yaml', z.record(z.string(), z.string()), { dataKeys: [] });
  expect(diagnostics.map(formatDiagnostic)).toEqual([expect.stringMatching(/:1: "5" .*decimal comma/)]);
});

describe('limits', () => {
  const laughs = Array.from({ length: 40 }, (_, level) => `  - &a${level + 1} [*a${level}, *a${level}]\n`).join('');
  test.each([
    ['size', `input: ${'1'.repeat(8 * 2 ** 20)}`, /limit of 8 MB/],
    ['aliases', `other:\n  - &a0 x\n${laughs}`, /Aliases expand/],
    ['nested brackets', `input: ${'['.repeat(1e6)}`, /nested/],
    ['nested lists', '- '.repeat(1e6), /nested/],
  ])('%s', (_name, yaml, error) => {
    expect(read(yaml).diagnostics.map(formatDiagnostic)).toEqual([expect.stringMatching(error)]);
  });
});

describe('properties', () => {
  test('what a program dumps comes back, however it is saved', () => {
    const folder = folderOf({});
    const texts = fc.string({ unit: fc.constantFrom(...'01 \n#.*-:\'"\\a가') });
    const encodings = fc.constantFrom('utf8', 'utf16le', 'utf16be', 'cp949');
    const ends = fc.constantFrom('\n', '\r\n', '\r');
    const property = fc.property(texts, encodings, ends, fc.boolean(), (input, encoding, end, addBOM) => {
      // The library writes blocks of white space alone that it cannot read back.
      fc.pre(input.trim() !== '');
      const yaml = stringify({ title: 'a', input }, { lineWidth: 0 }).replaceAll('\n', end);
      expect(read(iconv.encode(yaml, encoding, { addBOM }), folder)).toMatchObject({ value: { input } });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('a board typed without | is read as typed or refused', () => {
    const folder = folderOf({});
    const row = fc.string({ unit: fc.constantFrom(...'01 #.*-!&'), minLength: 1 }).map((text) => text.trim());
    const boards = fc.array(
      row.filter((text) => text !== '' && !text.includes('  #')),
      { minLength: 1, maxLength: 3 },
    );
    const property = fc.property(boards, fc.constantFrom(' ', '\n  '), (rows, gap) => {
      // A formula after a # counts as a remark.
      fc.pre(!rows.some((text) => /# .*\d ?[-*] ?-?\d/.test(text)));
      const { value, diagnostics } = read(`input:${gap}${rows.join('\n  ')}\n`, folder);
      if (diagnostics.length === 0) expect(value?.input).toBe(rows.join('\n'));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('any text gives a value or errors with lines', () => {
    const folder = folderOf({});
    const pieces = ['input', ': ', '\n', '  ', '- ', '? ', '&a ', '*a', '<<', '---', ...'[]{},|>#!%"\'\t1'];
    const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 }), (yaml) => {
      const { value, diagnostics } = read(yaml, folder);
      expect(value === undefined).toBe(diagnostics.length > 0);
      for (const { line } of diagnostics) expect(line).toBeGreaterThan(0);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
