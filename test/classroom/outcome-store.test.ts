import { cpSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openOutcomeStore } from '../../judge/classroom/outcome-store.ts';
import type { Executor } from '../../judge/executor/executor.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import { keyOf } from '../../judge/files/hash.ts';
import { grade } from '../../judge/grading/grade.ts';
import { verbatim } from '../../judge/messages/message.ts';
import type { Problem } from '../../judge/model/problem.ts';
import { folderOf, readText, writeFiles } from '../support/folder.ts';

const EDITABLE = ['code', 'input', 'answer', 'checker', 'flag', 'checkerFlag', 'helper', 'time', 'memory', 'weight'];
const START = { ...Object.fromEntries(EDITABLE.map((name) => [name, 0])), packages: 0 };
const QUICK = { exitCode: 0, signal: null, stoppedFor: null, cpuMs: 1, wallMs: 1, memoryBytes: 1, outputBytes: 0 };
const sourceOf = (language: string, text: unknown) => {
  return { language, entry: 'a', files: { a: contentOf(`${text}`) }, libraries: [] };
};
const diceOf = (...facts: unknown[]) => Number.parseInt(keyOf(facts).slice(0, 6), 16);

// biome-ignore lint/suspicious/noExplicitAny: a bag of knobs
type State = Record<string, any>;

/** Its programs do what a hash of all that they can observe tells them. Only a failure hangs on the packages. */
function executorOf(state: State, root: string): Executor {
  return {
    slots: 1,
    machine: { cpu: state.cpu ?? 'one', platform: 'none', runner: 'script', approximate: false, isolation: [] },
    warnings: [],
    toolchain: async () => ({ version: '1', key: '1', installation: `${state.packages}` }),
    build: async ({ source }) =>
      state.isBroken ? { compileError: verbatim('no') } : { program: { ...source, hash: keyOf(source), main: 'a' } },
    async execute({ program, input, files, limits }) {
      const run = { ...QUICK, stdout: contentOf(''), stderr: '', alone: true, cached: false };
      if (files) {
        const dice = diceOf(program.hash, input, files, state.checkerFlag);
        const score = dice % 3 === 0 ? { 'feedback/score.txt': contentOf('5') } : undefined;
        return { ...run, exitCode: dice % 5 === 0 ? 43 : 42, files: score };
      }
      if (state.acts) return { ...run, ...state.acts[Number(bytesOf(input))] };
      const dice = diceOf(program.hash, input, state.flag, readText(root, 'helper/a'));
      if (dice % 7 > state.packages + 4) return { ...run, exitCode: 1 };
      if (dice % 9 === 0 && limits.cpuMs < 2000) return { ...run, cpuMs: 9000 };
      return { ...run, memoryBytes: dice % 11 === 0 ? 1500 : 1, stdout: contentOf(`${dice}`) };
    },
    release() {},
    async close() {},
  };
}

async function gradeIn(root: string, state: State, reads = true) {
  writeFiles(root, { 'helper/a': `${state.helper}` });
  const languages = {
    python: { flags: [`${state.flag}`], readable: [join(root, 'helper')] },
    c: { flags: [`${state.checkerFlag}`] },
  };
  const settings = { timeScale: 1, languages, libraries: [], allowances: {}, typecheck: false };
  const readSource = () => sourceOf('c', state.checker);
  const problem: Problem = {
    id: 'p',
    title: 'P',
    limits: { cpuMs: 1000 * (1 + state.time), memoryBytes: 1000 * (1 + state.memory), outputBytes: 1000 },
    checker: state.acts ? { kind: 'lines' } : { kind: 'program', protocol: 'kattis', path: 'c', args: [], readSource },
    groups: [{ name: 'g', points: 50 * state.weight, scoring: 'each' }],
    cases: [0, 1, 2].map((index) => {
      const input = contentOf(`${index === 0 ? state.input * 3 : index}`);
      return { name: `${index}`, group: 'g', sample: false, input, answer: contentOf('x'.repeat(state.answer)) };
    }),
    expect: new Map(),
  };
  const solutions = (state.acts ? ['a'] : ['a', 'b', 'c']).map((student) => {
    const readSource = () => sourceOf('python', student + state.code);
    return { problem: 'p', path: student, student, language: 'python', expected: [], readSource };
  });
  const session = { settings, executor: executorOf(state, root) };
  const outcomeStore = openOutcomeStore(join(root, 'outcomes.log'), session, { reads, writes: reads });
  const { results } = await grade({ problems: [problem], solutions, warnings: [] }, { ...session, outcomeStore });
  const cases = results.flatMap((result) => result.cases);
  return {
    grades: results.map(({ verdict, score }) => `${verdict} ${score}`),
    verdicts: cases.map(({ verdict }) => verdict).join(' '),
    ran: cases.filter(({ cached }) => !cached).map(({ verdict }) => verdict),
  };
}

it('regrades as a fresh grade does, after any edits', async () => {
  const edit = fc.tuple(fc.constantFrom(...EDITABLE, 'packages', 'move'), fc.integer({ min: 0, max: 2 }));
  const property = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 8 }), async (edits) => {
    let root = folderOf();
    const state: State = { ...START };
    await gradeIn(root, state);
    for (const [name, value] of edits) {
      state[name] = name === 'packages' ? state.packages + 1 : value;
      if (name === 'move') {
        const old = root;
        root = folderOf();
        cpSync(old, root, { recursive: true });
      }
      const { ran, ...regraded } = await gradeIn(root, state);
      expect(await gradeIn(root, state, false)).toMatchObject(regraded);
      if (name === 'move') expect(ran).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 20 });
});

const FIRST = { ...START, weight: 6, acts: [{}, { exitCode: 1 }, { cpuMs: 1050 }] };

it.each([
  ['a faster machine that is set up alike', { cpu: 'two', acts: [] }, 'AC RE TLE', 0],
  ['a faster machine with other packages', { cpu: 'two', packages: 1, acts: [] }, 'AC AC TLE', 1],
  ['a new toolchain', { packages: 1, acts: [{ exitCode: 1 }] }, 'AC AC AC', 2],
  ['a new compiler that refuses the source', { packages: 1, isBroken: true }, 'AC RE TLE', 0],
])('takes no points away on %s', async (_name, change, verdicts, runs) => {
  const root = folderOf();
  expect((await gradeIn(root, FIRST)).verdicts).toBe('AC RE TLE');
  const regraded = await gradeIn(root, { ...FIRST, ...change });
  expect([regraded.verdicts, regraded.ran.length]).toEqual([verdicts, runs]);
});

it('gives no grade where a new case needs a source that has stopped building', async () => {
  const root = folderOf();
  await gradeIn(root, { ...FIRST, acts: [] });
  expect((await gradeIn(root, { ...FIRST, packages: 1, isBroken: true, input: 1 })).grades).toEqual(['JE null']);
});

it('keeps a CE until the installation changes', async () => {
  const root = folderOf();
  await gradeIn(root, { ...FIRST, isBroken: true });
  expect((await gradeIn(root, FIRST)).grades).toEqual(['CE 0']);
  expect((await gradeIn(root, { ...FIRST, packages: 1 })).verdicts).toBe('AC RE TLE');
});
