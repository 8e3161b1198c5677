import { describe, expect, it } from 'vitest';
import { suggestLimitMs } from '../../judge/authoring/verify/margins.ts';
import type { VerifyReport } from '../../judge/model/commands/verify.ts';
import { type Files, lastingFolderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { READ, RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';

const VALIDATOR = `${READ}if (a > 1e7) { console.error('a is too big'); process.exit(1); }`;
const busyFor = (ms: number) => `while (process.cpuUsage().user + process.cpuUsage().system < ${ms}e3);\n${RIGHT}`;
const SAMPLE = SUM_CASES.slice(0, 1);

async function verify(files: Files, ...args: string[]) {
  const { root, remove } = lastingFolderOf(files);
  return judge(root, ['verify', ...args]).finally(remove);
}

async function checksOf(files: Files) {
  const { exitCode, stdout } = await verify(files, '--json');
  const [{ checks }]: [VerifyReport] = JSON.parse(stdout).problems;
  return { exitCode, checks: Object.fromEntries(checks.map((check) => [check.name, check])) };
}

describe.concurrent('judge verify', () => {
  it('names each faulty case and solution', async () => {
    const { exitCode, checks } = await checksOf({
      ...sumProblem({ validator: 'valid.ts', reference: 'right.ts' }, [
        { name: 'typo', input: '1 2', output: '4' },
        { name: 'huge', input: '99999999 1', output: '7' },
        { name: 'again', input: '1 2\r\n', output: '3' },
      ]),
      'problems/valid.ts': VALIDATOR,
      'solutions/sum/right.ts': RIGHT,
    });
    expect(exitCode).toBe(1);
    expect(checks.inputs?.findings).toMatchObject([{ cases: ['huge'], message: expect.stringContaining('too big') }]);
    expect(checks.duplicates?.findings).toMatchObject([{ cases: ['again'], message: expect.stringContaining('typo') }]);
    expect(checks.reference?.findings.flatMap(({ cases }) => cases)).toEqual(['typo', 'huge']);
    expect(checks.solutions?.findings).toMatchObject([{ solution: 'solutions/sum/right.ts', cases: ['typo'] }]);
  });

  it('tries a generator that no case uses, and catches a seed from the clock', async () => {
    const { exitCode, stdout } = await verify({
      ...sumProblem({ validator: 'valid.ts', generator: 'make.ts' }, SAMPLE),
      'problems/valid.ts': VALIDATOR,
      'problems/make.ts': "console.log(process.argv[3] === '100' ? 1e8 : 1, Math.floor(Date.now() / 1000));",
    });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/generate: 5 100\n.*a is too big/);
    expect(stdout).toContain('problems/make.ts is not deterministic');
  });

  it("counts a problem's broken programs as its faults, each once", async () => {
    const { exitCode, checks } = await checksOf({
      ...sumProblem({ validator: 'valid.ts', checker: { program: 'check.ts', protocol: 'testlib' } }),
      'problems/valid.ts': 'const = ;',
      'problems/check.ts': "process.exit(require('fs').readFileSync(process.argv[3], 'utf8') < '0' ? 1 : 0);",
    });
    expect(exitCode).toBe(1);
    expect(checks.inputs?.findings).toMatchObject([{ state: 'fault', cases: ['sample', 'negative', 'large'] }]);
    expect(checks.checker?.findings).toMatchObject([{ state: 'fault', cases: ['negative'] }]);
  });

  it('counts a missing toolchain as a judge error', async () => {
    const { exitCode, checks } = await checksOf({
      ...sumProblem({ validator: 'valid.py' }, SAMPLE),
      'judge.yaml': { languages: { python: { command: 'no-such-python' } } },
      'problems/valid.py': 'pass',
    });
    expect([exitCode, checks.inputs?.state]).toEqual([3, 'error']);
  });

  it('only warns of what a problem lacks', async () => {
    const { exitCode, stdout } = await verify(sumProblem());
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/passed, with warnings.*no validator.*no reference/s);
  });

  it('warns of a thin margin on either side, but not for a solution that may get either verdict', async () => {
    const expected = { 'late.ts': 'TLE', 'either.ts': ['AC', 'TLE'] };
    const { exitCode, checks } = await checksOf({
      ...sumProblem({ limits: { time: '400ms', memory: '256MB' }, expect: expected }, SAMPLE),
      'solutions/sum/either.ts': busyFor(210),
      'solutions/sum/tight.ts': busyFor(210),
      'solutions/sum/late.ts': busyFor(410),
    });
    expect(checks.time?.findings.map(({ solution }) => solution)).toEqual([
      'solutions/sum/tight.ts',
      'solutions/sum/late.ts',
    ]);
    expect([exitCode, checks.time?.state, checks.time?.suggestedMs]).toEqual([0, 'warning', undefined]);
  });

  it('runs a slow solution past its limit, and no further than it must', async () => {
    const { exitCode, checks } = await checksOf({
      ...sumProblem({ limits: { time: '500ms', memory: '256MB' }, expect: { 'slow.ts': 'TLE' } }, SAMPLE),
      'solutions/sum/slow.ts': `for (const end = Date.now() + 20_000; Date.now() < end; );\n${WRONG}`,
    });
    expect([exitCode, checks.time?.summary]).toEqual([0, 'limit 500 ms, fastest TLE over 2 s']);
  });
});

describe('the suggested limit', () => {
  const timing = (neededMs: number, language = 'c') => ({
    solution: '',
    caseName: '',
    language,
    neededMs,
    isCutOff: false,
  });
  const python = { timeFactor: 3, extraMs: 2000, memoryFactor: 1, extraBytes: 0 };
  const settings = { timeScale: 1, allowances: { python }, languages: {}, libraries: [], typecheck: false };

  it('lies between both margins, where it can', () => {
    expect(suggestLimitMs([timing(20)], [], settings)).toBe(1000);
    expect(suggestLimitMs([timing(900)], [timing(9000)], settings)).toBe(3000);
    expect(suggestLimitMs([timing(900)], [timing(3100)], settings)).toBe(2000);
    expect(suggestLimitMs([timing(900)], [timing(2000)], settings)).toBeUndefined();
  });

  it('takes the allowance and the time scale out again', () => {
    expect(suggestLimitMs([timing(2600, 'python')], [], settings)).toBe(2000);
    expect(suggestLimitMs([timing(2600)], [], { ...settings, timeScale: 2 })).toBe(4000);
  });

  it('counts on no allowance where the limit has no extra time', () => {
    expect(suggestLimitMs([timing(2600, 'python')], [], settings, { noExtraTime: true })).toBe(8000);
  });
});
