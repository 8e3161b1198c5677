import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { checkInheritedLimits, slotsWithin, warningsOfLimits } from '../../judge/executor/local/machine-limits.ts';
import { MB } from '../../judge/model/units.ts';
import { folderOf } from '../support/folder.ts';
import { JUDGE, PLAIN_ENV, reportOf, resultNamed } from '../support/judge.ts';
import { itJudges } from '../support/programs.ts';
import { needs } from '../support/requirements.ts';
import { RIGHT, sumProblem } from '../support/sum.ts';
import { inEnglish } from '../support/words.ts';

const LIMITS = { cpuMs: 2000, memoryBytes: 256 * MB, outputBytes: 64 * MB };
const RUN = { exitCode: 0, signal: null, stoppedFor: null, cpuMs: 9, wallMs: 9, memoryBytes: MB, outputBytes: 2 };
const SEGFAULT = { exitCode: null, signal: 'SIGSEGV' };
const thrown = (exception: string) => ({ exitCode: 1, crash: { exception }, stderr: exception });
const inherited = ({ openFiles = Infinity, freeThreads = Infinity, ...own }: Record<string, number> = {}) => {
  const none = { stackBytes: Infinity, addressBytes: Infinity, cpuMs: Infinity, fileBytes: Infinity };
  return { perProcess: { ...none, ...own }, openFiles, freeThreads };
};
const check = (limits, run) =>
  inEnglish(checkInheritedLimits(inherited(limits), LIMITS, { ...RUN, stderr: '', ...run }));

describe('an inherited limit', () => {
  it.each([
    ['ulimit -s', { stackBytes: 8 * MB }, SEGFAULT],
    ['ulimit -s', { stackBytes: 8 * MB }, { exitCode: 1, stderr: 'AddressSanitizer: stack-overflow' }],
    ['ulimit -v', { addressBytes: 4096 * MB }, SEGFAULT],
    ['ulimit -v', { addressBytes: 4096 * MB }, thrown('MemoryError')],
    ['ulimit -t', { cpuMs: 1000 }, { exitCode: null, signal: 'SIGKILL', cpuMs: 1000 }],
    ['ulimit -f', { fileBytes: MB }, { outputBytes: MB }],
    ['ulimit -f', { fileBytes: MB }, thrown('OSError: File too large')],
    ['ulimit -n', { openFiles: 100 }, thrown('Error: EMFILE')],
    ['ulimit -u', { freeThreads: 100 }, thrown("RuntimeError: can't start new thread")],
    ['ulimit -u', { freeThreads: 100 }, { stderr: 'Exception in thread "a": unable to create native thread' }],
  ])('is blamed as %s, under %j', (name, limits, run) => {
    expect(() => check(limits, run)).toThrow(name);
    expect(check({}, run)).toBeUndefined();
  });

  it.each([
    ['a run that ended well', { stackBytes: MB, addressBytes: MB, freeThreads: 1 }, {}],
    ['an exception of another kind', { stackBytes: MB, addressBytes: MB, freeThreads: 1 }, thrown('IndexError')],
    ['a real TLE', { cpuMs: 2000, addressBytes: MB }, { exitCode: null, signal: 'SIGKILL', cpuMs: 2001 }],
    ['a real MLE', { stackBytes: 8 * MB }, { ...SEGFAULT, memoryBytes: 257 * MB }],
    ['a real OLE', { fileBytes: 65 * MB }, { outputBytes: 65 * MB }],
    ['a crash with all the stack that the problem allows', { stackBytes: 256 * MB }, SEGFAULT],
  ])('is not blamed for %s', (_, limits, run) => {
    expect(check(limits, run)).toBeUndefined();
  });

  it("only adds a note under a Mac's stack limit", () => {
    expect(check({ stackBytes: 65_532 * 1024 }, SEGFAULT)).toMatch(/stack to 64 MB/);
  });

  it('lowers the number of programs that run at once, and says so', () => {
    const slots = [{}, { freeThreads: 650 }, { freeThreads: 20 }, { openFiles: 80 }].map((limits) =>
      slotsWithin(inherited(limits), 8),
    );
    expect(slots).toEqual([8, 2, 1, 3]);
    expect(inEnglish(warningsOfLimits(inherited({ freeThreads: 650 }), 8, 2))).toEqual([
      expect.stringContaining('2 at a time'),
    ]);
    expect(inEnglish(warningsOfLimits(inherited(), 8, 8))).toEqual([]);
  });
});

describe.runIf(needs('Linux', process.platform === 'linux'))('under a real ulimit', () => {
  const DEEP = 'const f = (n) => (n ? f(n - 1) + 1 : 0); console.log(f(400000) - 399997);';
  const workspace = () =>
    folderOf({
      ...sumProblem({}, [{ input: '1 2', output: '3' }]),
      'solutions/sum/deep.js': DEEP,
      'solutions/sum/throws.js': 'null.a;',
    });
  const under = (cwd: string, ulimit: string, ...args: string[]) =>
    execa('sh', ['-c', `${ulimit}; exec "$@"`, 'sh', process.execPath, JUDGE, ...args, '--json'], {
      cwd,
      env: PLAIN_ENV,
      reject: false,
    });

  it('a crash that a low stack may have caused is a JE, and is not reused', async () => {
    const root = workspace();
    const { exitCode, stdout } = await under(root, 'ulimit -s 8192', 'run');
    const { results, warnings } = JSON.parse(stdout);
    expect([exitCode, ...results.map(({ verdict }) => verdict)]).toEqual([3, 'JE', 'RE']);
    expect(warnings.filter((warning) => warning.includes('ulimit -s'))).toHaveLength(1);
    expect(resultNamed(await reportOf(root), 'deep').verdict).toBe('AC');
  });

  it("a class's RE under a Mac's stack limit runs again when the limit is gone", async () => {
    const root = folderOf({ ...sumProblem(), 'class/a.js': DEEP.replace('400000) - 399997', '1200000) * 0 + 3') });
    const grade = async (ulimit: string) => {
      const { stdout } = await under(root, ulimit, 'grade', 'class');
      return JSON.parse(stdout).results[0].cases[0];
    };
    expect(await grade('ulimit -s 65532')).toMatchObject({ verdict: 'RE', message: expect.stringContaining('stack') });
    expect(await grade('true')).toMatchObject({ verdict: 'AC', cached: false });
  });

  it('too few open files are refused in a sentence', async () => {
    const { exitCode, stderr } = await under(workspace(), 'ulimit -n 40', 'run');
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/^`ulimit -n` allows 40 open files.*$/)]);
  });
});

describe('a language that cannot run a right program', () => {
  const languages = {
    javascript: { env: { NODE_OPTIONS: '--stack-size=65500' } },
    python: { flags: '-V' },
  };
  itJudges(
    {
      'a runtime that does not start': { verdict: 'JE', file: 'a.js', source: RIGHT, message: /only repeats a line/ },
      'a memory limit that the runtime alone passes': {
        verdict: 'JE',
        source: RIGHT,
        limits: { memory: '8MB' },
        message: /only repeats a line.*\nMLE/,
      },
      'a crash where the machine is sound': { verdict: 'RE', source: 'throw new Error("own");' },
      'a setting that spoils the output': {
        verdict: 'JE',
        file: 'a.py',
        source: 'print(3)',
        needs: 'python3',
        message: /only repeats a line/,
      },
    },
    { settings: { languages } },
  );
});

describe.runIf(needs('Linux', process.platform === 'linux'))('with no /tmp of its own', () => {
  const C = '#include <stdio.h>\nint main(int argc) { fputs("3", OPEN); puts("3"); }';
  itJudges(
    {
      tmpfile: { verdict: 'JE', file: 'a.c', source: C.replace('OPEN', 'tmpfile()'), message: /mount-namespace/ },
      'another crash': { verdict: 'RE', file: 'a.c', source: C.replace('OPEN', 'fopen("no/such", "w")') },
    },
    { flags: ['--without', 'mount-namespace'] },
  );
});
