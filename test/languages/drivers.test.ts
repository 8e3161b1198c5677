import { describe, expect } from 'vitest';
import type { Result } from '../../judge/model/report/report.ts';
import { itJudges, type Row } from '../support/programs.ts';

const DRIVERS = {
  'problems/d/main.py': 'import solution\na, b = map(int, input().split())\nprint(solution.add(a, b))  # unseen\n',
  'problems/d/linked.c': '#include <stdio.h>\nint add(int, int);\nint main() { printf("%d", add(1, 2)); } // unseen\n',
  'problems/d/included.cpp': `#include <cassert>
#include <cstdio>
#include "solution.h"
int main() { int unseen = add<int>(1, 2); assert(unseen > 0); printf("%d", unseen); }
`,
  'problems/d/main.rs': 'mod solution;\nfn main() { println!("{}", solution::add(1, 2)); } // unseen\n',
  'problems/d/main.sh': `. "\${0%/*}/solution.sh"\nadd 1 2 # unseen\n`,
  'problems/d/course.py': 'def plus(a, b):\n    return a + b\n',
  'problems/d/course.h': 'int plus(int, int);\n',
  'problems/d/course.c': 'int plus(int a, int b) { return a + b; }\n',
};

const hidesDriver = (result: Result) => expect(JSON.stringify(result)).not.toMatch(/unseen|\.driver\b|\.judge|<judge>/);

function rowsWith(language: string, driver: string, file: string, needs: string, provide: string[] = []) {
  const spec = { driver: { [language]: `d/${driver}` }, ...(provide.length > 0 && { provide }) };
  return (source: string, rest: Partial<Row> = {}): Row => ({
    verdict: 'AC',
    file,
    needs,
    source,
    spec,
    check: hidesDriver,
    ...rest,
  });
}

const py = rowsWith('python', 'main.py', 'main.py', 'python3', ['d/course.py']);
const c = rowsWith('c', 'linked.c', 'work.c', 'gcc', ['d/course.h', 'd/course.c']);
const cpp = rowsWith('cpp', 'included.cpp', 'work.cpp', 'g++');
const rs = rowsWith('rust', 'main.rs', 'work.rs', 'rustc');
const sh = rowsWith('shell', 'main.sh', 'main.sh', 'bash');
const TEMPLATE = 'template <class T> T add(T a, T b)';

describe('a driver', () =>
  itJudges(
    {
      'Python, with a main and a provided file': py('from course import plus as add\ndef main(): input()\nmain()'),
      'Python, a missing function': py('def sub(): pass', { verdict: 'RE', message: /has no attribute 'add'$/ }),
      'Python, a crash in a provided file': py('import course\ndef add(a, b):\n  return course.plus(a, "")', {
        file: 'queue.py',
        verdict: 'RE',
        message: /^TypeError.* at queue\.py:3$/,
      }),
      'C, with a main and a provided file': c(
        '#include "course.h"\nvoid main() {\n#define P plus\n}\nint add(int a, int b) { return P(a, b); }',
      ),
      'C, a static function': c('static int add(int a, int b) { return a + b; }'),
      'C, a missing function': c('int sub() { return 0; }', { verdict: 'CE', message: /does not define add$/ }),
      'C++, a template beside a main with no type': cpp(
        `#define int long long\nmain() { }\n${TEMPLATE} { return a + b; }`,
      ),
      'C++, a missing function': cpp('int sub();', { verdict: 'CE', message: /driver cannot use the solution: .add/ }),
      'C++, an error of its own': cpp(`\n${TEMPLATE} { return a.b; }`, { verdict: 'CE', message: /^work\.cpp:2:/m }),
      'C++, an assertion of its own': cpp(`\n${TEMPLATE} { assert(a > b); return 0; }`, {
        verdict: 'RE',
        message: / at work\.cpp:2$/,
      }),
      "C++, the driver's assertion": cpp(`${TEMPLATE} { return 0; }`, {
        verdict: 'RE',
        message: /assertion failed in the problem's driver/,
      }),
      'Rust, with a main and a module': rs(
        'mod more;\nconst ONE: i32 = 1;\npub fn add(a: i32, b: i32) -> i32 { a + b * more::one() }\nfn main() {}',
        {
          file: 'app/main.rs',
          beside: { 'app/more.rs': 'pub fn one() -> i32 { crate::ONE }' },
        },
      ),
      'Rust, with no pub': rs(
        `#[derive(Clone)]\nstruct N<'a>(&'a str, [i32; 2]);\nimpl<'a> N<'a> { fn sum(&self) -> i32 { self.1[0] + self.1[1] } }
        impl Drop for N<'_> { fn drop(&mut self) { let _ = ('}', "}"); } } // }
        const fn none() -> i32 { 0 }\nfn add(a: i32, b: i32) -> i32 { N("", [a, b]).sum() + none() }`,
      ),
      'Rust, a missing function': rs('fn sub() {}', { verdict: 'CE', message: /cannot find function `add`/ }),
      'Rust, a panic': rs('\npub fn add(_: i32, _: i32) -> i32 { panic!("no") }', {
        verdict: 'RE',
        message: / at work\.rs:2$/,
      }),
      'a language of judge.yaml': sh('add() { echo $(($1 + $2)); }'),
      'a language of judge.yaml, a crash': sh('add() { echo $(($1 / 0)); exit 1; }', {
        verdict: 'RE',
        file: 'work.sh',
        check: (result) => expect(result.cases[0]?.stderr).toMatch(/^work\.sh: line 1/),
      }),
    },
    { files: DRIVERS, settings: { languages: { shell: { extensions: ['.sh'], run: 'bash {source}' } } } },
  ));

const ASYNC_TRIALS = `async function show(a, b) { await null; console.log(a + b); }
show(1, 1).then(() => console.log('done'));
setTimeout(() => show(2, 2), 1);`;
const WAIT = 'await new Promise((done) => setTimeout(done, 20));';
const asyncRow = (driver: string, source = ASYNC_TRIALS): Row => ({
  verdict: 'AC',
  file: 'work.js',
  source,
  spec: { driver: { javascript: `d/${driver}` } },
});

describe('an async trial under a driver', () =>
  itJudges(
    {
      'with require': asyncRow('required.js'),
      'with import': asyncRow('imported.mjs'),
      'with a late import': asyncRow('late.js'),
      'with a top-level await': asyncRow('imported.mjs', `${ASYNC_TRIALS}\nawait show(3, 3); export { show };`),
    },
    {
      files: {
        'problems/d/required.js': `const { show } = require('./solution'); (async () => { ${WAIT} show(1, 2); })();`,
        'problems/d/imported.mjs': `import { show } from './solution'; ${WAIT} await show(1, 2);`,
        'problems/d/late.js': `(async () => { const { show } = await import('./solution'); ${WAIT} show(1, 2); })();`,
      },
    },
  ));
