import { expect, test } from 'vitest';
import { contentOf } from '../../judge/files/content.ts';
import { findForbidden } from '../../judge/grading/forbidden.ts';

test.each([
  ['python', 'sorted', '# sorted\nunsorted = "sorted"\nf"sorted {{sorted}} {d[\'sorted\']}"\nf"{sorted(a):>3}"', [4]],
  ['python', '.sort', 'sort(a)\na.sort()\na.sorted', [2]],
  ['python', 'math.sqrt', 'from math import sqrt\nsqrt(2)', [1, 2]],
  ['typescript', '.sort', `\`.sort\`;\n\`$\{a?.sort()}\`;\n[...sort]`, [2]],
  ['javascript', 'lodash', '"lodash";\nrequire("lodash");\n"require(\'lodash\')"', [2]],
  ['cpp', 'std::sort', 'sort(a);\nstd :: sort(a);', [2]],
  ['cpp', 'std::sort', 'using namespace std;\nsort(a);\nlist.sort();', [2]],
  ['java', 'java.util.Arrays', 'import java.util.*;\r\nArrays.sort(a);', [2]],
  ['rust', '.sort', "fn f<'a>(a: &mut V) { a.sort() }", [1]],
])('in %s, %s is found only in code', (language, name, text, lines) => {
  const files = { a: contentOf(text), given: contentOf(text), 'lib/b': contentOf(text) };
  const source = { language, entry: 'a', files, libraries: ['lib'], provided: ['given'] };
  expect(findForbidden(source, [name]).forbidden).toEqual(lines.map((line) => ({ name, file: 'a', line })));
});
