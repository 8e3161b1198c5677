import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type Files, folderOf, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';

const GRADE = ['grade', 'class', '-p', 'sum', '--out', 'out'];
const CLASS = { 'class/ann.js': RIGHT, 'class/bo.js': WRONG };
const REFERENCE = { reference: 'ref.js' };
const ACCEPTS_ALL = { checker: { program: 'sum/check.js', protocol: 'kattis' } };

describe('before anybody is graded', () => {
  it.each<[string, Files, RegExp]>([
    [
      'a typed answer that the reference does not give',
      {
        ...sumProblem(REFERENCE, [...SUM_CASES, { name: 'slip', input: '2 2', output: '5' }]),
        'solutions/sum/ref.js': RIGHT,
      },
      /the reference solutions\/sum\/ref.js gets WA on case slip/,
    ],
    [
      'a reference that does not build',
      { ...sumProblem(REFERENCE), 'solutions/sum/ref.js': '(' },
      /ref.js does not build/,
    ],
    [
      'a reference that crashes on a case that it must answer',
      { ...sumProblem(REFERENCE, [...SUM_CASES, { name: 'open', input: '2 2' }]), 'solutions/sum/ref.js': 'null.a' },
      /case open could not be made. The reference/,
    ],
    [
      'a typed input that the validator rejects',
      {
        ...sumProblem({ validator: 'sum/v.js' }),
        'problems/sum/v.js': "process.exit(+/-/.test(require('fs').readFileSync(0)))",
      },
      /the input of case negative is invalid/,
    ],
    [
      'a validator that does not build',
      { ...sumProblem({ validator: 'sum/v.js' }), 'problems/sum/v.js': '(' },
      /Problem sum: The validator problems\/sum\/v.js does not build/,
    ],
    [
      'a validator that passes a limit',
      {
        ...sumProblem({ validator: 'sum/v.js' }, [{ input: '1 2', output: '3' }]),
        'problems/sum/v.js': "for (let n = 0; n < 300; n++) require('fs').writeSync(1, Buffer.alloc(1 << 20))",
      },
      /could not be checked. The validator problems\/sum\/v.js failed/,
    ],
    [
      'a generator that takes no seed from its arguments',
      {
        ...sumProblem({ ...REFERENCE, generator: 'sum/g.js' }, [{ generate: '1' }]),
        ...{ 'solutions/sum/ref.js': RIGHT, 'problems/sum/g.js': 'console.log(1, Math.random())' },
      },
      /gave two different inputs for case 1/,
    ],
    ['empty answers', sumProblem({}, [{ input: '1 2', output: '' }]), /does nothing earns full marks/],
    [
      'a checker that accepts all',
      { ...sumProblem(ACCEPTS_ALL), 'problems/sum/check.js': 'process.exit(42)' },
      /does nothing/,
    ],
    ['a function that need not return', sumProblem({ function: 'f' }, [{ args: [1], returns: null }]), /does nothing/],
    [
      'a class whose results are not checked',
      sumProblem({ class: 'Stack' }, [{ steps: [{ call: 'push', args: [1], returns: null }] }]),
      /does nothing/,
    ],
    [
      'a driver that calls nothing',
      { ...sumProblem({ driver: { javascript: 'sum/main.js' } }), 'problems/sum/main.js': RIGHT },
      /does nothing/,
    ],
    [
      'a starter that is the solution',
      { ...sumProblem({ starter: ['sum/start.js'] }), 'problems/sum/start.js': RIGHT },
      /the untouched starter start.js earns full marks/,
    ],
  ])('%s is refused', async (_, files, cause) => {
    const root = folderOf({ ...CLASS, ...files });
    const { exitCode, stderr } = await judge(root, GRADE);
    expect(stderr).toMatch(cause);
    expect(exitCode).toBe(2);
    expect(existsSync(join(root, 'out/grades.csv'))).toBe(false);
  });

  it('a validator whose language is not installed is skipped', async () => {
    const root = folderOf({
      'judge.yaml': { languages: { c: { command: 'absent-compiler' } } },
      ...{ ...CLASS, ...sumProblem({ validator: 'sum/v.c' }), 'problems/sum/v.c': 'int main(void) { return 0; }' },
    });
    expect((await reportOf(root, GRADE)).results.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  });
});

describe("the problem's own code", () => {
  const totals = async (root: string, ...flags: string[]) =>
    (await reportOf(root, [...GRADE, ...flags])).students?.map(({ id, total }) => `${id} ${total}`);
  const USER = "require('./course.js').run((a, b) => a + b);\n";
  const COURSE = `exports.run = (add) => { ${RIGHT.replace('a + b', 'add(a, b)')} };`;

  it.each([
    ['does not compile', `${COURSE} (`],
    ['imports what is missing', `require('absent'); ${COURSE}`],
    ['crashes', `null.a; ${COURSE}`],
    ['gives wrong answers', COURSE.replace('add(a, b)', 'add(a, a)')],
  ])('costs no points where a provided file %s', async (_, broken) => {
    const root = folderOf({
      ...sumProblem({ provide: ['sum/course.js'] }),
      ...{ 'problems/sum/course.js': broken, 'class/ann.js': USER, 'class/bo.js': USER.replace('+', '*') },
      ...{ 'class/cy.js': RIGHT, 'class/di.js': '(' },
    });
    expect(await totals(root)).toEqual(['ann null', 'bo null', 'cy 100', 'di 0']);
    writeFiles(root, { 'problems/sum/course.js': COURSE });
    expect(await totals(root)).toEqual(['ann 100', 'bo 0', 'cy 100', 'di 0']);
  });

  it("is trusted once a classmate's solution or the teacher's works with it", async () => {
    const root = folderOf({
      ...sumProblem({ driver: { javascript: 'sum/main.js' } }),
      'problems/sum/main.js': RIGHT.replace('a + b', "require('./solution').add(a, b)"),
      ...{ 'class/bo.js': 'exports.add = () => 0;', 'class/cy.js': 'exports.add = () => 1;' },
    });
    const right = 'exports.add = (a, b) => a + b;';
    expect(await totals(root)).toEqual(['bo null', 'cy null']);
    writeFiles(root, { 'solutions/sum/a.js': right });
    expect(await totals(root)).toEqual(['bo 0', 'cy 0']);
    writeFiles(root, { 'solutions/sum/a.js': '', 'class/cy.js': right });
    expect(await totals(root, '--student', 'bo')).toEqual(['bo 0']);
  });

  it('costs no points where the interactor rejects every solution', async () => {
    const root = folderOf({
      ...sumProblem({ interactor: { program: 'sum/talk.js', protocol: 'kattis' } }),
      ...{ 'problems/sum/talk.js': 'process.exit(43)', 'class/ann.js': 'console.log(3)', 'class/bo.js': '(' },
    });
    expect(await totals(root)).toEqual(['ann null', 'bo 0']);
  });

  it.each([
    ['echo "wrong answer: no" >&2; exit 1', 0],
    ['exit 1', 0],
    ['echo "undefined method" >&2; exit 1', null],
  ])('tells a rejection from a crash in a language from judge.yaml: %s', async (script, total) => {
    const root = folderOf({
      'judge.yaml': { languages: { shell: { extensions: ['.sh'], run: 'sh {source}' } } },
      ...sumProblem({ checker: { program: 'sum/check.sh', protocol: 'testlib' } }),
      ...{ 'problems/sum/check.sh': script, ...CLASS },
    });
    expect(await totals(root)).toEqual([`ann ${total}`, `bo ${total}`]);
  });

  it('gives no grade in a language that has no driver', async () => {
    const root = folderOf({
      ...sumProblem({ driver: { typescript: 'sum/main.ts' } }),
      ...{ 'problems/sum/main.ts': "import './solution';", ...CLASS },
    });
    const { results, exitCode } = await reportOf(root, GRADE);
    expect(results.map(({ message }) => message)).toEqual(
      Array(2).fill(expect.stringMatching(/no driver for javascript/)),
    );
    expect(exitCode).toBe(3);
  });
});
