import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withCache } from '../../../judge/executor/cache/cached-executor.ts';
import { CacheStore } from '../../../judge/executor/cache/store.ts';
import { type Executor, overrunFactor } from '../../../judge/executor/executor.ts';
import { bytesOf, contentOf } from '../../../judge/files/content.ts';
import { grade } from '../../../judge/grading/grade.ts';
import type { Execution } from '../../../judge/model/execution.ts';
import { wallLimitMs } from '../../../judge/model/judge-run.ts';
import type { Problem, Solution } from '../../../judge/model/problem.ts';
import { MB } from '../../../judge/model/units.ts';
import { folderOf } from '../../support/folder.ts';

/** All that a user can edit. A "program" prints input × factor, after using its time, and then its memory. */
const EDITS = {
  factor: fc.constantFrom(1, 2),
  cpuMs: fc.constantFrom(10, 420, 480, 530, 700, 1200, 9000),
  sleepMs: fc.constantFrom(0, 0, 1800, 2600),
  memoryMb: fc.constantFrom(10, 100),
  toolchain: fc.constantFrom(0, 1),
  inputs: fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 1, maxLength: 3 }),
  answerFactor: fc.constantFrom(1, 2),
  answerPadding: fc.constantFrom('', ' '),
  checker: fc.constantFrom('lines' as const, 'exact' as const),
  points: fc.constantFrom(10, 100),
  limitMs: fc.constantFrom(100, 500, 1000, 2000),
  limitMb: fc.constantFrom(64, 128),
  slots: fc.constantFrom(1, 2),
};
const anyWorld = fc.record(EDITS);
type World = typeof anyWorld extends fc.Arbitrary<infer Value> ? Value : never;

const PLAIN: World = {
  ...{ factor: 1, cpuMs: 10, sleepMs: 0, memoryMb: 10, toolchain: 0, inputs: [1], answerFactor: 1, answerPadding: '' },
  ...{ checker: 'lines', points: 100, limitMs: 1000, limitMb: 128, slots: 1 },
};

function machineOf({ toolchain, slots }: World, ending: Partial<Execution> = {}): Executor {
  return {
    slots,
    machine: { cpu: 'none', platform: 'none', runner: 'model', approximate: false, isolation: [] },
    warnings: [],
    toolchain: async () => ({ version: `${toolchain}`, key: `${toolchain}` }),
    build: async ({ source }) => ({ program: { ...source, hash: source.files.main.hash, main: 'main' } }),
    async execute({ program, input, limits, alone = slots === 1 }) {
      const { factor, cpuMs, sleepMs, memoryMb } = JSON.parse(`${bytesOf(program.files.main)}`);
      const cutMs = limits.cpuMs * overrunFactor(alone);
      const stdout = contentOf(`${Number(bytesOf(input)) * factor + toolchain}\n`);
      const run = { exitCode: 0, signal: null, stoppedFor: null, cpuMs, wallMs: cpuMs + sleepMs, outputBytes: 2 };
      const whole = { ...run, memoryBytes: memoryMb * MB, stdout, stderr: '', alone, cached: false, ...ending };
      const stopped = { ...whole, exitCode: null, signal: 'SIGKILL' };
      if (cpuMs > cutMs) return { ...stopped, stoppedFor: 'cpu', cpuMs: cutMs + 1, memoryBytes: MB };
      if (whole.memoryBytes > limits.memoryBytes) return { ...stopped, stoppedFor: 'memory', wallMs: cpuMs };
      return whole.wallMs > wallLimitMs(limits) ? { ...stopped, stoppedFor: 'wall' } : whole;
    },
    release() {},
    async close() {},
  };
}

async function judge(world: World, cacheIn?: string, ending?: Partial<Execution>) {
  const { factor, cpuMs, sleepMs, memoryMb } = world;
  const problem: Problem = {
    ...{ id: 'p', title: 'P', checker: { kind: world.checker }, expect: new Map() },
    limits: { cpuMs: world.limitMs, memoryBytes: world.limitMb * MB, outputBytes: MB },
    groups: [{ name: 'all', points: world.points, scoring: 'each' }],
    cases: world.inputs.map((input, index) => ({
      ...{ name: `${index}`, group: 'all', sample: false, input: contentOf(`${input}`) },
      answer: contentOf(`${input * world.answerFactor}${world.answerPadding}\n`),
    })),
  };
  const files = { main: contentOf(JSON.stringify({ factor, cpuMs, sleepMs, memoryMb })) };
  const readSource = () => ({ language: 'model', entry: 'main', files, libraries: [] });
  const solution: Solution = { problem: 'p', path: 'main', language: 'model', expected: ['AC'], readSource };
  const machine = machineOf(world, ending);
  const executor = cacheIn ? withCache(machine, new CacheStore(cacheIn)) : machine;
  const settings = { timeScale: 1, languages: {}, libraries: [], allowances: {}, typecheck: false };
  const { results } = await grade({ problems: [problem], solutions: [solution], warnings: [] }, { executor, settings });
  await executor.close();
  const [{ verdict, score, cases }] = results;
  return { outcome: { verdict, score, cases: cases.map((one) => one.verdict) }, cached: cases[0].cached };
}

it('agrees with an uncached run after any sequence of edits', async () => {
  const anyEdit = fc.oneof(...Object.entries(EDITS).map(([key, value]) => fc.record({ [key]: value })));
  let reused = 0;
  const agrees = fc.asyncProperty(
    anyWorld,
    fc.array(anyEdit, { minLength: 8, maxLength: 16 }),
    async (first, edits) => {
      const folder = folderOf();
      let world = first;
      for (const edit of edits) {
        world = { ...world, ...edit };
        const { outcome, cached } = await judge(world, folder);
        expect(outcome).toEqual((await judge(world)).outcome);
        reused += Number(cached);
      }
    },
  );
  await fc.assert(agrees, { seed: 1799, numRuns: 120 });
  expect(reused).toBeGreaterThan(300);
});

it.each<[string, Partial<World>, Partial<World>, boolean]>([
  ['an answer', {}, { answerFactor: 2 }, true],
  ['a checker', {}, { checker: 'exact' }, true],
  ['a weight', {}, { points: 10 }, true],
  ['a time limit that it clearly meets', {}, { limitMs: 100 }, true],
  ['a time limit that it clearly misses', { cpuMs: 700 }, { limitMs: 100 }, true],
  ['nothing, after a TLE', { cpuMs: 9000 }, {}, true],
  ['nothing, after a TLE beside others', { cpuMs: 9000, slots: 2 }, {}, true],
  ['a looser limit, after a TLE', { cpuMs: 9000 }, { limitMs: 2000 }, false],
  ['nothing, just under the limit', { cpuMs: 950 }, {}, false],
  ['nothing, just over the limit', { cpuMs: 1050 }, {}, false],
  ['nothing, after a wall-clock kill', { sleepMs: 9000 }, {}, false],
  ['the memory limit', {}, { limitMb: 64 }, false],
  ['the toolchain', {}, { toolchain: 1 }, false],
  ['the input', {}, { inputs: [2] }, false],
  ['the source', {}, { factor: 2 }, false],
])('reuses or repeats a run after a change to %s', async (_, before, change, isReused) => {
  const folder = folderOf();
  expect((await judge({ ...PLAIN, ...before }, folder)).cached).toBe(false);
  expect((await judge({ ...PLAIN, ...before, ...change }, folder)).cached).toBe(isReused);
});

it('does not keep a run that something else killed', async () => {
  const folder = folderOf();
  expect((await judge(PLAIN, folder, { exitCode: null, signal: 'SIGKILL' })).outcome.verdict).toBe('RE');
  expect(await judge(PLAIN, folder)).toMatchObject({ outcome: { verdict: 'AC' }, cached: false });
});
