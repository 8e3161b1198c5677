import { describe, expect } from 'vitest';
import { itJudges } from '../support/programs.ts';
import { rowsIn } from './rows.ts';

const [ts, js] = [rowsIn('a.ts'), rowsIn('a.js')];
const ADD = 'function addUp(a, b) { return a + b }';
const FUNCTION = { spec: { function: 'addUp' }, input: '[1, 2]\n' };
const showsNothingOfOurs = (result) =>
  expect(JSON.stringify(result)).not.toMatch(/judge-call|main\.[cm]js|node-driver|node-bridge|judgeTop|driverMarker/);
const called = (source, rest = {}) => js(source, { ...FUNCTION, check: showsNothingOfOurs, ...rest });
const driven = (driver, source, rest = {}) =>
  js(source, {
    spec: { driver: { javascript: `course/${driver}`, typescript: `course/${driver}` }, provide: ['course/box.ts'] },
    check: showsNothingOfOurs,
    ...rest,
  });

const CALLS = {
  'unexported, with a main part': called(`${ADD}\nif (require.main !== module) return;\nthrow 1`),
  'a default export': called('export default async (a: number, b: number) => a + b', { file: 'a.ts' }),
  'module.exports as the function': called('module.exports = function (a, b) { return a + b }'),
  'a method of Solution, in snake case': called('class Solution { n = 0; add_up(a, b) { return a + b + this.n } }'),
  'a module that waits for input': called(
    `import { createInterface } from 'readline/promises'; ${ADD}
    await createInterface({ input: process.stdin }).question('n: ')`,
  ),
  'prints, a timer and replaced built-ins': called(`const addUp = (a, b) => a + b; process.stdout.write('3');
    require('fs').readFileSync(0); setTimeout(() => {}, 60000); JSON.stringify = JSON.parse = console.log = null;
    for (const name of ['map', 'push', 'join', Symbol.iterator]) Array.prototype[name] = null;`),
  'a missing function': called('const addUps = () => 3, n = 1; class A {}', { verdict: 'RE', message: /addUps, A\./ }),
  'an exception': called('type A = 1;\nfunction addUp() {\n  return JSON.parse("{") }', {
    file: 'a.ts',
    verdict: 'RE',
    message: /SyntaxError.*a\.ts:3/,
  }),
  'a trial call that crashes': called('module.exports = (a, b) => a.valueOf() + b;\nmodule.exports(null)'),
  'an exit after the trial calls': called(`${ADD}\nconsole.log(addUp(1, 1)); process.exit(1)`),
  'a module whose trial call crashes': called(`export ${ADD}\nawait 1; null.x`),
  'an exit inside the function': called('function addUp() { process.exit(0) }', {
    verdict: 'RE',
    message: /ended first/,
  }),
  'an exit before the function': called('process.exit(0); const addUp = () => 3', {
    verdict: 'RE',
    message: /exit.*a\.js:1/,
  }),
  'a crash above a constant that the function needs': called('const addUp = () => N;\nnull.x; const N = 3', {
    verdict: 'RE',
    message: /^TypeError.* at a\.js:2$/,
  }),
  'a crash while a module loads': called(`await 1;\nnull.x`, { verdict: 'RE', message: /^TypeError.* at a\.js:2$/ }),
  'a syntax error': called('let x = ;', { verdict: 'CE', message: /^a\.js:1:9: / }),
  'a promise that never settles': called('const addUp = () => new Promise(() => {})', {
    verdict: 'WA',
    message: /never settles/,
  }),
  'a full heap': called('function addUp() { const a = []; for (let i = 0; i < 1e7; i++) a.push({ i }) }', {
    verdict: 'MLE',
    limits: { memory: '80MB' },
  }),
  'a checked file that imports a provided one': ts(
    `import { Box } from './box'; const addUp = (a: number, b: number) => new Box(a + b).value;
    if (require.main === module) console.log(addUp(1, 1))`,
    { ...FUNCTION, spec: { function: 'addUp', provide: ['course/box.ts'] } },
  ),
};

const BOXED = "const { Box } = require('./box'); const add_up = (a, b) => new Box(a + b);";
const DRIVERS = {
  'unexported, with a main part': driven('imports.ts', `${BOXED} if (require.main === module) console.log(0)`),
  'a module with top-level await': driven(
    'imports.ts',
    "import { Box } from './box'; await 1; export const addUp = (a: number, b: number) => new Box(a + b)",
    { file: 'solution.ts' },
  ),
  'a call of main': driven('requires.js', `${ADD} module.exports = addUp\nfunction main() { console.log(0) }\nmain()`),
  'module.exports, through require': driven('requires.js', `${ADD} module.exports = addUp`),
  'an undeclared variable, under a strict driver': driven('requires.js', 'module.exports = (a, b) => (sum = a + b)'),
  'a missing name': driven('imports.ts', ADD.replace('addUp', 'add'), { verdict: 'RE', message: /: addUp is not a/ }),
  'a crash in a provided file': driven('imports.ts', BOXED.replace('new Box(a + b)', '\nnew Box(-1)'), {
    verdict: 'RE',
    message: /negative at a\.js:2$/,
  }),
  "a driver's failed assertion": driven('requires.js', 'module.exports = () => 0', { verdict: 'RE' }),
  'a syntax error': driven('imports.ts', 'let x = ;', { verdict: 'CE', message: /^a\.js:1:9: / }),
};

const files = {
  'problems/course/box.ts': `export class Box {
    constructor(public value: number) { if (value < 0) throw new Error('negative') } }`,
  'problems/course/imports.ts': `import { addUp } from './solution'; import { Box } from './box';
    const driverMarker = addUp(1, 2); console.log(driverMarker instanceof Box && driverMarker.value)`,
  'problems/course/requires.js': `'use strict'; const assert = require('assert');
    const driverMarker = require('./solution.js')(1, 2);
    assert(driverMarker); if (require.main === module) console.log(driverMarker)`,
};

const named = (prefix, rows) => Object.entries(rows).map(([name, row]) => [`${prefix}: ${name}`, row]);
describe('functions and drivers in TypeScript and JavaScript', () =>
  itJudges(Object.fromEntries([...named('function', CALLS), ...named('driver', DRIVERS)]), {
    files,
    settings: { typecheck: true },
  }));
