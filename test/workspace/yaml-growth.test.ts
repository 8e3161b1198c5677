import { expect, it } from 'vitest';
import { z } from 'zod';
import { checkSchema } from '../../judge/workspace/yaml/schema-errors.ts';
import { parseSyntax } from '../../judge/workspace/yaml/syntax.ts';
import { buildTree } from '../../judge/workspace/yaml/tree.ts';
import { growthOf, LINEAR_GROWTH } from '../support/growth.ts';

it('reads a long value once, however many aliases it has', () => {
  const growth = growthOf(200, (size) => {
    const text = `a: &x 1${'\n  # a remark'.repeat(size)}\ncases:\n${'- input: *x\n'.repeat(size)}`;
    const { document } = parseSyntax(text);
    return () => expect(buildTree(text, document.contents, ['input']).syntaxErrors).toEqual([]);
  });
  expect(growth).toBeLessThan(LINEAR_GROWTH);
});

it('reports a wrong choice with a long run of spaces in linear time', () => {
  const growth = growthOf(5000, (size) => {
    const value = `AC,${' '.repeat(size)}TLE${' '.repeat(size)}`;
    return () => expect(checkSchema(z.enum(['AC', 'TLE']), () => value).diagnostics[0].message).toContain('[AC, TLE]');
  });
  expect(growth).toBeLessThan(LINEAR_GROWTH);
});
