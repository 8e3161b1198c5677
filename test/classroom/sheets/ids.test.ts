import { expect, it } from 'vitest';
import { joinIds } from '../../../judge/classroom/sheets/ids.ts';

it.each([
  ['lost zeros', ['007', '8'], ['7', '008'], { '007': '7', 8: '008' }],
  [
    'case and Unicode form',
    ['AB1', '가1'.normalize('NFD'), '１２'],
    ['ab1', '가1', '12'],
    { AB1: 'ab1', ['가1'.normalize('NFD')]: '가1', '１２': '12' },
  ],
  ['exact ids before near ones', ['7', '007'], ['007', '7'], { 7: '7', '007': '007' }],
  ['nothing where two of ours fit', ['07', '007'], ['7'], {}],
  ['nothing where two of theirs fit', ['Ab'], ['ab', 'AB'], {}],
  ['nobody to a row that is taken', ['7', '007'], ['7'], { 7: '7' }],
  ['no zeros inside an id', ['s01', '0a'], ['s1', 'a'], {}],
])('joins %s', (_, ours, theirs, expected) => {
  expect(Object.fromEntries(joinIds(ours, theirs))).toEqual(expected);
});
