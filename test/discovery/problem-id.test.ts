import { expect, test } from 'vitest';
import { idsInPath } from '../../judge/discovery/problem-id.ts';

const IDS = ['1000', '1799', '9663', '2048', '12100', 'two-sum', 'two-sum-ii', 'c', '비숍'];

function problemOfPath(path, ids) {
  const found = idsInPath(path, ids);
  return found?.length === 1 ? found[0] : undefined;
}

test.each([
  ['백준/Gold/9663.\u2005N\uff0dQueen/N\uff0dQueen.js', '9663'],
  ['백준/Gold/12100. 2048 (Easy)/Main.java', '12100'],
  ['백준/Gold/12100. 2048 (Easy)/2048(Easy)_v2.py', '12100'],
  ['백준/Gold/12100. 2048 (Easy)/1799.py', '1799'],
  ['01. 1799/Main.java', '1799'],
  ['2024. 3. 1 1799/Main.java', '1799'],
  ['백준/Gold/12100.\u20052048\u2005（Easy）/2048\u2005（Easy）.py', '12100'],
  ['BOJ#9663_NQueen/src/Main.java', '9663'],
  ['9600/9663.cpp', '9663'],
  ['BOJ/1000/Main_1799.java', '1799'],
  ['src/1799(2).js', '1799'],
  ['problems/01000-A+B.ts', '1000'],
  ['１７９９.py', '1799'],
  ['1799/try2.py', '1799'],
  ['1799/20260301.c', '1799'],
  ['Two_Sum.py', 'two-sum'],
  ['two-sum-ii/a.py', 'two-sum-ii'],
  ['비숍/a.py'.normalize('NFD'), '비숍'],
  ['17997.py', undefined],
  ['1000/2557.py', undefined],
  ['1000/1799-9663.py', undefined],
  ['two-summer.py', undefined],
  ['main.c', undefined],
])('%s is of problem %s', (path, id) => {
  expect(problemOfPath(path, IDS)).toBe(id);
});

test('a short number counts where ids are as short', () => {
  expect(['1/2.py', '1/7.py', '1 (2).py'].map((path) => problemOfPath(path, ['1', '2']))).toEqual([
    '2',
    undefined,
    '1',
  ]);
});
