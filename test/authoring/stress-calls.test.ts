import { expect, it } from 'vitest';
import { callPasses } from '../../judge/authoring/stress/call-edits.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

function workspaceOf(generated: string) {
  return folderOf({
    'problems/p.yaml': {
      limits: { time: '5s', memory: '256MB' },
      function: 'f',
      reference: 'right.js',
      generator: 'g.js',
      validator: 'v.js',
    },
    'problems/g.js': `console.log('${generated}');`,
    'problems/v.js': '',
    'testcases/p.yaml': 'cases:\n  - { args: [[]], returns: 0 }\n',
    'solutions/p/right.js': 'function f(xs) { return xs.length; }',
    'solutions/p/wrong.js': 'function f() { return 0; }',
  });
}

it('shrinks the arguments of a function, and saves them as a call', async () => {
  const root = workspaceOf('[[7, 85]]');
  expect((await judge(root, ['stress', 'solutions/p/wrong.js', '--save'])).exitCode).toBe(1);
  expect(readText(root, 'testcases/p.yaml')).toContain('  - name: stress\n    args: [[0]]\n    returns: 1\n');
});

it('gives a JE for a generator that prints no JSON', async () => {
  const { exitCode, stdout } = await judge(workspaceOf('7 85'), ['stress', 'solutions/p/wrong.js', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ outcome: 'JE', message: expect.stringContaining('not valid JSON') });
  expect(exitCode).toBe(3);
});

it('keeps the shape of the calls in every edit', () => {
  const input = contentOf('{"args":[2.5,{"k":"xy"}],"steps":[{"call":"a","args":[-12]}]}');
  const edits = callPasses({ kind: 'class', name: 'C' }).flatMap((pass) => [...pass(input)]);
  const texts = edits.map((edit) => bytesOf(edit()).toString());
  const shape = /^\{"args":\[\d\.\d,\{"k":"\w*"\}\],"steps":\[(\{"call":"a","args":\[-?\d+\]\})?\]\}\n$/;
  expect(texts.filter((text) => !shape.test(text))).toEqual([]);
  for (const part of ['"steps":[]', '[0.0,', '"k":""', '[-6]']) expect(texts.join('')).toContain(part);
});
