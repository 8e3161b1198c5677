import { describe, expect, it } from 'vitest';
import { listMutants } from '../../judge/authoring/mutants/mutate.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';

const mutantsOf = (language, text, more = {}) =>
  listMutants({ language, entry: 'main', files: { main: contentOf(text) }, libraries: [], ...more });
const changedLines = (language, text) => mutantsOf(language, text).map(({ mutation }) => mutation.after);

describe('the mutants of a source', () => {
  it.each([
    [
      'typescript',
      'if (a < b && f(c, d)) go();',
      ['if (a <= b && f(c, d)) go();', 'if (a < b) go();', 'if (false) go();'],
    ],
    ['javascript', 'x = Math.min(a, 5n);', ['x = Math.max(a, 5n);', 'x = Math.min(a, 4n);']],
    ['cpp', 'for(i=0;i<n;i++)s+=a[i]>b;', ['for(i=1;i<n;i++)s+=a[i]>b;', 'for(i=0;i<=n;i++)s+=a[i]>b;']],
    ['c', 'if (n) a[1000] = x-0;', ['if (0) a[1000] = x-0;', 'if (n) a[500] = x-0;', 'if (n) a[1000] = x-(-1);']],
    ['java', 'return a > b || !done;', ['return !done;', 'return a > b || done;', 'return a > 1 + b || !done;']],
    [
      'python',
      'x = [i for i in range(n) if i // 2]',
      ['x = [i for i in range(n - 1) if i // 2]', 'x = [i for i in range(n) if True]'],
    ],
    [
      'rust',
      "for i in 0..n { if i == p.0 { f::<'a>(); } }",
      ["for i in 0..=n { if i == p.0 { f::<'a>(); } }", "for i in 0..n { if true { f::<'a>(); } }"],
    ],
  ])('in %s, change %s', (language, text, wanted) => {
    expect(changedLines(language, text)).toEqual(expect.arrayContaining(wanted));
  });

  it.each([
    [
      'typescript',
      "import * as fs from 'fs';\n// a < 1\nlet m: Map<string, Set<number>> = f('1 + 2', /a+b/), n: number | null;",
    ],
    [
      'cpp',
      '#include <bits/stdc++.h>\nvoid f(vector<pair<int, int>>& v, int *p, Node *q) { /* 1 */ cin >> a; cout << "<"; }',
    ],
    ['java', 'import java.util.*;\nclass A { List<? extends int[]> a = new ArrayList<>(); }'],
    ['python', 'from math import *\ndef f(*a) -> int:\n    """1 < 2"""  # 3\nif __name__ == "__main__":\n    f()'],
    ['rust', "use std::io::*;\nfn f<'a>(v: &'a Vec<(u8, u8)>, w: &mut u8) -> Option<u8> { g(&v, *w, v.0) }"],
    ['haskell', 'a < 1'],
  ])('in %s, leave comments, literals, imports and types alone', (language, text) => {
    expect(changedLines(language, text)).toEqual([]);
  });

  it('leave libraries and provided files alone, and change the line that they show', () => {
    const code = contentOf('// é\r\nx = !y;\r\n');
    const files = { main: code, 'lib/a': code, given: code };
    const mutants = mutantsOf('c', '', { files, libraries: ['lib'], provided: ['given'] });
    expect(mutants.map(({ mutation }) => mutation)).toEqual([
      { kind: 'operator', file: 'main', line: 2, before: 'x = !y;', after: 'x = y;' },
    ]);
    expect(bytesOf(mutants[0].readSource().files.main).toString()).toBe('// é\nx = y;\n');
  });

  it('take turns among kinds and lines', () => {
    const all = mutantsOf('c', 'f(1, 2, 3, 4, 5);\nf(6);\nx = a + b;').map(({ mutation }) => mutation.line);
    expect(all.slice(0, 3).sort()).toEqual([1, 2, 3]);
  });
});
