import { expect, it } from 'vitest';
import { rulesFor } from '../../../judge/authoring/import/kattis/expectations.ts';

it.each([
  ['accepted/', 'accepted/a.py', true],
  ['accept', 'accepted/a.py', false],
  ['*/*.{py,c*}', 'accepted/a.cpp', true],
  ['*.py', 'accepted/a.py', false],
  ['accepted/{a,}b.py', 'accepted/b.py', true],
  ['accepted/{a.py', 'accepted/{a.py', true],
  ['accepted/a.py', 'accepted/axpy', false],
  [`${'*a'.repeat(30)}b`, 'a'.repeat(100), false],
  [`${'{a,a}'.repeat(50)}b`, 'a'.repeat(100), false],
])('matches the glob %s against %s: %s', (glob, name, matches) => {
  expect(rulesFor(new Map([[glob, {}]]), name)).toHaveLength(matches ? 1 : 0);
});
