import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bundleJavaScript } from '../../judge/solving/bundle/javascript.ts';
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
  const [alone, whole = ''] = bundleNative(sourceOf('cpp', 'a.cpp'), new Map(Object.entries(files)), ['.cpp']);
  expect(alone).toContain(untouched);
  expect(alone).not.toMatch(/int unit|pragma/);
  expect(whole.match(/(?<=^int )\w+(?=;)/gm)).toEqual(['late', 'late', 'guarded', 'once', 'unit']);
  expect(whole.match(/#ifndef BUNDLED_HEADER_1/g)).toHaveLength(2);
});
