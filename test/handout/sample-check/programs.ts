// Solutions to a problem whose input is "1 2\n3 4\n" and whose answer is "3\n7\n", unless a table says otherwise.
const SUM = "const sum = (line) => line.split(' ').map(Number).reduce((a, b) => a + b);";
const SOLVE = `${SUM} const solve = (text) => console.log(String(text).trim().split('\\n').map(sum).join('\\n'));`;
const READER = `${SUM} const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });`;
const RIGHT = "console.log('3\\n7');";

/** The verdict that both the judge and the page must give, by file name. */
export const AGREED = {
  'fd.js': ['AC', `${SOLVE} solve(require('fs').readFileSync(0, 'utf8'))`],
  'relative.js': [
    'AC',
    `${SOLVE}\r\nfs = require('fs'); fs.readFileSync('dev/stdin'); solve(fs.readFileSync('./dev/stdin'))`,
  ],
  'platform.ts': [
    'AC',
    `import * as fs from 'fs'; import fs2, { existsSync } from 'node:fs'; import os = require('os'); ${SOLVE}
    enum Unused { A } const path: string = process.platform === 'linux' && !existsSync('input.txt') ? '/dev/stdin' : 'input.txt';
    sloppy = fs2.readFileSync(process.stdin.fd); solve(fs.readFileSync(path, { encoding: 'utf-8' }) + os.EOL)`,
  ],
  'lines.js': [
    'AC',
    `${READER} const all = []; rl.on('line', (line) => { all.push(sum(line)); rl.close() });
    process.on('exit', () => process.stdout.write(all.join('\\n')))`,
  ],
  'close.js': [
    'AC',
    `${READER} rl.on('line', (l) => console.log('%d', sum(l))).on('close', () => { process.exit(); })`,
  ],
  'question.js': [
    'AC',
    `${READER} rl.question('', (a) => rl.question('', (b) => { console.log(sum(a)); console.log(sum(b)); rl.close() }))`,
  ],
  'lost-line.mjs': [
    'RE',
    `import { createInterface } from 'readline/promises'; const rl = createInterface(process.stdin, process.stdout);
    await rl.question(''); await rl.question(''); ${RIGHT}`,
  ],
  'for-await.ts': ['AC', `${READER} for await (const line of rl) console.log(sum(line)); export {}`],
  'events.js': [
    'AC',
    `${SOLVE} let s = ''; process.stdin.setEncoding('utf8').on('data', (d) => s += d).on('end', () => solve(s))`,
  ],
  'readable.js': [
    'AC',
    `${SOLVE} let s = ''; process.stdin.on('readable', () => { for (let c; (c = process.stdin.read()) !== null;) s += c });
    process.stdin.on('end', () => setTimeout(solve, 2, s))`,
  ],
  'chunks.mjs': [
    'AC',
    `${SOLVE} const all = []; for await (const c of process.stdin) all.push(c); solve(Buffer.concat(all))`,
  ],
  'read-sync.js': [
    'AC',
    `${SOLVE} const b = Buffer.alloc(99); const n = require('fs').readSync(0, b, 0, 99, null);
    if (require.main === module) solve(b.slice(0, n).toString('ascii'))`,
  ],
  'wrong.js': ['WA', "console.error({ debug: 1 }); console.log(3); console.log('8<b>é')"],
  'layout.js': ['PE', 'console.log(3, 7)'],
  'format.js': [
    'WA',
    "console.log([1, 'a', [-0, 2n]], { a: null, 'b-c': new Set([1]) }, new Map([[1, {}]]), undefined)",
  ],
  'long-array.js': ['WA', 'console.log(Array(30).fill(1), { a: { b: { c: { d: 1 } } } }, new (class A { x = 1 })())'],
  'throws.ts': ['RE', `type A = 1;\n${RIGHT}\nthrow new RangeError('no')`],
  'rejects.js': ['RE', `${RIGHT} (async () => { throw new Error('no') })()`],
  'strict.js': ['RE', `'use strict'; undeclared = 1; ${RIGHT}`],
  'exit-code.js': ['RE', `${RIGHT} try { process.exit(3) } catch {} process.exit(0)`],
  'browser-only.js': ['RE', `self.postMessage; ${RIGHT}`],
  'floods.js': ['OLE', "for (let i = 0; i < 999; i++) console.log('x'.repeat(999))"],
  'provided.ts': ['AC', "import { three } from './given.js'; console.log(`$" + '{three}\\n7`)'],
};

export const GIVEN = 'export const three: number = 3; if (require.main === module) console.log(0);';

/** The reason that the page must give in place of a verdict. */
export const REFUSED = {
  'module.js': ['module', `try { require('child_process') } catch {} ${RIGHT}`],
  'api.js': ['feature', `process.hrtime(); ${RIGHT}`],
  'fetch.js': ['feature', `typeof fetch; ${RIGHT}`],
  'namespace.ts': ['feature', `namespace A { ${RIGHT} }`],
  'file.js': ['file', "require('fs').readFileSync('input.txt')"],
  'promise.js': ['format', 'console.log(Promise.resolve(1))'],
  'huge.js': ['memory', 'new Array(2e8).fill(0)'],
  'huge-from.js': ['memory', 'Array.from({ length: 2e8 })'],
  'deep.js': ['stack', `const f = (n) => n && 1 + f(n - 1); try { f(1e6); ${RIGHT} } catch { console.log(0) }`],
};

export const OTHER_PROBLEMS = {
  'problems/near.yaml': { limits: { time: '2s', memory: '256MB' }, checker: { float: 1e-6 }, ignorePrompts: true },
  'testcases/near.yaml': { cases: [{ name: 'one', sample: true, input: '1', output: '0.3' }] },
  'solutions/near/close.js': "console.log('Größe:', 0.1 + 0.2)",
  'solutions/near/far.js': "console.log('Größe:', 0.4)",
};
