import { MB } from '../../../judge/model/units.ts';
import { aReport, aResult, checkedCase, someCases } from '../fixtures.ts';

const SOURCE = 'const size = read();\nconst board = [];\nboard[size].push(1);\nconsole.log(board);\n';
const sources = (path: string, text = SOURCE) => [{ path, text, cut: false }];
const input = { text: '8\n', cut: false };

export const KOREAN_NAME = '20260001_아주아주긴이름을가진학생_최종_진짜최종_제출본_엔퀸문제풀이.py'.normalize('NFD');

/** These are in the order of the grid. */
export function everyVerdict() {
  const failing = (name: string, run: object, changes = {}) =>
    aResult(name, {
      cases: someCases(6, { 1: { input, ...run }, 2: { verdict: 'SKIP' } }),
      sources: sources(name),
      ...changes,
    });
  const checked = (output: string, answer: string) => checkedCase(output, answer, { name: 'n2', group: 'g0' });
  return aReport([
    aResult('right.ts', { cases: someCases(6, { 5: { cpuMs: 9000 } }) }),
    failing('wrong.ts', checked('1 2\n3 5\t \n6\n', '1 2\n3 4\n6\n')),
    failing('slow.ts', { verdict: 'TLE', cpuMs: 10_020 }, { expected: ['TLE'], score: 30 }),
    failing('crash.ts', {
      verdict: 'RE',
      message: 'TypeError at crash.ts:3',
      stderr: 'TypeError: no such row\n    at crash.ts:3\n',
      location: { file: 'crash.ts', line: 3 },
    }),
    failing(KOREAN_NAME, checked('1  2\n', '1 2\n'), { language: 'python' }),
    failing('fat.ts', { verdict: 'MLE', memoryBytes: 130 * MB }),
    failing('loud.ts', { verdict: 'OLE' }),
    failing('unlucky.ts', { verdict: 'JE', message: 'the checker crashed' }, { score: null }),
    aResult('broken.ts', { cases: [], verdict: 'CE', score: 0, message: 'broken.ts:1: expected ";"' }),
  ]);
}

/** 300 solutions × 30 cases × 2 problems, and a third of all those runs fail. */
export function wholeClass() {
  const resultOf = (problem: string, student: number) => {
    const name = `${20260001 + student}/main.ts`;
    const cases = someCases(30).map((run, index) => {
      const cpuMs = Math.round(30 + (student % 11) + (1.1 + (student % 23) / 100) ** index);
      if (student % 3 === 0 || (student + index) % 2 === 0) return { ...run, cpuMs };
      const caseInput = { text: `input-of-case-${index}\n${'0 1 '.repeat(250)}`, cut: true };
      return checkedCase(`${student}\n`, `-${index}\n`, { name: run.name, group: run.group, cpuMs, input: caseInput });
    });
    return aResult(name, { problem, cases, sources: sources(name, `// by ${problem}-${name}\n${SOURCE.repeat(15)}`) });
  };
  return aReport(['1799', '9663'].flatMap((id) => Array.from({ length: 300 }, (_, student) => resultOf(id, student))));
}
