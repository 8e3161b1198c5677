import { expect, it } from 'vitest';
import { describeExposure, LAYERS } from '../../judge/model/isolation.ts';
import { suggest } from '../../judge/model/suggest.ts';
import { formatBytes, formatTime, KB, MB } from '../../judge/model/units.ts';
import { inEnglish } from '../support/words.ts';

it('writes times and sizes in the unit that reads best', () => {
  expect([0.4, 999.4, 999.6, 6540].map(formatTime)).toEqual(['0 ms', '999 ms', '1 s', '6.54 s']);
  expect([1023, KB, MB - 1, 1.26 * MB].map(formatBytes)).toEqual(['1023 B', '1 KB', '1 MB', '1.3 MB']);
});

it.each([
  ['tiem', 'time'],
  ['Time_Limit', 'time'],
  ['memroy', 'memory'],
  ['colour', undefined],
])('takes %s for %s', (typed, meant) => {
  expect(suggest(typed, ['time', 'memory', 'output'])).toBe(meant);
});

it('calls a solution confined only with seccomp, and Landlock or a private root', () => {
  const without = (...layers: string[]) =>
    inEnglish(describeExposure(LAYERS.filter((other) => !layers.includes(other))));
  expect(LAYERS.filter((layer) => without(layer))).toEqual(['seccomp']);
  expect(without('landlock', 'private-root')).toContain('read the answers');
  expect(inEnglish(describeExposure([]))).toContain('reach the network');
});
