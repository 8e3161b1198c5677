import { expect, it } from 'vitest';
import { GivenFiles } from '../../judge/discovery/given-files.ts';
import { contentOf } from '../../judge/files/content.ts';

const driver = { path: 'main', readSource: () => ({ entry: 'main', files: { main: contentOf('add(1, 2);') } }) };
const kinds = ['c', 'cpp'].map((id) => ({ id, companions: ['.h'] }));

it.each([
  ['c', 'int add(int a, int b) { return a & b; }'],
  ['cpp', 'int add(const int& a, const int& b) { return a + b; }'],
  ['cpp', '#include <bits/stdc++.h>\nint add(int a, int b);'],
  ['cpp', 'constexpr int add(int a, int b) { return a + b; }'],
])('takes a header as %s where both languages have a driver: %s', (id, text) => {
  const given = new GivenFiles({ drivers: { c: driver, cpp: driver } });
  expect(given.kindOfHeader('add.h', () => text, kinds)?.id).toBe(id);
});
