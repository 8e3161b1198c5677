import { expect, it } from 'vitest';
import { appendCases } from '../../judge/authoring/case-writer.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import type { Case } from '../../judge/model/problem.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { problemOf } from '../authoring/import/imported.ts';
import { faultsOf, folderOf, readText } from '../support/folder.ts';

const KEYS = { function: 'function: f\n', class: 'class: C\n', program: '' };

function workspaceOf(kind: keyof typeof KEYS, cases: string) {
  return folderOf({
    'problems/p.yaml': `${KEYS[kind]}limits: { time: 1s, memory: 64MB }\n`,
    'testcases/p.yaml': cases,
  });
}

function lastCase(root: string) {
  const { input, answer } = problemOf(root, 'p').cases.at(-1) as Case;
  return [input, answer].map((content) => bytesOf(content).toString().trim());
}

it.each([
  [
    'function',
    '{ args: [123456789012345678901, 2.0, .5, "1", no, ~, True] , returns: null }',
    '[123456789012345678901,2.0,0.5,"1","no",null,true]',
    'null',
  ],
  [
    'function',
    "{ args: [{ input: [1], __proto__: '007', '<<': 1 }], returns: -.inf }",
    '[{"input":[1],"__proto__":"007","<<":1}]',
    '-Infinity',
  ],
  ['function', '{ throws: [java.io.IOException, OSError] }', '[]', 'throws {"names":["IOException","OSError"]}'],
  ['function', '{ input: "[1,\\n 2]", output: 3 }', '[1,2]', '3'],
  ['class', '{ args: [1], throws: true }', '{"args":[1],"steps":[]}', 'throws {"names":[]}'],
  [
    'class',
    '{ steps: [{ call: a, args: [1] }, { call: b, returns: "" }] }',
    '{"args":[],"steps":[{"call":"a","args":[1]},{"call":"b","args":[]}]}',
    'any\nany\n""',
  ],
] as const)('reads the %s case %s', (kind, text, input, answer) => {
  expect(lastCase(workspaceOf(kind, `cases:\n  - ${text}\n`))).toEqual([input, answer]);
});

it.each([
  ...['007', '1_000', '0x1F', '+1', 'None', '1e999', '(1, 2)'].map(
    (text) => ['function', `returns: ${text}`, 'single quotes'] as const,
  ),
  ['function', 'returns:', 'Write null'],
  ['function', 'returns: {a:1}', 'needs a space'],
  ['function', '{ args: 5, returns: 1 }', 'args: [5]'],
  ['function', '{ args: [.nan], returns: 1 }', 'finite'],
  ['function', '{ args: [1] }', 'no answer'],
  ['function', '{ args: [1], retruns: 1 }', '"returns"'],
  ['function', '{ args: [1], input: a, returns: 1 }', 'both "input" and "args"'],
  ['function', '{ input: 1 2, output: 3 }', 'not valid JSON'],
  ['function', '{ args: [1], output: abc }', 'not a JSON value'],
  ['function', '{ returns: 1, throws: true }', 'both'],
  ['function', 'throws: false', 'Remove it'],
  ['function', 'throws:', 'no value'],
  ['function', 'name: a', 'makes no call'],
  ['function', 'steps: [{ call: a }]', 'names none'],
  ['program', '{ args: [1], returns: 1 }', 'function: NAME'],
  ['class', 'args: [1]', 'calls no method'],
  ['class', '{ returns: 1, steps: [{ call: a }] }', 'constructor'],
  ['class', 'steps: [{ call: a(1) }]', 'name alone'],
  ['class', 'steps: [{ call: a, returns: }]', 'Write null'],
] as const)('refuses the %s case %s', (kind, text, said) => {
  const faults = faultsOf(() => problemOf(workspaceOf(kind, `cases:\n  - ${text}\n`), 'p'));
  expect(faults).toEqual([expect.stringContaining(said)]);
  expect(faults[0]).toContain('testcases/p.yaml:2');
});

it.each([
  ['function', 'cases:\n  - returns: 1\n', '[[2.0,"007",{"a":null}]]', '123456789012345678901', 'args: [[2.0, "007"'],
  ['function', 'cases: [{ returns: 1 }]\n', '[]', '"a"', 'returns: "a" }'],
  ['function', '{"cases": [{"returns": 1}]}', '[1]', '[2]', '"returns":[2]'],
  ['function', 'cases:\n  - returns: 1\n', '[1]', 'NaN', 'output: NaN'],
  ['function', 'cases:\n  - returns: 1\n', `["${'a'.repeat(2000)}"]`, '1', 'inputFile'],
  ['class', 'cases:\n  - throws: true\n', '{"args":[],"steps":[{"call":"a","args":[1]}]}', 'any\n2', 'steps: ['],
] as const)('a saved call reads back the same: %#', (kind, cases, input, answer, written) => {
  const root = workspaceOf(kind, cases);
  const entry = { name: 'new', input: contentOf(input), answer: contentOf(answer), callee: { kind, name: 'f' } };
  appendCases(openWorkspace(root), 'p', [entry]);
  expect(readText(root, 'testcases/p.yaml')).toContain(written);
  expect(lastCase(root)).toEqual([input, answer]);
});
