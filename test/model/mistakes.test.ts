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

const groupsOf = (failures) =>
  findMistakes(failures.map((one, id) => ({ problem: 'p', student: `s${id}`, solution: `s${id}`, ...one })));
const thrown = (message) => ({ verdict: 'RE', cases: [{ name: 'b', verdict: 'RE', message }] });
const unbuilt = (message) => ({ verdict: 'CE', cases: [], message });

it.each([
  [thrown, "NameError: name 'X' is not defined", "NameError: name 'X' is not defined. Did you mean: 'sum'?"],
  [thrown, "UnboundLocalError: cannot access local variable 'X' where it is not associated with a value"],
  [thrown, "TypeError: X() missing 1 required positional argument: 'X'"],
  [thrown, 'ReferenceError: X is not defined'],
  [thrown, 'TypeError: X.push is not a function'],
  [thrown, 'NullPointerException: Cannot load from int array because "X[0]" is null'],
  [unbuilt, 'X.c:1:5: error: ‘X’ undeclared (first use in this function)'],
  [unbuilt, 'X.java:3: error: cannot find symbol\n  X++;\n  ^\n  symbol:   variable X'],
  [unbuilt, "X.py:3: SyntaxError: expected an indented block after 'if' statement on line 2"],
])('makes one group whatever the names: %#', (fail, first, second = first) => {
  const failures = [fail(first.replaceAll('X', 'total')), fail(second.replaceAll('X', '합계'))];
  expect(groupsOf(failures)).toMatchObject([{ students: ['s0', 's1'], verdict: failures[0].verdict }]);
});

it.each([
  [thrown, "TypeError: 'X' object is not subscriptable", 'int', 'NoneType'],
  [thrown, "AttributeError: 'list' object has no attribute 'X'", 'push', 'length'],
  [thrown, "ModuleNotFoundError: No module named 'X'", 'numpy', 'helper'],
  [unbuilt, "a.c:1:5: error: expected 'X' before 'return'", ';', ')'],
])('keeps different mistakes apart: %#', (fail, message, ...words) => {
  expect(groupsOf(words.map((word) => fail(message.replace('X', word))))).toEqual([]);
});
