import { beforeAll, describe, expect, it } from 'vitest';
import { splitResults } from '../../judge/executor/local/marked-results.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { RESULT_MARK } from '../../judge/model/calls.ts';
import { loadProblems, openWorkspace } from '../../judge/workspace/workspace.ts';
import { faultsOf, folderOf, lastingFolderOf } from '../support/folder.ts';
import { reportOf, resultNamed } from '../support/judge.ts';
import { READ, RIGHT, sumProblem } from '../support/sum.ts';

const limits = { time: '10s', memory: '256MB', output: '1MB' };
const FS = "const fs = require('fs'); const [from, to] = process.argv.slice(2);\n";
const UPPER = `${FS}fs.writeFileSync(to, fs.readFileSync(from, 'utf8').toUpperCase());`;
const problem = (id: string, spec: object, cases: object[]) => ({
  [`problems/${id}.yaml`]: { limits, ...spec },
  [`testcases/${id}.yaml`]: { cases },
});

describe('in one run', () => {
  let report: Awaited<ReturnType<typeof reportOf>>;
  const caseOf = (name: string) => resultNamed(report, name).cases[0];
  beforeAll(async () => {
    const { root, remove } = lastingFolderOf({
      ...problem('upper', {}, [
        { argv: 'data/in.txt out/a.txt', files: { 'data/in.txt': 'abc' }, writes: { 'out/a.txt': 'ABC' } },
      ]),
      'solutions/upper/chatty.js': `${UPPER} console.log('done', fs.readFileSync('dev/stdin', 'utf8'));`,
      'solutions/upper/copy.js': `${FS}fs.writeFileSync(to, 'abc');`,
      'solutions/upper/link.js': `${FS}fs.writeFileSync('real', 'ABC'); fs.symlinkSync('../real', to);`,
      'solutions/upper/huge.js': `${FS}fs.writeFileSync(to, 'A'.repeat(2 ** 21));`,
      ...problem('typed', { reference: 'reference.js' }, [{ argv: ['in.txt'], files: { 'in.txt': 'four' } }]),
      'solutions/typed/reference.js': `${FS}console.log(fs.readFileSync(from, 'utf8').trim().length);`,
      'solutions/typed/five.js': 'console.log(5);',
      ...problem('words', { provide: ['words/course.js', 'words/list.txt'] }, [{ input: '', output: '2 a a' }]),
      'problems/words/course.js': 'exports.two = 2;',
      'problems/words/list.txt': 'a',
      'solutions/words/own/main.js': `${FS}const read = (path) => fs.readFileSync(path, 'utf8');
        console.log(require('./course').two, read('list.txt'), read(__dirname + '/list.txt'));`,
      'solutions/words/own/course.js': 'exports.two = 3;',
    });
    report = await reportOf(root).finally(remove);
  });

  it('checks a written file, and not stdout', () => {
    expect(caseOf('chatty').verdict).toBe('AC');
    expect(caseOf('copy')).toMatchObject({
      verdict: 'WA',
      message: 'out/a.txt, line 1: expected "ABC", got "abc"',
      input: { text: 'Arguments: data/in.txt out/a.txt\nFile data/in.txt:\nabc\n' },
    });
  });

  it('follows no link, and loads no file past the output limit', () => {
    expect(caseOf('link')).toMatchObject({ verdict: 'WA', message: 'did not write out/a.txt as a regular file' });
    expect(caseOf('huge').verdict).toBe('OLE');
  });

  it("gives a case with no answer the reference's, from the same files", () => {
    expect([caseOf('reference').verdict, caseOf('five').message]).toEqual(['AC', 'line 1: expected "4", got "5"']);
  });

  it("provides files beside the solution, in place of the solution's own copy", () => {
    expect(caseOf('words/own')).toMatchObject({ verdict: 'AC' });
  });
});

describe('a driver', () => {
  const withDriver = (driver: string, files: object = {}) =>
    reportOf(
      folderOf({
        ...sumProblem({
          driver: { javascript: 'sum/main.js' },
          ...(!files['solutions/sum/whole.ts'] && { reference: 'right.js' }),
        }),
        'problems/sum/main.js': `const { add } = require('./solution');\n${READ}${driver}`,
        'solutions/sum/right.js': 'exports.add = (a, b) => a + b;',
        'solutions/sum/wrong.js': 'exports.add = (a, b) => a - b;',
        ...files,
      }),
    );

  it('that fails with the reference too is a JE, and only where it does', async () => {
    const { results } = await withDriver('console.log(Math.abs(add(a, b)));');
    expect(results.map(({ cases }) => cases.map(({ verdict }) => verdict).join(' '))).toEqual([
      'AC JE SKIP',
      'WA SKIP SKIP',
    ]);
    expect(results[0].cases[1].message).toMatch(/driver problems\/sum\/main\.js fails with the reference too/);
  });

  it('with which nothing passes, and which has no reference, gets a warning', async () => {
    const { warnings } = await withDriver('console.log(add(a, b) + 99);', { 'solutions/sum/whole.ts': RIGHT });
    expect(warnings).toContainEqual(expect.stringMatching(/No javascript solution of sum passes any case/));
  });
});

it.each([
  [{}, { files: { '../in.txt': 'a' }, output: 1 }, /sum\.yaml:1: The file name "\.\.\/in\.txt" must be a plain path/],
  [{}, { writes: { '/tmp/a': 'a' } }, /must be a plain path/],
  [{}, { files: { a: 'a' }, writes: { 'a/b': 'a' } }, /"a" is also the folder of another file/],
  [{}, { argv: ['a'] }, /has no answer/],
  [{ function: 'f', class: 'C' }, { input: 1, output: 1 }, /both "function" and "class"/],
  [{ function: 'f(x)' }, { input: 1, output: 1 }, /is not a name/],
  [{ driver: { ccp: 'main.cpp' } }, { input: 1, output: 1 }, /no language "ccp"\. Did you mean "cpp"/],
  [{ provide: ['lost.txt'] }, { input: 1, output: 1 }, /no file "lost\.txt"/],
])('refuses %j with %j', (spec, testCase, message) => {
  const workspace = openWorkspace(folderOf(sumProblem(spec, [testCase])));
  expect(faultsOf(() => loadProblems(workspace, ['sum'], languagesOf(workspace.settings))).join('\n')).toMatch(message);
});

it("keeps marked results apart from a solution's own prints, and drops one that was cut off", () => {
  const { results, printed } = splitResults(contentOf(`a${RESULT_MARK}1\nb\n${RESULT_MARK}[2]\nc${RESULT_MARK}[3`));
  expect([bytesOf(results).toString(), printed]).toEqual(['1\n[2]\n', 'ab\nc']);
});
