import { afterAll, describe } from 'vitest';
import { lastingFolderOf } from '../support/folder.ts';
import { itJudges } from '../support/programs.ts';
import { inCp949, rowsIn, USE_STDIO } from './rows.ts';

const [c, cpp] = [rowsIn('a.c', 'gcc'), rowsIn('a.cpp', 'g++')];
const main = (body: string) => `#include <stdio.h>\nint main() { ${body} }\n`;

describe('C and C++', () =>
  itJudges({
    'old C, in CP949': c(inCp949('// 합\r\nmain(a, b) { scanf("%d%d", &a, &b); printf("%d", a + b); }')),
    'deep recursion': c(`int f(int n) { volatile char b[64]; b[0] = 0; return n ? f(n - 1) + b[0] : 3; }
      ${main('printf("%d", f(1000000));')}`),
    'several files, a folder of headers and a draft': c(`#include "three.h"\n${main('printf("%d", three());')}`, {
      file: 'app/main.c',
      beside: {
        'app/include/three.h': 'int three(void);',
        'app/src/three.c': '// Called by main()\nint three(void) { return 3; }',
        'app/draft.c': 'int main() { unfinished',
      },
    }),
    'a file that only a comment includes': c(`/*\n#include "three.c"\n*/\n${main('printf("%d", three());')}`, {
      file: 'app/main.c',
      beside: { 'app/three.c': 'int three(void) { return 3; }' },
    }),
    'bits/stdc++.h and an exception': cpp('\ufeff#include <bits/stdc++.h>\nint main() { std::vector<int>().at(3); }', {
      verdict: 'RE',
      message: /std::out_of_range/,
    }),
    'C++20': cpp(`#include <bit>\n${main('printf("%d", std::popcount(7u));')}`),
    'C++23': cpp(`#include <string>\n${main('printf("%d", 2 + std::string("ab").contains("b"));')}`),
    'an assertion': c(`#include <assert.h>\n${main('assert(0);')}`, { verdict: 'RE', message: /failed at a\.c:3$/ }),
    'a syntax error': c(main('int x = ;'), { verdict: 'CE', message: /a\.c:2:\d+: error/ }),
    scanf_s: c(main('scanf_s("");'), { verdict: 'CE', message: /^a\.c.*scanf_s'\n.*Visual C\+\+/ }),
    'void main': c('void main() { _exit(2); }', { verdict: 'RE', message: /declare `int main`/ }),
    freopen: c(main('freopen("input.txt", "r", stdin);'), { verdict: 'WA', message: USE_STDIO }),
    fopen: c(main('fgetc(fopen("input.txt", "r"));'), { verdict: 'RE', message: USE_STDIO }),
  }));

describe('as on a Mac: clang, libc++, headers in an SDK, and the portable runner', () => {
  const sdk = lastingFolderOf({ 'include/sdk.h': '#define THREE 3' });
  afterAll(sdk.remove);
  const clang = rowsIn('a.cpp', 'clang++');
  itJudges(
    {
      "the SDK's header": clang(`#include <sdk.h>\n${main('printf("%d", THREE);')}`),
      'bits/stdc++.h and an exception': clang('#include <bits/stdc++.h>\nint main() { std::vector<int>().at(3); }', {
        verdict: 'RE',
        message: /^SIGABRT: std::out_of_range: vector/,
      }),
      bad_alloc: clang('#include <new>\nint main() { throw std::bad_alloc(); }', { verdict: 'MLE' }),
      "a machine's words in #error": clang('#error ld: No space left on device', { verdict: 'CE' }),
    },
    {
      flags: ['--runner', 'portable'],
      settings: { languages: { cpp: { command: 'clang++', flags: `-stdlib=libc++ -isystem ${sdk.root}/include` } } },
    },
  );
});
