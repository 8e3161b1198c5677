import type { Mark, Student } from '../../../judge/model/class/class.ts';
import type { Report } from '../../../judge/model/report/report.ts';
import { compareResults } from '../../../judge/model/report/result.ts';
import { aReport, aResult, checkedCase, someCases } from '../fixtures.ts';

const PROBLEMS = ['1799', '9663'];
const CODE =
  'const n = read();\nlet count = 0;\nfor (let i = 0; i < n; i++) {\n  count += place(i);\n}\nprint(count);\n';

export function aStudent(id: string, changes: Partial<Student> = {}, mark: Partial<Mark> = {}): Student {
  const marks = PROBLEMS.map((problem): Mark => {
    return { problem, state: 'absent', rawScore: null, score: null, maxScore: 100, overridden: false, ...mark };
  });
  const grade = { total: null, rawTotal: null, maxTotal: 200, penalty: 0 };
  return { id, name: `Student ${id}`, status: 'missing', late: false, ...grade, marks, ...changes };
}

/** Everyone fails the last case of 1799, and every fifth student is late. One student of each other status follows. */
export function aClass(size = 12, caseCount = 6): Report {
  const graded = Array.from({ length: size }, (_, index) => {
    const id = String(index + 1).padStart(4, '0');
    const late = index % 5 === 1;
    const results = PROBLEMS.map((problem) => {
      const passed = problem === '1799' ? caseCount - 1 : Math.min(caseCount, (index * 7) % (2 * caseCount));
      const cases = someCases(caseCount).map((run, at) => {
        const sample = at === 0;
        const wrong = { name: run.name, group: run.group, sample, inputHash: `${at}` };
        return at < passed ? { ...run, ...wrong } : checkedCase(`${index}\n`, sample ? 'OPEN\n' : 'SECRET\n', wrong);
      });
      const score = Math.round((100 * passed) / caseCount);
      return aResult('', {
        problem,
        student: id,
        solution: `class/${id}/${problem}.ts`,
        cases,
        score,
        sourceHash: 'ab'.repeat(32),
      });
    });
    const marks = results.map(({ problem, solution, score }): Mark => {
      const final = (score ?? 0) / (late ? 2 : 1);
      return { problem, state: 'found', solution, rawScore: score, score: final, maxScore: 100, overridden: false };
    });
    const rawTotal = results.reduce((total, { score }) => total + (score ?? 0), 0);
    const grade = { late, penalty: late ? 0.5 : 0, rawTotal, total: rawTotal / (late ? 2 : 1) };
    const moved = index === 2 ? { previous: { status: 'graded' as const, total: 1 }, reason: 'PRIVATE remark' } : {};
    return { student: aStudent(id, { status: 'graded', ...grade, ...moved, marks }), results };
  });
  const broken = aResult('', {
    student: 'e',
    solution: 'class/e/a.ts',
    verdict: 'JE',
    score: null,
    cases: [],
    message: 'SECRET',
  });
  const students = [
    ...graded.map(({ student }) => student),
    aStudent(
      'a',
      { status: 'ambiguous' },
      { state: 'ambiguous', message: 'PRIVATE: name one.ts or two.ts in the policy.' },
    ),
    aStudent('e', {
      status: 'error',
      marks: [{ ...aStudent('').marks[1], state: 'error', message: 'A judge error: SECRET' } as Mark],
    }),
    aStudent('m', { name: '학생 가' }),
    aStudent('u', { status: 'empty', unlisted: true }),
  ];
  const results = [...graded.flatMap((one) => one.results), broken].sort(compareResults);
  const files = [
    ...results.map(({ solution, student }) => ({ path: solution, fate: 'used' as const, student })),
    { path: 'notes.txt', fate: 'ignored' as const, reason: 'not source code' },
    { path: 'stray.ts', fate: 'unmatched' as const },
  ].sort((a, b) => (a.path < b.path ? -1 : 1));
  const side = (student: string, listing: number) => ({ student, solution: `class/${student}/9663.ts`, listing });
  const pairs = ['0002', '0003'].map((other, index) => ({
    problem: '9663',
    similarity: 0.9 - index / 10,
    left: side('0001', 0),
    right: side(other, 1),
    passages: [{ left: [2, 5] as [number, number], right: [3, 6] as [number, number] }],
  }));
  const listings = [CODE, `// mine\n${CODE.replaceAll('count', 'ways')}`].map((text) => ({ text, cut: false }));
  return aReport(results, {
    students,
    assignment: { input: 'class.zip', layout: 'folders', problems: PROBLEMS, files },
    similarity: { pairs, listings, notes: [] },
  });
}
