import { expect, it } from 'vitest';
import { shareOf } from '../../judge/checkers/protocols/protocol.ts';
import { growthOf, LINEAR_GROWTH } from '../support/growth.ts';

it('refuses a score of many digits and a letter in linear time', () => {
  const growth = growthOf(3000, (size) => () => expect(() => shareOf(`${'1'.repeat(size)}x`, 1)).toThrow('score'));
  expect(growth).toBeLessThan(LINEAR_GROWTH);
});
