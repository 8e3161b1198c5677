import { stripVTControlCharacters } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import type { PlannedSolution } from '../../judge/model/events.ts';
import { gridLines } from '../../judge/reporters/terminal/progress/grid.ts';
import { createProgress } from '../../judge/reporters/terminal/progress/progress.ts';
import { ProgressState } from '../../judge/reporters/terminal/progress/state.ts';
import { aCase, aResult } from './fixtures.ts';

const STYLE = { columns: 80, colour: false };

function planOf(count: number, caseCount: number): PlannedSolution[] {
  return Array.from({ length: count }, (_, index) => ({
    problem: 'p',
    solution: `solutions/p/${index}.ts`,
    caseCount,
  }));
}

function streamOf(isTTY: boolean): { stream: NodeJS.WriteStream; written: string[] } {
  const written: string[] = [];
  const stream = { isTTY, columns: 80, rows: 10, write: (text: string): number => written.push(text) };
  return { stream: stream as unknown as NodeJS.WriteStream, written };
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test('off a terminal, a line for each finished solution', async () => {
  const { stream, written } = streamOf(false);
  const progress = await createProgress(stream);
  progress.onEvent({ type: 'planned', solutions: planOf(2, 1) });
  progress.onEvent({ type: 'case-finished', index: 1, position: 0, case: aCase() });
  progress.onEvent({ type: 'finished', index: 1, result: aResult('\x1b.ts') });
  progress.stop();
  expect(written.map(stripVTControlCharacters)).toEqual(['[1/2] AC  solutions/9663/\\x1b.ts\n']);
});

test('on a terminal, it draws by the clock, hooks no signal, and erases itself', async () => {
  vi.stubEnv('TERM', 'xterm');
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const listeners = process.listenerCount('SIGINT');
  const { stream, written } = streamOf(true);
  const progress = await createProgress(stream);
  progress.onEvent({ type: 'planned', solutions: planOf(50, 2) });
  for (let index = 0; index < 50; index++) progress.onEvent({ type: 'case-started', index, position: 0 });
  vi.advanceTimersByTime(100);
  expect(written).toHaveLength(1);
  expect(written[0]?.split('\n')).toHaveLength(10);
  expect(process.listenerCount('SIGINT')).toBe(listeners);
  progress.stop();
  vi.advanceTimersByTime(1000);
  expect(written.slice(1).map(stripVTControlCharacters)).toEqual(['']);
});

test('the grid counts skipped cases and those of a solution that did not build', () => {
  const state = new ProgressState(planOf(3, 4), 0);
  state.record({ type: 'finished', index: 0, result: aResult('0.ts', { verdict: 'CE', cases: [] }) });
  state.record({ type: 'case-finished', index: 1, position: 2, case: aCase({ verdict: 'SKIP' }) });
  state.record({ type: 'case-finished', index: 1, position: 1, case: aCase({ verdict: 'WA' }) });
  state.record({ type: 'case-started', index: 1, position: 0 });
  state.record({ type: 'building', index: 2 });
  expect(gridLines(state, 0, 24, STYLE).map((line) => line.trimEnd())).toEqual([
    '  ✗ p/0.ts  CE',
    '    p/1.ts       >W-_',
    '    p/2.ts       building',
    '  ━━━━━━━━━━──────────  6/12 cases · 1/3 solutions',
  ]);
});

test('a large class keeps a small grid, and gets an estimate', () => {
  const state = new ProgressState(planOf(3000, 30), 0);
  const result = aResult('a.ts');
  const passed = aCase();
  for (let index = 0; index < 1000; index++) {
    for (let position = 0; position < 30; position++)
      state.record({ type: 'case-finished', index, position, case: passed });
    state.record({ type: 'finished', index, result });
  }
  const lines = gridLines(state, 300_000, 6, STYLE);
  expect(lines).toHaveLength(6);
  expect(lines[4]).toContain('p/999.ts');
  expect(lines[5]).toContain('30000/90000 cases · 1000/3000 solutions · about 10 min left');
});

test('the grid counts the cases that have been generated', () => {
  const state = new ProgressState(planOf(1, 4), 0);
  state.record({ type: 'generating', index: 0, done: 1, total: 3 });
  expect(gridLines(state, 0, 24, STYLE)[0]).toContain('generating cases 1/3');
});

test('the grid counts a solution whose tests are not yet listed like the others', () => {
  const state = new ProgressState(planOf(3, undefined), 0);
  state.record({ type: 'listed', index: 0, caseCount: 4 });
  expect([state.caseCount, state.rows(1)[0].marks.length]).toEqual([12, 4]);
  state.record({ type: 'listed', index: 1, caseCount: 1 });
  state.record({ type: 'listed', index: 2, caseCount: 2 });
  expect(state.caseCount).toBe(7);
});

test('the log of a large run has few lines, each surprise, and the counts after a silence', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { stream, written } = streamOf(false);
  const progress = await createProgress(stream);
  progress.onEvent({ type: 'planned', solutions: planOf(400, 1) });
  vi.advanceTimersByTime(60_000);
  expect(written.splice(0)).toEqual(['0/400 cases · 0/400 solutions\n']);
  for (let index = 0; index < 400; index++) {
    progress.onEvent({ type: 'finished', index, result: aResult('a.ts', index === 2 ? { verdict: 'WA' } : {}) });
  }
  progress.stop();
  expect(written).toHaveLength(41);
  expect(written[0]).toContain('WA');
});
