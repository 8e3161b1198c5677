import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cpp } from '../../judge/languages/native/cpp.ts';
import { bundleJavaScript, warnOfNewerFunctions } from '../../judge/solving/bundle/javascript.ts';
import { bundleNative } from '../../judge/solving/bundle/native.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { READ, sumProblem } from '../support/sum.ts';

const sourceOf = (language: string, entry: string) => ({ language, entry, files: {}, libraries: [] });

it('writes a judged bundle, and spares other files', async () => {
  const folder = folderOf({
    ...sumProblem(),
    'judge.yaml': 'libraries: [lib]\n',
    'lib/math.ts': 'export const 합 = (a: number, b: number) => a + b;\nexport const neverUsed = () => 0;\n',
    'solutions/sum/a.ts': `import { 합 } from '../../lib/math';\n${READ}console.log(합(a, b));\n`,
    'notes.js': 'mine',
  });
  const written = await judge(folder, ['bundle', 'solutions/sum/a.ts', '--out', 'solutions/sum/b.js']);
  expect(written.stderr).toMatch(/passes 3 of 3 cases.*will judge the bundle too/s);
  expect(readText(folder, 'solutions/sum/b.js')).toContain('합(a, b)');
  expect(readText(folder, 'solutions/sum/b.js')).not.toContain('neverUsed');
  const refused = await judge(folder, ['bundle', 'solutions/sum/a.ts', '--out', 'notes.js']);
  expect([refused.exitCode, readText(folder, 'notes.js')]).toEqual([2, 'mine']);
});

it('does not write a bundle that fails a case which the original passes', async () => {
  const dependsOnSyntax = `${READ}console.log(String((x) => x?.y).includes('?.') ? a + b : 0);\n`;
  const folder = folderOf({ ...sumProblem(), 'solutions/sum/a.js': dependsOnSyntax });
  const { exitCode, stderr } = await judge(folder, ['bundle', 'solutions/sum/a.js', '--out', 'Main.js']);
  expect([exitCode, existsSync(join(folder, 'Main.js'))]).toEqual([1, false]);
  expect(stderr).toContain('WA on the case sample');
});

it('turns top-level await and new syntax into a plain script', async () => {
  const text =
    "import { EOL } from 'node:os';\nconst n: number = await Promise.resolve(EOL?.length);\nconsole.log(n);\n";
  const script = await bundleJavaScript(sourceOf('typescript', 'a.ts'), new Map([['a.ts', text]]));
  expect(script).not.toMatch(/\?\.|"node:|^import /m);
  expect(execFileSync(process.execPath, ['--input-type=commonjs'], { input: script }).toString()).toBe('1\n');
});

it('puts each guarded header in once, unless its first copy is conditional', () => {
  const untouched = '/*\n#include "once.h"\n*/\nauto s = R"(\n#include "once.h"\n)";\n#include <vector>\n';
  const twice = ['once.h', 'guard.h'].map((name) => `#include "${name}" // why\n`.repeat(2)).join('');
  const files = {
    'a.cpp': `${untouched}#ifdef LOCAL\n#include "late.h"\n#endif\n#include "late.h"\n${twice}int main() {}\n`,
    'once.h': '#pragma once\n#include "guard.h"\nint once;\n',
    'guard.h': '#ifndef G\n#define G\n#include "once.h"\nint guarded;\n#endif\n',
    'late.h': '#pragma once\nint late;\n',
    'unit.cpp': '#include "once.h"\nint unit;\n',
  };
  const [alone, whole = ''] = bundleNative(sourceOf('cpp', 'a.cpp'), new Map(Object.entries(files)), cpp);
  expect(alone).toContain(untouched);
  expect(alone).not.toMatch(/int unit|pragma/);
  expect(whole.match(/(?<=^int )\w+(?=;)/gm)).toEqual(['late', 'late', 'guarded', 'once', 'unit']);
  expect(whole.match(/#ifndef BUNDLED_HEADER_1/g)).toHaveLength(2);
});

const LIBRARY =
  'function merge() { return 1; }\nclass Solution {}\nexport const helper = () => merge() + [Solution].length;\n';
const IMPORT = "import { helper } from './lib';\n";

it.each([
  [`${IMPORT}export function merge() { return helper() + 1; }`, 'merge() + merge.name', '3merge'],
  [`${IMPORT}const merge2 = 1;\nconst merge = () => helper() + merge2;`, 'merge()', '3'],
  [`${IMPORT}class Solution { merge() { return helper() + 1; } }`, 'new Solution().merge()', '3'],
  ["import { helper as merge } from './lib';\nmerge();", 'merge()', '2'],
  ["export { helper as merge } from './lib';", 'merge()', '2'],
  ["const { helper } = require('./lib');\nfunction merge() { return helper() + 1; }", 'merge()', '3'],
])('leaves the asked name to the entry in %s', async (text, call, printed) => {
  const source = { ...sourceOf('typescript', 'a.ts'), callee: { kind: 'function', name: 'merge' } as const };
  const script = await bundleJavaScript(source, new Map(Object.entries({ 'a.ts': text, 'lib.ts': LIBRARY })));
  expect(script).not.toMatch(/reserved|__asked/);
  const input = `${script};process.stdout.write(String(${call}));`;
  expect(execFileSync(process.execPath, ['--input-type=commonjs'], { input }).toString()).toBe(printed);
});

it('leaves #private members and regular expressions as they are, and names the Node that they need', async () => {
  const text = `class A { #n = 0; m = this.#n; static #s = 1; static { A.#s++; }
    get #g() { return 1; } #f() { this.#n ??= this?.#g; return #n in this; } f() { return this.#f(); } }
    console.log(new A().f(), /\\p{L}/u, /a/d);`;
  const script = await bundleJavaScript(sourceOf('typescript', 'a.ts'), new Map([['a.ts', text]]));
  expect(script).not.toMatch(/Weak|__private|RegExp/);
  expect(warnOfNewerFunctions(script).join()).toMatch(/14\.6.*16\.4.*16\.11/);
});

it('replaces an edited bundle only with --force, and keeps it', async () => {
  const folder = folderOf({ 'a.js': 'console.log(1);' });
  const bundle = (...more: string[]) => judge(folder, ['bundle', 'a.js', '--out', 'Main.js', ...more]);
  await bundle();
  appendFileSync(join(folder, 'Main.js'), '// TYPED');
  expect([(await bundle()).exitCode, (await bundle('--force')).exitCode]).toEqual([2, 0]);
  expect(readText(folder, 'Main.js.kept')).toContain('TYPED');
});
