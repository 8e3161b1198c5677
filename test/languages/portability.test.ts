import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe } from 'vitest';
import { lastingFolderOf } from '../support/folder.ts';
import { itJudges } from '../support/programs.ts';
import { rowsIn } from './rows.ts';

const [js, python, java] = [rowsIn('a.js'), rowsIn('a.py', 'python3'), rowsIn('Main.java', 'javac')];
const inMain = (body: string) => `public class Main { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }
  public static void main(String[] a) { ${body} } }`;
const AS_ON_A_MAC = '--import=data:text/javascript,Object.defineProperty(process,"platform",{value:"darwin"})';

describe("the user's flags win", () =>
  itJudges(
    {
      "Node's stack": js('const f = (n) => (n ? 1 + f(n - 1) : 3); f(1e5)', { verdict: 'RE', message: /call stack/ }),
      "Node's heap, in NODE_OPTIONS": js("console.log(require('v8').getHeapStatistics().heap_size_limit < 1e8 && 3)"),
      "Java's stack": java(inMain('f(100000);'), { verdict: 'RE', message: /StackOverflowError/ }),
      "Java's heap and collector": java(inMain('System.out.println(Runtime.getRuntime().maxMemory() < 5e7 ? 3 : 0);')),
      "Java's assertions": java(inMain('assert false;'), { verdict: 'RE', message: /AssertionError/ }),
      'an unsigned char': rowsIn('a.c', 'gcc')('int main() { char c = -1; printf("%d", c - 252); }'),
      'Rust keeps its edition': rowsIn('a.rs', 'rustc')('fn main() { println!("{}", u8::try_from(3).unwrap()); }'),
      'a PYTHONPATH keeps the libraries': python('import three'),
    },
    {
      files: { 'lib/three.py': 'print(3)' },
      settings: {
        libraries: ['lib'],
        languages: {
          javascript: { flags: '--stack-size=984', env: { NODE_OPTIONS: '--max-old-space-size=40' } },
          java: { flags: '-g -Xss1m -ea -XX:+UseParallelGC', env: { JAVA_TOOL_OPTIONS: '-Xmx40m' } },
          c: { flags: '-funsigned-char' },
          rust: { flags: '-O' },
          python: { env: { PYTHONPATH: '/nowhere' } },
        },
      },
    },
  ));

describe('a misspelt flag of the JVM', () =>
  itJudges(
    { 'is named': java(inMain(''), { verdict: 'JE', message: /Nonsense.*Correct `flags`/ }) },
    { settings: { languages: { java: { flags: '-XX:+Nonsense' } } } },
  ));

describe('another machine', () => {
  const { root, remove } = lastingFolderOf({
    'bin/cc': `#!/bin/sh\n[ "$1" = -v ] || exec gcc -funsigned-char "$@"\n`,
  });
  chmodSync(join(root, 'bin/cc'), 0o755);
  afterAll(remove);
  const onLinux = (test: string) => `console.log(${test} ? 3 : 0)`;
  itJudges(
    {
      'char is signed': rowsIn('a.c', 'gcc')('int main() { char c = -1; printf("%d", 4 + c); }'),
      'process.platform': js(`const { platform } = require('process'); ${onLinux("platform === 'linux'")}`),
      'os.platform()': js(onLinux("require('os').platform() === 'linux'")),
      'an ES module': js(`import { platform } from 'process'; await 0; ${onLinux("platform === 'linux'")}`),
      'strict mode stays': js('"use strict";\nprocess.platform;\nx = 1;', { verdict: 'RE', message: /a\.js:3/ }),
      'Hangul with no locale': java(inMain('System.out.println("가");'), { output: '가' }),
    },
    {
      settings: {
        languages: {
          javascript: { flags: [AS_ON_A_MAC] },
          java: { env: { LANG: 'none_NONE.UTF-8' } },
          c: { command: join(root, 'bin/cc') },
        },
      },
    },
  );
});

describe('clang accepts what gcc 12 does', () =>
  itJudges(
    {
      'a return that does not fit': rowsIn(
        'a.c',
        'clang',
      )('int f() { return; } void g() { return 1; } int main() { puts("3"); }'),
      'narrowing, register and a header that others brought along': rowsIn(
        'a.cpp',
        'clang++',
      )('#include <cstdio>\nint main() { register long n = 3; int a[] = {n}; std::uint8_t b = *a; printf("%d", b); }'),
    },
    { settings: { languages: { c: { command: 'clang' }, cpp: { command: 'clang++' } } } },
  ));

describe('/dev/stdout keeps what was printed', () =>
  itJudges({
    Node: js(
      `const fs = require('fs'); console.log(1); fs.writeFileSync('/dev/stdout', '2\\n');
      fs.writeSync(fs.openSync('/dev/stdout', 'w'), '3\\n');
      fs.writeFile('/dev/stdout', '4\\n', () => fs.createWriteStream('/dev/stdout').end('5\\n'));`,
      { output: '1\n2\n3\n4\n5\n' },
    ),
    'C, which gets a hint instead': rowsIn('a.c', 'gcc')(
      '#include <stdio.h>\nint main() { puts("1"); fflush(stdout); fputs("2", fopen("/dev/stdout", "w")); }',
      { output: '1\n2\n', verdict: 'WA', message: /printed before is erased/ },
    ),
    Python: python('for n in "12":\n  with open("/dev/stdout", "w") as out: print(n, file=out)', { output: '1\n2\n' }),
  }));
