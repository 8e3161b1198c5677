import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bytesOf } from '../../judge/files/content.ts';
import type { Problem } from '../../judge/model/problem.ts';
import { MB } from '../../judge/model/units.ts';
import { findWorkspaceRoot, loadProblems, openWorkspace } from '../../judge/workspace/workspace.ts';
import { type Files, faultsOf, folderOf } from '../support/folder.ts';

const LIMITS = 'limits: { time: 1s, memory: 128MB }\n';
const GROUPS = `${LIMITS}groups:\n  - { name: small, points: 30 }\n`;
const CASE = 'cases:\n  - input: 1 2\n    output: 3\n';
const SUM: Files = { 'problems/sum.yaml': LIMITS, 'testcases/sum.yaml': CASE, 'solutions/sum/fast.ts': '' };

const spec = (more: string): Files => ({ 'problems/sum.yaml': LIMITS + more });
const cases = (text: string): Files => ({ 'testcases/sum.yaml': text });

function load(changes: Files, id = 'sum'): Problem | undefined {
  return loadProblems(openWorkspace(folderOf({ ...SUM, ...changes })), [id], [])[0];
}

function dataOf(problem: Problem | undefined): string[][] | undefined {
  return problem?.cases.map(({ input, answer }) => [bytesOf(input).toString(), bytesOf(answer).toString()]);
}

test('the root is the nearest folder with problems/, or exactly the one named', () => {
  const root = folderOf(SUM);
  expect(findWorkspaceRoot(undefined, join(root, 'solutions/sum'))).toBe(root);
  expect(findWorkspaceRoot('..', join(root, 'solutions'))).toBe(root);
  expect(() => findWorkspaceRoot('solutions', root)).toThrow(/judge init/);
});

test('defaults', () => {
  expect(load({})).toMatchObject({
    title: 'sum',
    limits: { cpuMs: 1000, memoryBytes: 128 * MB, outputBytes: 64 * MB },
    checker: { kind: 'lines' },
    groups: [{ name: 'all', points: 100, scoring: 'all' }],
    cases: [{ name: '1', group: 'all', sample: false }],
  });
});

test('groups inherit the scoring, and a sample may stand outside them', () => {
  const problem = load({
    'problems/sum.yaml': `${GROUPS}scoring: each\nexpect: { ./fast.ts: [AC, TLE] }\nreference: fast.ts`,
    ...cases(`${CASE}    sample: Yes\n  - { group: small, input: '', output: 0 }`),
  });
  expect(problem).toMatchObject({
    groups: [{ name: 'small', points: 30, scoring: 'each' }],
    cases: [{ group: null, sample: true }, { group: 'small' }],
    expect: new Map([['fast.ts', ['AC', 'TLE']]]),
    reference: 'fast.ts',
  });
});

test('data is normalised unless it is raw', () => {
  const item = '  - inputFile: sum\\1.in\n    output: 3\n';
  const problem = load({ ...cases(`cases:\n${item}${item}    raw: true`), 'testcases/sum/1.in': '\ufeff1\r\n2' });
  expect(dataOf(problem)).toEqual([
    ['1\n2\n', '3\n'],
    ['\ufeff1\r\n2', '3'],
  ]);
});

test.each(['=1+1', '__proto__', 'constructor', '비숍'.normalize('NFD')])('%s is an id', (id) => {
  const files = { [`problems/${id}.yml`]: LIMITS, [`testcases/${id.normalize()}.yaml`]: CASE };
  expect(load(files, id.normalize())?.id).toBe(id);
});

test('only YAML files that are not hidden are problems, and a broken one stops no other', () => {
  const files = { ...SUM, 'problems/._sum.yaml': '', 'problems/README.md': '', 'problems/bad.yaml': '[' };
  expect(openWorkspace(folderOf(files)).problemIds).toEqual(['bad', 'sum']);
  expect(load(files)?.id).toBe('sum');
});

test.each([
  ['exact', { kind: 'exact' }],
  ['tokens', { kind: 'tokens', ignoreCase: false }],
  ['{ tokens: { ignoreCase: ON } }', { kind: 'tokens', ignoreCase: true }],
  ['{ float: 1e-6 }', { kind: 'tokens', ignoreCase: false, tolerance: { absolute: 1e-6, relative: 1e-6 } }],
  [
    '{ float: { absolute: 2, ignoreCase: true } }',
    { kind: 'tokens', ignoreCase: true, tolerance: { absolute: 2, relative: 0 } },
  ],
])('checker: %s', (text, checker) => {
  expect(load(spec(`checker: ${text}`))?.checker).toEqual(checker);
});

describe('one error', () => {
  test.each<[Files, RegExp]>([
    [spec('chekcer: tokens'), /^problems\/sum.yaml:2: .*"checker"/],
    [spec('checker: token'), /:2: .*Did you mean "tokens"/],
    [spec('checker: float'), /:2: .*\{ float: 1e-6 \}/],
    [spec('checker: { flaot: 1e-6 }'), /:2: .*Did you mean "float"/],
    [spec('checker:\n  float:\n    absolut: 1'), /:4: .*Did you mean "absolute"/],
    [spec('checker: { float: 6 }'), /:2: .*below 1/],
    [spec('checker: { float: {} }'), /:2: .*"absolute"/],
    [spec('checker: {}'), /:2: .*one checker/],
    [spec('checker: [lines]'), /:2: .*not a list/],
    [spec('url: javascript:alert(1)'), /:2: .*https/],
    [spec('statement: sum/statement.md'), /:2: There is no file/],
    [spec('reference: fast'), /:2: .*Did you mean "fast.ts"/],
    [spec('reference: ..'), /:2: There is no/],
    [spec('expect:\n  fsat.ts: WA'), /:3: .*Did you mean "fast.ts"/],
    [spec('expect:\n  fast.ts: tle'), /:3: .*Did you mean "TLE"/],
    [spec('expect:\n  fast.ts: AC, TLE'), /:3: .*\[AC, TLE\]/],
    [{ 'problems/sum.yaml': 'limit: { time: 1s, memory: 1GB }' }, /:1: .*Did you mean "limits"/],
    [{ 'problems/sum.yaml': 'limits:\n  time: 1s' }, /:1: "limits.memory" needs a value/],
    [{ 'problems/sum.yml': LIMITS }, /^problems\/sum.yml: .*sum.yaml exists too/],
    [{ 'testcases/sum.yaml': undefined }, /testcases\/sum.yaml/],
    [cases('cases: []'), /^testcases\/sum.yaml:1: .*no cases/],
    [cases('cases:\n  - 1 2'), /:2: .*table/],
    [cases('cases:\n  - input: 1 2'), /:2: .*no answer/],
    [cases('cases:\n  - output: 3'), /:2: .*input: ''/],
    [cases('cases:\n  - input: 1\n    ouput: 3'), /:3: .*Did you mean "output"/],
    [cases(`${CASE}    inputFile: sum.yaml`), /:4: .*both/],
    [cases(`${CASE}    sample: maybe`), /:4: .*true or false/],
    [cases(`${CASE}    group: small`), /:4: .*no group "small"/],
    [cases(`${CASE}  - { name: 1, input: 1, output: 1 }`), /:4: .*line 2.*position/],
    [cases('cases:\n  - { inputFile: ., output: 1 }'), /:2: .*not a regular file/],
    [{ ...cases('cases:\n  - { inputFile: 1.im, output: 1 }'), 'testcases/1.in': '' }, /:2: .*Did you mean "1.in"/],
    [{ 'problems/sum.yaml': GROUPS }, /^testcases\/sum.yaml:2: .*no group/],
    [{ 'problems/sum.yaml': GROUPS, ...cases(`${CASE}    group: smal`) }, /:4: .*Did you mean "small"/],
    [{ 'problems/sum.yaml': GROUPS, ...cases(`${CASE}    sample: true`) }, /^problems\/sum.yaml:3: .*no cases/],
    [
      { 'problems/sum.yaml': `${GROUPS}  - { name: small, points: 1 }`, ...cases(`${CASE}    group: small`) },
      /:4: Two/,
    ],
  ])('%j', (changes, error) => {
    expect(faultsOf(() => load(changes))).toEqual([expect.stringMatching(error)]);
  });
});

test('all errors of all files come at once, in order', () => {
  const workspace = openWorkspace(
    folderOf({
      'problems/sum.yaml': 'reference: gone.ts\nlimits:\n  time: 2000\n  memory: lots\n',
      ...cases('cases:\n  - output: 1\n  - input: [1]\n    output: 1\n    colour: red\n'),
    }),
  );
  const errors = faultsOf(() => loadProblems(workspace, ['sum', 'sun'], []));
  expect(errors.map((error) => error.split(': ')[0])).toEqual([
    ...[1, 3, 4].map((line) => `problems/sum.yaml:${line}`),
    ...[2, 3, 5].map((line) => `testcases/sum.yaml:${line}`),
    'There is no problem "sun". Did you mean "sum"?',
  ]);
});

test('a bare list of cases is told to add its key', () => {
  expect(faultsOf(() => load(cases('- input: 1 2\n  output: 3\n')))).toEqual([expect.stringContaining('"cases:"')]);
});

test('an opened workspace keeps its problems, whatever happens to problems/ meanwhile', () => {
  const root = folderOf(SUM);
  const workspace = openWorkspace(root);
  renameSync(join(root, 'problems/sum.yaml'), join(root, 'problems/other.yaml'));
  expect(faultsOf(() => loadProblems(workspace, ['sum'], []))[0]).toContain('problems/sum.yaml: Cannot read the file');
});
