import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { verbatim } from '../../judge/messages/message.ts';
import { type Group, SourceError } from '../../judge/model/problem.ts';
import { MB } from '../../judge/model/units.ts';
import { gradeScript, LIMITS, WRONG_ANSWER } from './scripted.ts';

const GROUPS: Group[] = [
  { name: 'small', points: 30, scoring: 'all' },
  { name: 'large', points: 70, scoring: 'each' },
];
const CRASH = { exitCode: 1 };
const FOREVER = { afterMs: 600_000 };

describe('skipping', () => {
  const acts = [{}, WRONG_ANSWER, {}, { group: 'large', ...CRASH }, { group: 'large' }];

  it('skips only what follows a failure in an all-or-nothing group', async () => {
    const { result, verdicts } = await gradeScript({ groups: GROUPS, acts });
    expect(verdicts).toBe('AC WA SKIP RE AC');
    expect(result).toMatchObject({ verdict: 'WA', score: 35, finished: true });
  });

  it('skips nothing with allCases, and scores the same', async () => {
    const { result, verdicts } = await gradeScript({ groups: GROUPS, acts, allCases: true });
    expect([verdicts, result.score]).toEqual(['AC WA AC RE AC', 35]);
  });

  it('calls off a case that no longer matters', async () => {
    expect((await gradeScript({ acts: [WRONG_ANSWER, FOREVER, FOREVER], slots: 8 })).verdicts).toBe('WA SKIP SKIP');
  });

  it('names the first failure in file order, though a later one ends first', async () => {
    const { verdicts } = await gradeScript({ acts: [{ ...WRONG_ANSWER, afterMs: 20 }, CRASH], slots: 8 });
    expect(verdicts).toBe('WA SKIP');
  });

  it('lets a sample outside the groups give the verdict, but cost no points', async () => {
    const failedSample = [{ group: null, ...WRONG_ANSWER }, {}, { group: 'large' }];
    const { result, verdicts } = await gradeScript({ groups: GROUPS, acts: failedSample });
    expect([verdicts, result.verdict, result.score]).toEqual(['WA AC AC', 'WA', 100]);
  });

  it('gives one result however many slots there are, and whichever case ends first', async () => {
    const act = fc
      .tuple(
        fc.constantFrom({}, {}, WRONG_ANSWER, CRASH, { fails: 'lost' }),
        fc.constantFrom('small', 'large'),
        fc.nat(3),
      )
      .map(([outcome, group, afterMs]) => ({ ...outcome, group, afterMs }));
    const property = fc.asyncProperty(fc.array(act, { minLength: 1, maxLength: 8 }), async (acts) => {
      const [one, eight] = await Promise.all([1, 8].map((slots) => gradeScript({ groups: GROUPS, acts, slots })));
      expect(eight.result).toEqual(one.result);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('samples', () => {
  it('run though a hidden case before them has settled their group', async () => {
    const { verdicts } = await gradeScript({ acts: [WRONG_ANSWER, {}, { sample: true }, { sample: true, ...CRASH }] });
    expect(verdicts).toBe('WA SKIP AC RE');
  });

  it('settle their group for the hidden cases after them alone', async () => {
    const acts = [{}, { sample: true, ...CRASH }, {}, { sample: true, ...CRASH }];
    expect((await gradeScript({ acts })).verdicts).toBe('AC RE SKIP RE');
  });

  it.each([1, 8])("all end before any of a student's hidden cases starts, with %i slots", async (slots) => {
    const log: string[] = [];
    let builds = 0;
    const build = async ({ source }) => {
      builds += 1;
      const turn = builds;
      await delay(10 * turn);
      return turn === 2 ? { compileError: verbatim('no') } : { program: { ...source, hash: '1', main: 'a.js' } };
    };
    const onEvent = ({ type, position }) => type.startsWith('case') && log.push(position === 1 ? 'sample' : 'hidden');
    const acts = [{}, { sample: true, afterMs: 5 }];
    await gradeScript({ acts, slots, students: ['a', 'a', 'a'], executor: { build }, onEvent, urgent: () => ['c0'] });
    expect(log).toEqual([...Array(4).fill('sample'), ...Array(4).fill('hidden')]);
  });
});

describe('the second run', () => {
  const stalled = { stoppedFor: 'wall', wallMs: 3001, exitCode: null, signal: 'SIGKILL' } as const;

  it.each([
    ['just over the limit, and under it alone', { cpuMs: 1200, second: { cpuMs: 900 } }, 'AC', 900],
    ['just over the limit, both times', { cpuMs: 1200, second: { cpuMs: 1001 } }, 'TLE', 1001],
    ['out of wall time, and in time alone', { ...stalled, second: { cpuMs: 20 } }, 'AC', 20],
    [
      'out of memory only after its time was up, with nothing beside it',
      { cpuMs: 1300, stoppedFor: 'memory', alone: true, second: { cpuMs: 1002, stoppedFor: 'cpu' } },
      'TLE',
      1002,
    ],
    [
      'killed from outside, with nothing beside it',
      { exitCode: null, signal: 'SIGTERM', alone: true, second: {} },
      'AC',
      10,
    ],
    ['told to stop, and exits as the JVM then does', { exitCode: 143, second: {} }, 'AC', 10],
    ['just over the limit, and wrong alone', { cpuMs: 1200, second: WRONG_ANSWER }, 'WA', 10],
  ])('counts for a program that is %s', async (_, act, verdict, cpuMs) => {
    const { result, jobs } = await gradeScript({ acts: [act] });
    expect(result.cases).toMatchObject([{ verdict, cpuMs, rerun: true }]);
    expect(jobs.map(({ alone }) => alone === true)).toEqual([false, true]);
  });

  it.each([
    ['exactly at the limit', { cpuMs: 1000 }, 'AC'],
    ['far over the limit', { cpuMs: 1500, stoppedFor: 'cpu' as const }, 'TLE'],
    ['over the limit with nothing beside it', { cpuMs: 1200, alone: true }, 'TLE'],
  ])('is not given to a program that is %s', async (_, act, verdict) => {
    const { verdicts, jobs } = await gradeScript({ acts: [act] });
    expect([verdicts, jobs.length]).toEqual([verdict, 1]);
  });
});

describe('faults', () => {
  const throwing = (error: Error) => () => {
    throw error;
  };

  it('makes one JE case a JE with no score, even after a failure', async () => {
    const acts = [WRONG_ANSWER, { group: 'large', fails: 'The worker was lost.' }];
    const { result } = await gradeScript({ groups: GROUPS, acts });
    expect(result).toMatchObject({ verdict: 'JE', score: null, groups: [{ score: null }, { score: null }] });
    expect(result.cases[1].message).toBe('The worker was lost.');
  });

  it.each([
    ['a build that fails', { executor: { build: async () => ({ compileError: verbatim('why') }) } }, 'CE', 0],
    ['a source that breaks a rule', { readSource: throwing(new SourceError('why')) }, 'CE', 0],
    ['a compiler that breaks', { executor: { build: throwing(new Error('why')) } }, 'JE', null],
    ['a source that cannot be read', { readSource: throwing(new Error('why')) }, 'JE', null],
  ])('tells whose fault %s is', async (_, script, verdict, score) => {
    const { result } = await gradeScript({ acts: [{}], ...script });
    expect(result).toMatchObject({ verdict, score, message: 'why', cases: [] });
  });

  it('keeps the finished cases of an interrupted solution, and gives it no score', async () => {
    const controller = new AbortController();
    const onEvent = ({ type }) => type === 'case-finished' && controller.abort();
    const { report, result, verdicts } = await gradeScript({
      acts: [{}, FOREVER, {}],
      signal: controller.signal,
      onEvent,
    });
    expect([verdicts, report.complete]).toEqual(['AC SKIP SKIP', false]);
    expect(result).toMatchObject({ verdict: 'SKIP', score: null, finished: false });
  });
});

it("applies a language's allowance, and then the time scale", async () => {
  const allowances = { typescript: { timeFactor: 3, extraMs: 2000, memoryFactor: 2, extraBytes: 16 * MB } };
  const { result, jobs } = await gradeScript({ acts: [{ cpuMs: 2400 }], settings: { allowances, timeScale: 0.5 } });
  const limits = { ...LIMITS, cpuMs: 2500, memoryBytes: 272 * MB };
  expect(result).toMatchObject({ verdict: 'AC', limits });
  expect(jobs[0].limits).toEqual(limits);
});
