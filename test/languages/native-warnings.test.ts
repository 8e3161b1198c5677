import { expect, it } from 'vitest';
import { details } from '../../judge/reporters/html/details.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';

const SOURCE = `#include <stdio.h>
int main(void) { int unused, a = 0, b = 1;
  if (a = 0) printf("%s", b);
  if (a && b || b) puts("1");
}
`;

it.runIf(needs('clang')).each(['gcc', 'clang'])("%s: only the solution's own warnings are shown", async (command) => {
  const root = folderOf({
    'judge.yaml': `languages: { c: { command: ${command} } }\n`,
    'problems/p.yaml': 'limits: { time: 2s, memory: 64MB }\ndriver: { c: main.c }\n',
    'problems/main.c': '#include <stdio.h>\n#include "solution.h"\nint main(void) { printf("%ld", f(1)); }\n',
    'testcases/p.yaml': 'cases: [{ input: 0, output: 1 }]\n',
    'solutions/p/a.c': 'int f(int n) {\n  if (n) return 1;\n}\n',
  });
  const [{ compilerWarnings }] = (await reportOf(root)).results;
  expect(compilerWarnings.map(({ file, line }) => `${file}:${line}`)).toEqual(['a.c:3']);
});

it.runIf(needs('gcc'))(
  'useful warnings reach the page beside an AC, also from stored outcomes and the cache',
  async () => {
    const root = folderOf({
      'problems/p.yaml': 'limits: { time: 2s, memory: 64MB }\n',
      'testcases/p.yaml': 'cases: [{ input: 0, output: 1 }]\n',
      'class/ann.c': SOURCE,
    });
    for (const out of ['out', 'out', 'other']) {
      await judge(root, ['grade', 'class', '-p', 'p', '--out', out]);
      const [{ verdict, compilerWarnings }] = JSON.parse(readText(root, out, 'report.json')).results;
      expect([verdict, compilerWarnings.map(({ line }) => line)]).toEqual(['AC', [3, 3]]);
      expect(readText(root, out, 'feedback/ann.html')).toMatch(/ann\.c:3: .*assignment/);
    }
    const { stdout } = await judge(root, ['grade', 'class', '-p', 'p', '--out', 'out', '--student', 'ann']);
    const [result] = JSON.parse(readText(root, 'out/report.json')).results;
    for (const shown of [stdout, details(result, undefined, {}).source])
      expect(shown).toMatch(/ann\.c:3: .*assignment/);
  },
);
