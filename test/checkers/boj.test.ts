import { expect, test } from 'vitest';
import { trimLines } from '../../judge/checkers/built-in/boj.ts';
import { checkOutput } from '../../judge/checkers/registry.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';

test.each([
  ['1\n2\n', '1 2\n', 'AC'],
  ['1 2 \r\n\n', '1\n2', 'AC'],
  ['1 \n2 \n', '1\n2\n', 'AC'],
  ['1 \n2\n', '1 2\n', 'PE'],
  ['1  \n2\n', '1\n2\n', 'PE'],
  ['*\n**\n', ' *\n**\n', 'PE'],
  ['1\n3\n', '1 2\n', 'WA'],
])('boj judges %j against %j as %s', (output, answer, verdict) => {
  expect(checkOutput({ kind: 'boj' }, contentOf(output), contentOf(answer)).verdict).toBe(verdict);
});

test('trimming keeps leading spaces and inner blank lines', () => {
  expect(bytesOf(trimLines(contentOf(' a \t\r\n \nb \n\n'))).toString()).toBe(' a\n\nb');
});
