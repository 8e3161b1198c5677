import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import { widthOf } from '../../judge/reporters/terminal/width.ts';

it('measures common characters by itself, and as string-width does', () => {
  const ranges = [
    [0x20, 0x200],
    [0x2000, 0x2030],
    [0x4df0, 0xa010],
    [0xabf0, 0xd7b0],
    [0xff00, 0xff70],
  ];
  const characters = ranges.flatMap(([from, to]) =>
    Array.from({ length: to - from }, (_, index) => String.fromCodePoint(from + index)),
  );
  expect(characters.filter((one) => widthOf(one) !== stringWidth(one))).toEqual([]);
  expect(widthOf('백준/1000.\u2005A＋B')).toBe(15);
  expect(widthOf('백준'.normalize('NFD'))).toBe(4);
});
