import { expect, test } from 'vitest';
import { checkOutput } from '../../judge/checkers/registry.ts';
import { contentOf } from '../../judge/files/content.ts';

test.each([
  ['|A  |\n', 'AC'],
  ['|A |\n', 'PE'],
  ['|A  |', 'PE'],
  ['|A  |\n\n', 'PE'],
  ['|B  |\n', 'WA'],
])('exact-any-case judges %j as %s', (output, verdict) => {
  expect(checkOutput({ kind: 'exact-any-case' }, contentOf(output), contentOf('|a  |\n')).verdict).toBe(verdict);
});
