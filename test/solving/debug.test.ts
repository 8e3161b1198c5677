import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { resolve } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { debugNative } from '../../judge/languages/native/debug.ts';
import { folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';

const limits = { time: '1s', memory: '256MB' };
const PROGRAM = {
  'problems/p.yaml': { limits },
  'testcases/p.yaml': { cases: [{ name: 'one', input: '21\n', output: '42' }] },
};
const FUNCTION = {
  'problems/p.yaml': { limits, function: 'twice' },
  'testcases/p.yaml': { cases: [{ name: 'one', args: [21], returns: 42 }] },
};

function debug(problem, name, text) {
  const cwd = folderOf({ ...problem, [`solutions/p/${name}`]: text });
  const child = spawn(
    process.execPath,
    [resolve('dist/judge.cjs'), 'exec', `solutions/p/${name}`, '--case', 'one', '--debug'],
    { cwd },
  );
  onTestFinished(() => void child.kill());
  const session = { output: '', ended: once(child, 'close'), type: (line) => child.stdin.write(`${line}\n`) };
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      session.output += text;
    });
  return Object.assign(session, {
    sees: (pattern) => vi.waitFor(() => expect(session.output).toMatch(pattern), 20_000),
  });
}

it.each([
  ['program', PROGRAM, 'n = int(input())\nprint(n * 2)\n', /solutions\/p\/a\.py\(1\)/],
  ['function', FUNCTION, 'def twice(n):\n    m = n * 2\n    return m\ntwice(1)\n', /solutions\/p\/a\.py\(2\)twice/],
])('pdb stops in a %s', async (_, problem, text, place) => {
  const session = debug(problem, 'a.py', text);
  await session.sees(place);
  session.type('n\np n + 100\nc');
  await session.sees(/121.*42/s);
  expect(await session.ended).toEqual([0, null]);
});

it.runIf(needs('gdb'))('gdb stops in main', async () => {
  const session = debug(
    PROGRAM,
    'a.c',
    '#include <stdio.h>\nint main() {\n  int n; scanf("%d", &n);\n  printf("=%d\\n", n * 2);\n}\n',
  );
  await session.sees(/a\.c:3\n3\s+int n;/);
  session.type('n\np n + 100\nc\nq');
  await session.sees(/121.*=42/s);
  await session.ended;
});

it.runIf(needs('jdb')).each([
  [
    'program',
    PROGRAM,
    'public class Main { public static void main(String[] a) {\n int n = new java.util.Scanner(System.in).nextInt();\n System.out.println(n * 2);\n} }\n',
  ],
  ['function', FUNCTION, 'class Solution { int twice(int n) {\n int m = n * 2;\n return m;\n} }\n'],
])('jdb stops in a %s', async (_, problem, text) => {
  const session = debug(problem, 'a.java', text);
  await session.sees(/line=2 .*\n2 +int /);
  session.type('next');
  await session.sees(/line=3 /);
  session.type('print n + 100');
  await session.sees(/= 121/);
  session.type('cont');
  await session.ended;
  expect(session.output).toMatch(/42\n/);
});

// Node 20 has no WebSocket, so Node's own client attaches.
it.each([
  [
    'program',
    PROGRAM,
    "type N = number;\n\nconst n: N = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(n * 2);\n",
  ],
  ['function', FUNCTION, 'type N = number;\nfunction twice(n: N) {\n  return n * 2;\n}\n'],
])("Node's inspector stops in a %s", async (_, problem, text) => {
  const session = debug(problem, 'a.ts', text);
  await session.sees(/ws:\/\/127\.0\.0\.1:\d+/);
  const client = spawn(process.execPath, ['inspect', /ws:\/\/([\d.:]+)/.exec(session.output)[1]]);
  onTestFinished(() => void client.kill());
  let said = '';
  client.stdout.on('data', (text) => {
    said += text;
  });
  await vi.waitFor(() => expect(said).toMatch(/break in .*main\.cjs:\d+.*debug> $/s), 20_000);
  const [, script, line] = /break in (?:file:\/\/)?(.*main\.cjs):(\d+)/.exec(said);
  const code = readFileSync(script, 'utf8');
  const map = new SourceMap(JSON.parse(Buffer.from(code.split('base64,').at(-1), 'base64').toString()));
  const place = map.findEntry(line - 1, code.split('\n')[line - 1].indexOf('debugger'));
  expect(place).toMatchObject({
    originalSource: expect.stringMatching(/^file:.*solutions\/p\/a\.ts$/),
    originalLine: 2,
  });
  client.stdin.write('c\n');
  await session.sees(/42\n/);
  client.kill();
  await session.ended;
});

it('says how to install a missing gdb', () => {
  vi.stubEnv('PATH', folderOf({}));
  expect(() => debugNative({})).toThrow(/needs gdb, which was not found. Install it/);
});

it('names a language that has no debugger', async () => {
  const folder = folderOf({ ...PROGRAM, 'solutions/p/a.rs': 'fn main() {}' });
  const { exitCode, stderr } = await judge(folder, ['exec', 'solutions/p/a.rs', '--case', 'one', '--debug']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('no debugger for rust')]);
});

it('prints while the program runs, and each line once', async () => {
  const cwd = folderOf({
    'a.js':
      "console.log('early');\nconsole.error('note');\nsetTimeout(() => { console.log('late'); throw new Error('x'); }, 1500);\n",
  });
  const child = spawn(process.execPath, [resolve('dist/judge.cjs'), 'exec', 'a.js'], {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const chunks = [];
  let stderr = '';
  child.stdout.on('data', (text) => chunks.push(String(text)));
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  await once(child, 'close');
  expect(chunks).toEqual(['early\n', 'late\n']);
  expect(stderr.match(/^note$/gm)).toHaveLength(1);
  expect(stderr).not.toContain('main.cjs');
});
