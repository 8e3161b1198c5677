import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { jsonSchemas } from '../../judge/cli/json-schemas.ts';

const LIMITS = 'limits: { time: 2, memory: 128MB }\n';

test.each([
  ['problem', `${LIMITS}title: 1799\nchecker: { float: 1e-6 }\ngroups: [{ name: 1, points: 30 }]`, true],
  ['problem', `${LIMITS}checker: tokens\nexpect: { a.ts: WA, b.ts: [AC, TLE] }`, true],
  ['problem', `${LIMITS}checker: token`, false],
  ['problem', 'title: No limits', false],
  ['cases', 'cases: [{ input: 1.5, output: true, sample: true }, { input: a, output: null, raw: yes }]', true],
  ['cases', 'cases: [{ input: 1, ouput: 1 }]', false],
  ['cases', 'cases: [{ input: [1], output: 1 }]', false],
  ['settings', 'jobs: 2\nallowances: boj\nlanguages: { c: { flags: [-O, 2], env: { A: 1 } } }', true],
  ['settings', 'allowances: { python: { time: x3 } }\nlibraries: [lib]\ntypecheck: false', true],
] as const)('as an editor reads the %s file %j, valid is %s', (kind, yaml, valid) => {
  const schema = z.fromJSONSchema(jsonSchemas()[kind] as z.core.JSONSchema.JSONSchema);
  expect(schema.safeParse(parse(yaml)).success).toBe(valid);
});
