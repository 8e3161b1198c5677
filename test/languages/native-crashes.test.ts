import { describe, expect, it } from 'vitest';
import { folderOf } from '../support/folder.ts';
import { judge, reportOf, resultNamed } from '../support/judge.ts';
import { needs, onLinux } from '../support/requirements.ts';

const LIMITS = 'limits: { time: 1s, memory: 32MB }\n';
const HEAD = '#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n';
/** `before` is on line 4, and `body` on line 6. */
const program = (body, before = '') =>
  `${HEAD}${before}\nint main(void) { long n; scanf("%ld", &n);\n${body}\nputs("1"); }\n`;

function workspaceOf(settings, spec, solutions, others = {}) {
  return folderOf({
    'judge.yaml': settings,
    'problems/p.yaml': LIMITS + spec,
    'testcases/p.yaml': 'cases: [{ input: 0, output: 1, sample: true }]\n',
    ...Object.fromEntries(Object.entries(solutions).map(([name, text]) => [`solutions/p/${name}`, text])),
    ...others,
  });
}

async function expectEach(settings, spec, rows, others = {}) {
  const solutions = Object.fromEntries(rows.map(([name, text]) => [name, text]));
  const report = await reportOf(workspaceOf(settings, spec, solutions, others));
  for (const [name, , pattern] of rows) {
    const { verdict, message, cases } = resultNamed(report, `/${name}`);
    expect.soft(`${verdict} ${message ?? cases[0].message}`, name).toMatch(pattern);
  }
}

describe.each([
  ['gcc', 'g++'],
  ['clang', 'clang++'],
])('%s', (c, cpp) => {
  const settings = `languages: { c: { command: ${c} }, cpp: { command: ${cpp} } }\n`;
  const test = it.runIf(needs('Linux', onLinux) && needs(cpp));

  test('a crash names its line and its cause', () =>
    expectEach(settings, '', [
      ['libc (1).c', program('printf("%d", (int)strlen((char *)n));'), /^RE .*libc \(1\)\.c:6.*null pointer/],
      ['zero.c', program('printf("%ld", 7 / n);'), /^RE SIGFPE.*zero\.c:6/],
      ['abort.c', program('if (!n) abort();'), /^RE SIGABRT.*abort\.c:6/],
      ['deep.c', program('f(n);', 'int f(int n) { volatile int a = n; return f(n + 1) / a; }'), /^MLE .*deep\.c:4/],
      ['at.cpp', program('std::vector<int>().at(n);', '#include <vector>'), /^RE .*out_of_range.*at\.cpp:6/],
    ]));

  test("a crash under a driver names the solution's line", async () => {
    const rows = [['a.c', 'int f(int n) {\n  return 7 / n;\n}\n', /^RE .* a\.c:2/]];
    const driver = { 'problems/main.c': program('printf("%d", f(n));', '#include "solution.h"') };
    await expectEach(settings, 'driver: { c: main.c }\n', rows, driver);
    await expectEach(settings, 'driver: { c: main.c }\nsanitize: true\n', rows, driver);
  });

  test('a program that calls exit leaks only what it has lost', () => {
    const quit = 'void quit(void) { puts("1"); exit(0); }';
    return expectEach(settings, 'sanitize: true\n', [
      [
        'lost.c',
        program('for (; n < 9; n++) { char *p = malloc(9); p[0] = 1; } quit();', quit),
        /^RE .*lost\.c:6.*leak/,
      ],
      ['held.c', program('char *p = malloc(9), *a[2]; a[n] = malloc(9); *p = *a[n] = 1; quit();', quit), /^AC/],
      ['held.cpp', program('std::vector<int> v(9); quit();', `#include <vector>\n${quit}`), /^AC/],
      [
        'inline.c',
        program('char *p = malloc(9); *p = f(); quit();', `inline int f(void) { return 1; } ${quit}`),
        /^AC/,
      ],
    ]);
  });

  test('with ignorePrompts, only a program with an unset value is built without the optimiser', async () => {
    const tell = '\n#ifndef __OPTIMIZE__\nreturn puts("0") < 0;\n#endif';
    const unset = `int k; if (n > 5) k = rand(); srand(k);${tell}`;
    const rows = (verdict) => [
      ['unset.c', program(unset), verdict],
      ['set.c', program(tell), /^AC/],
      ['inline.c', program(`n = f(n); ${unset}`, 'inline long f(long n) { return n; }'), /^AC/],
    ];
    await expectEach(settings, 'ignorePrompts: true\n', rows(/^WA/));
    await expectEach(settings, '', rows(/^AC/).slice(0, 1));
    await expectEach(
      `languages: { c: { command: ${c}, flags: -O2 } }`,
      'ignorePrompts: true\n',
      rows(/^AC/).slice(0, 1),
    );
  });

  test("a compile error does not list the judge's own options", () =>
    expectEach(settings, '', [['a.c', program('n = 1 / 0; n = missing;'), /^CE (?!.*(-Wno-|At top level))/s]]));

  test('sanitize finds faults, and costs no verdict of its own', () => {
    const list = 'for (int i = 0; i < 800000; i++) { void **p = malloc(8); *p = kept; kept = p; }';
    const library =
      'std::ios::sync_with_stdio(false); std::thread([] { try { throw 1; } catch (int) {} }).join(); static std::string s(99, 1);';
    return expectEach(settings, 'sanitize: true\n', [
      ['leak.c', program('char *p = malloc(9); p[0] = 1;'), /^RE .* at leak\.c:6.*leak/],
      ['new.cpp', program('int *p = new int(1); n = *p;'), /^RE .* at new\.cpp:6.*leak/],
      ['my freed.c', program('char *p = malloc(9); free(p); putchar(p[n]);'), /^RE .* at my freed\.c:6.*after freeing/],
      ['over.c', program('int a[3] = {0}; putchar(a[n + 3]);'), /^RE .* at over\.c:6.*outside an array/],
      ['index.cpp', program('std::vector<int> v(1); v[n + 1] = 1;', '#include <vector>'), /^RE .* at index\.cpp:6/],
      ['sum.c', program('int k = 2147483647; printf("%d", k + !n);'), /^RE .* at sum\.c:6.*too large/],
      ['kept.c', program(list, 'void *volatile kept;'), /^AC/],
      ['library.cpp', program(library).replace(HEAD, `${HEAD}#include <iostream>\n#include <thread>\n`), /^AC/],
      [
        'greedy.c',
        program('for (; n < 400; n++) memset(kept = malloc(1 << 20), 1, 1 << 20);', 'void *volatile kept;'),
        /^MLE/,
      ],
      ['slow.c', program('while (clock() < 20L * CLOCKS_PER_SEC) {}', '#include <time.h>'), /^TLE/],
    ]);
  });
});

it.runIf(needs('Linux', onLinux) && needs('gcc'))("the user's own -fsanitize=address finds a leak", () =>
  expectEach('languages: { c: { flags: -fsanitize=address } }\n', '', [
    ['leak.c', program('char *p = malloc(9); p[0] = 1;'), /^RE .*leak\.c:6/],
    ['tidy.c', program('free(malloc(9));'), /^AC/],
  ]),
);

it.runIf(needs('Linux', onLinux) && needs('clang') && needs('g++'))(
  'a missing runtime names the key and the fix, and stops a class that needs it',
  async () => {
    const flags = '[-resource-dir=/nonexistent]';
    const workspace = workspaceOf(
      `languages: { c: { command: clang, flags: ${flags} } }\n`,
      'sanitize: true\n',
      {
        'a.c': 'int main(void) {}\n',
      },
      { 'c/ann.c': 'int main(void) {}\n', 'cpp/ann.cpp': program('') },
    );
    const [{ verdict, message }] = (await reportOf(workspace)).results;
    expect(`${verdict} ${message}`).toMatch(/^JE problems\/p\.yaml:2: .*Install.*remove "sanitize"/);
    const grade = (folder) => judge(workspace, ['grade', folder, '-p', 'p', '--out', `out-${folder}`]);
    expect((await grade('c')).stderr).toMatch(/^problems\/p\.yaml:2: .*Install.*Nobody was graded/s);
    expect((await grade('cpp')).stdout).toMatch(/1 graded/);
  },
);

it.runIf(needs('Linux', onLinux) && needs('gcc'))('exec names the line of a crash', async () => {
  const workspace = workspaceOf('', 'sanitize: true\n', { 'a.c': program('char *p = malloc(9); p[0] = 1;') });
  const { stdout, stderr } = await judge(workspace, ['exec', 'solutions/p/a.c'], { input: '0' });
  expect(stdout + stderr).toMatch(/leaks at a\.c:6/);
});
