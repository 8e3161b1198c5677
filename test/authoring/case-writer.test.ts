import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { appendCases } from '../../judge/authoring/case-writer.ts';
import { normaliseCaseData } from '../../judge/files/case-data.ts';
import { contentOf } from '../../judge/files/content.ts';
import { decodeText } from '../../judge/files/text.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { faultsOf, folderOf, readText } from '../support/folder.ts';
import { casesOf, LIMITS } from './import/imported.ts';

const workspaceWith = (cases?: string | Buffer) =>
  openWorkspace(folderOf({ 'problems/p.yaml': LIMITS, 'testcases/p.yaml': cases }));
const added = { name: 'new', sample: true, input: contentOf('1\n\n2\n'), answer: contentOf('#3') };
const BLOCK = '# 주석\ncases:\n  - input: 1 # the first one\n    output: |\n      2\n';

describe('appendCases', () => {
  it.each<[string, string | Buffer]>([
    ['a block list', BLOCK],
    ['CRLF', BLOCK.replaceAll('\n', '\r\n')],
    ['CR', BLOCK.replaceAll('\n', '\r')],
    ['a BOM', `\uFEFF${BLOCK}`],
    ['UTF-16', Buffer.from(`\uFEFF${BLOCK}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${BLOCK}`, 'utf16le').swap16()],
    ['no final newline', BLOCK.trimEnd()],
    ['a list at the margin, and a last comment', 'cases:\n- input: 1\n  output: 2\n# the end'],
    ['document markers', '---\ncases:\n    - { input: 1, output: 2 }\n...\n'],
    ['an anchor', 'cases: &all\n    - { input: 1, output: 2 }\n'],
    ['one line', 'cases: [{ input: 1, output: 2 }] # short\n'],
    ['brackets on lines of their own', 'cases: [\n  { input: 1, output: 2 } # one, only\n]\n'],
    ['a trailing comma', 'cases: [\n  { input: 1, output: 2 },\n]\n'],
  ])('only inserts into %s', (_, before) => {
    const workspace = workspaceWith(before);
    appendCases(workspace, 'p', [added]);
    expect(casesOf(workspace.root, 'p')).toMatchObject([
      { name: '1', input: '1\n', answer: '2\n' },
      { name: 'new', sample: true, input: '1\n\n2\n', answer: '#3\n' },
    ]);
    const after = readFileSync(join(workspace.root, 'testcases/p.yaml'));
    const missing = after.reduce((left, byte) => (left[0] === byte ? left.subarray(1) : left), Buffer.from(before));
    expect(missing).toHaveLength(0);
    expect(new Set(decodeText(after).match(/\r\n?|\n/g)).size).toBe(1);
  });

  it.each([0, 2])('leaves JSON as JSON, indented by %i', (indent) => {
    const workspace = workspaceWith(JSON.stringify({ cases: [{ input: '1', output: '2' }] }, null, indent));
    appendCases(workspace, 'p', [added, added]);
    expect(JSON.parse(readText(workspace.root, 'testcases/p.yaml')).cases[2]).toMatchObject({
      name: 'new-2',
      sample: true,
    });
  });

  it.each([undefined, '', '# none yet\ncases:\n', 'cases: []'])('starts from %j', (before) => {
    const workspace = workspaceWith(before);
    appendCases(workspace, 'p', [added]);
    expect(casesOf(workspace.root, 'p')).toHaveLength(1);
  });

  it('takes no name or file that is in use', () => {
    const workspace = workspaceWith(BLOCK);
    const large = (digit: string) => ({
      name: '1',
      input: contentOf(`${digit.repeat(5000)}\n`),
      answer: contentOf(''),
    });
    const names = ['7', '8'].flatMap((digit) => appendCases(workspace, 'p', [large(digit)]).names);
    expect(names).toEqual(['1-2', '1-3']);
    expect(casesOf(workspace.root, 'p').map(({ input }) => input[0])).toEqual(['1', '7', '8']);
  });

  it('changes nothing if the result does not load', () => {
    const workspace = workspaceWith(BLOCK);
    const stray = { ...added, group: 'none', input: contentOf('x'.repeat(5000)) };
    expect(faultsOf(() => appendCases(workspace, 'p', [stray]))).toEqual([expect.stringContaining('no group')]);
    expect(readText(workspace.root, 'testcases/p.yaml')).toBe(BLOCK);
    expect(readdirSync(join(workspace.root, 'testcases'))).toEqual(['p.yaml']);
  });

  it.each([BLOCK, 'cases: [{ input: 1, output: 2 }]'])('keeps any data exactly, after %j', (before) => {
    const pieces = [...'\n\n\n  \t\r#:-|>"\'\\{[&*!%,a1é\0\u0085\u00a0\u2028\uFEFF', '---', '...', ' # x', 'null'];
    const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
    const samples = fc.sample(fc.record({ name: text, input: text, raw: fc.boolean() }), { seed: 7, numRuns: 500 });
    const workspace = workspaceWith(before);
    appendCases(
      workspace,
      'p',
      samples.map((one) => ({ ...one, input: contentOf(one.input), answer: contentOf('') })),
    );
    const meant = samples.map(({ input, raw }) => (raw ? contentOf(input) : normaliseCaseData(contentOf(input))).hash);
    expect(
      casesOf(workspace.root, 'p')
        .slice(1)
        .map(({ input }) => contentOf(input).hash),
    ).toEqual(meant);
  });
});
