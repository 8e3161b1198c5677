import { expect, it } from 'vitest';
import { transcriptPart } from '../../judge/reporters/html/evidence/transcript.ts';
import { findCompileError } from '../../judge/reporters/shared/compile-error.ts';
import { transcriptRows } from '../../judge/reporters/terminal/transcript.ts';

it.each([
  ['a.c', "a.c: In function 'main':\na.c:2:1: warning: unused\na.c:7:3: error: no x\na.c:8:1: error: no y", 'no x'],
  ['a.c', 'a.c:7:10: fatal error: studio.h: No such file', 'studio.h: No such file'],
  ['a.c', "ld: a.c:7: undefined reference to `f'\ncollect2: error: ld returned 1", "undefined reference to `f'"],
  ['a.rs', 'error[E0425]: no x\n --> a.rs:7:3\nerror: aborting', 'no x'],
  ['my a.py', "my a.py:7: SyntaxError: expected ':'\nif x", "SyntaxError: expected ':'"],
  ['a.js', 'a.js:7:10: Unexpected ";"\n  7 │ let b = (;', 'Unexpected ";"'],
  ['a.ts', 'a.ts(7,3): error TS2304: no x', 'no x'],
  ['A.java', 'A.java:7: error: cannot find symbol\n x\n ^\n  symbol:   variable x', 'cannot find symbol: variable x'],
])('finds the first error of %s', (file, message, cause) => {
  const result = { verdict: 'CE', message, sources: [{ path: file }] };
  expect(findCompileError(result)).toEqual({ cause, location: { file, line: 7 } });
});

const RUN = [{ text: 'n? ' }, { text: '41\n', typed: true }, { text: 'got ' }, { text: '<5>\x1b\n', differs: true }];

it('sets the typed lines of a transcript apart, and marks its difference', () => {
  const rows = transcriptRows(RUN, 40, { columns: 80, color: false }).map(({ text }) => text);
  expect(rows).toEqual(['n? ‹41›', 'got <5>\\x1b', '    ^', '(‹…› was typed)']);
  const { source } = transcriptPart(RUN, {});
  expect(source).toContain('n? <kbd>41</kbd>');
  expect(source).toContain('got <mark>&lt;5&gt;\\x1b</mark>');
});
