import { expect, it } from 'vitest';
import { findMistakes } from '../../judge/model/class/mistakes.ts';

const PASSED = { name: 'a', verdict: 'AC' };
const wrong = (outputHash: string) => ({ name: 'b', verdict: 'WA', message: 'line 1', outputHash });
const crash = (exception: string, line: number) => {
  return { name: 'b', verdict: 'RE', message: `${exception} at a.py:${line}`, location: { file: 'a.py', line } };
};

it('groups students who first fail alike, the largest group first', () => {
  const failures = [
    crash('KeyError', 1),
    crash('KeyError', 7),
    crash('TypeError', 1),
    ...['x', 'x', 'y', 'x'].map(wrong),
  ];
  const results = [...failures, { name: 'b', verdict: 'JE' }, { name: 'b', verdict: 'JE' }].map((failure, index) => {
    return {
      problem: 'p',
      student: `s${index}`,
      solution: `s${index}/a.py`,
      verdict: failure.verdict,
      cases: [PASSED, failure, { ...wrong('z'), name: 'c' }],
    };
  });
  expect(findMistakes(results)).toEqual([
    { problem: 'p', case: 'b', verdict: 'WA', students: ['s3', 's4', 's6'] },
    { problem: 'p', case: 'b', verdict: 'RE', students: ['s0', 's1'] },
  ]);
});

it('takes one team for no common mistake', () => {
  const resultOf = (student, solution) => ({ problem: 'p', student, solution, verdict: 'WA', cases: [wrong('x')] });
  const team = [resultOf('a', 'team.py'), resultOf('b', 'team.py')];
  expect(findMistakes(team)).toEqual([]);
  expect(findMistakes([...team, resultOf('c', 'own.py')])[0].students).toEqual(['a', 'b', 'c']);
});
