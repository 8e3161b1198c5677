import { describe } from 'vitest';
import { itJudges } from '../support/programs.ts';
import { RIGHT } from '../support/sum.ts';
import { inCp949, PROMPT, rowsIn, USE_STDIO } from './rows.ts';

const [ts, js] = [rowsIn('a.ts'), rowsIn('a.js')];
const sumOf = (text: string) => `const [a, b] = String(${text}).split(' ').map(Number); console.log(a + b);`;
const reading = (path: string) => js(sumOf(`require('fs').readFileSync(${path})`));
const failing = (source: string, message: RegExp, file = 'a.ts') => ts(source, { verdict: 'RE', message, file });

const LANGUAGE = {
  'require beside every form of import': ts(`import fs from 'fs'; import * as path from 'node:path';
    import { EOL } from 'os'; import type { Absent } from './absent'; import util = require('util');
    require('assert')(path.join(EOL, util.format(1))); ${sumOf('fs.readFileSync(0)')}`),
  'enums and namespaces': ts(`enum E { A = 1 } const enum F { B = 2 }
    namespace N { export const x = E.A + F.B } console.log(N.x)`),
  'standard decorators': ts(`const more = (f: any) => () => f() + 1;
    class A { @more m() { return 2 } } console.log(new A().m())`),
  'legacy decorators': ts(`function more(_: any, key: string, d: PropertyDescriptor) { d.value = () => 3 }
    class A { @more m() { return 2 } } console.log(new A().m())`),
  'a field that uses a parameter property': ts(`class A { x = this.n + 1; constructor(private n: number) {} }
    console.log(new A(2).x)`),
  'top-level await with require.main': ts(`await 1; if (require.main === module) { ${RIGHT} }`),
  'import.meta.url': js(
    `import { fileURLToPath } from 'url';
    if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(3)`,
    { file: 'a.mjs' },
  ),
  'sloppy mode, after a shebang': js('#!/usr/bin/env node\nwith (Math) x = max(3, 1); console.log(x); return', {
    file: 'a.cjs',
  }),
  'const stays const, whatever a comment says': js(`// from "a blog"
    try { late; console.log(0) } catch { console.log(3) } const late = 1;`),
  'a require that is never reached': js("if (process.env.LOCAL) require('./debug'); console.log(3)"),
  'a require that is never reached, beside imports in a comment, a string and code': js(`// walk from 'S' to 'E'
    import os from 'os'; const help = \`
    import './debug'\`; if (process.env.LOCAL) require('./debug'); console.log(3)`),
  'standard decorators, whatever a comment or string says': ts(`// A PropertyDescriptor
    const mail = 'to, @kim'; const more = (f: any) => () => f() + 1;
    class A { @more m() { return 2 } } console.log(new A().m())`),
  'require.main in an imported string': js("console.log(require('./b').text.length - 9)", {
    file: 'app/main.js',
    beside: { 'app/b.js': "exports.text = 'require.main'" },
  }),
  CP949: js(inCp949('console.log("똠방각".length)')),
  'a name with pattern characters and a capital extension': ts('console.log(3 as number)', { file: '-a=[b]*.TS' }),
  'several files, whose configuration is ignored': ts(
    `import { a } from './lib/a.js'; import data from './data.json'; import { c } from './folder';
    if (require.main === module) console.log(a + data.b + c + require('./d').d)`,
    {
      file: 'app/main.ts',
      beside: {
        'app/lib/a.ts': 'export const a = 1; if (require.main !== module) {} else console.log(0)',
        'app/data.json': { b: 1 },
        'app/folder/index.ts': 'export const c = 1',
        'app/d.js': 'exports.d = 0; if (!module.parent) console.log(0)',
        'app/tsconfig.json': '{ "extends": ',
        'app/package.json': '{ "type": "module"',
      },
    },
  ),
  'a thrown error': failing('interface A {\n}\nconst a: any = null;\na.b', /^TypeError: .* at a\.ts:4$/),
  'a thrown string': failing("type A = 1;\n\nthrow 'oops'", /^oops at a#b%\.ts:3$/, 'a#b%.ts'),
  'bad JSON': failing("\nJSON.parse('{')", /^SyntaxError: .* at a\.ts:2$/),
  'an error in a module': failing('#!/usr/bin/env node\nawait 1;\nthrow new Error("x")', /a\.mts:3$/, 'a.mts'),
  'an error in another file': ts("import { f } from './한 글';\nf()", {
    ...{ verdict: 'RE', message: /at 한 글\.ts:3$/, file: 'app/main.ts' },
    beside: { 'app/한 글.ts': '\n\nexport function f() { throw new Error("x") }' },
  }),
  'an await that never ends': failing('await new Promise(() => {})', /await never ended/),
  'a syntax error': ts('\nlet x = ;', { verdict: 'CE', message: /^a\.ts:2:9: Unexpected/ }),
  'a package': ts("import _ from 'lodash'; _.sum()", { verdict: 'CE', message: /only its own files/ }),
  "a browser's prompt": failing('prompt()', /no browser here/),
  'a prompt': js(
    `const lines = require('readline').createInterface(process.stdin, process.stdout);
    lines.question('Enter: ', (line) => { ${sumOf('line')} lines.close() })`,
    { verdict: 'WA', message: PROMPT },
  ),
};

const RUNTIME = {
  '/dev/stdin, by platform': reading("process.platform === 'win32' ? 'input.txt' : '/dev/stdin'"),
  'dev/stdin': reading("'dev/stdin'"),
  './dev/stdin': reading("'./dev/stdin'"),
  'for await over readline': ts(`import { createInterface } from 'node:readline';
    for await (const line of createInterface({ input: process.stdin })) { ${sumOf('line')} }`),
  'process.exit after a large output': js("console.log('\\n'.repeat(1e6) + 3); process.exit()", {
    spec: { checker: 'tokens' },
  }),
  'deep recursion': ts('const f = (n: number): number => (n ? f(n - 1) + 1 : 0); console.log(f(5e5) - 499997)'),
  'endless recursion': js('const f = (n) => f(n + 1) + 1; f(0)', { verdict: 'MLE', limits: { memory: '96MB' } }),
  'a full heap': js('const a = []; for (let i = 0; i < 1e7; i++) a.push({ i })', {
    verdict: 'MLE',
    limits: { memory: '80MB' },
  }),
  'a worker in the same file': ts(`import { Worker, isMainThread } from 'worker_threads';
    if (isMainThread) new Worker(__filename); else console.log(3)`),
  'a worker in another file': js("new (require('worker_threads').Worker)(__dirname + '/work.js')", {
    file: 'app/main.js',
    beside: { 'app/work.js': 'console.log(3)' },
  }),
  'input.txt': failing("require('fs').readFileSync('input.txt')", USE_STDIO),
};

describe('TypeScript and JavaScript', () => itJudges({ ...LANGUAGE, ...RUNTIME }));
describe("under Node's permission model", () => itJudges(RUNTIME, { flags: ['--runner', 'portable'] }));
