import { expect, test } from 'vitest';
import { fitGrowth } from '../../judge/solving/profile/growth.ts';
import { fitWithRetiming } from '../../judge/solving/profile/retime.ts';

/** Times with a start-up of 45 ms, each of which is off by up to `noise` of itself. */
function timingsOf(sizes, workMs, seed = 1, noise = 0.15) {
  let state = seed * 7919;
  return sizes.map((n) => {
    state = (state * 48271) % 2147483647;
    const cpuMs = (45 + workMs(n)) * (1 + noise * ((2 * state) / 2147483647 - 1));
    return { case: `n${n}`, n, cpuMs, ending: 'finished' };
  });
}

const SEEDS = [1, 2, 3];
const WIDE = [10, 1000, 15000, 20000, 30000, 45000, 60000, 90000];
const STEPS = [1, 2, 4, 6, 8, 9, 10, 11, 12, 13, 14];
const timedOut = (n, cpuMs) => ({ case: 'late', n, cpuMs, ending: 'timed-out' });
const square = (n) => n ** 2 / 4e6;

test.each([
  ['n', WIDE, (n) => n / 60],
  ['n^2', WIDE, square],
  ['n^3', [5, 100, 200, 300, 400, 500, 700], (n) => n ** 3 / 1e5],
  ['exponential', STEPS, (n) => 9000 * 6 ** (n - 14)],
  ['exponential', [1, 10, 20, 22, 24, 26, 28], (n) => 2 ** n / 1e5],
])('noisy times are named %s', (model, sizes, workMs) => {
  for (const seed of SEEDS) expect(fitGrowth(timingsOf(sizes, workMs, seed), 0).model).toBe(model);
});

test('heavy noise may leave the growth unnamed, but does not misname it', () => {
  for (const seed of SEEDS) expect(['n^2', null]).toContain(fitGrowth(timingsOf(WIDE, square, seed, 0.5), 0).model);
});

test('times that load has spoiled are taken again, and the least is kept', async () => {
  const quiet = timingsOf(WIDE, square, 1, 0);
  const spoiled = quiet.map((one) => ({ ...one, cpuMs: one.cpuMs * ([20000, 30000].includes(one.n) ? 6 : 1) }));
  expect(fitGrowth(spoiled, 0).model).toBeNull();
  const timer = async (name) => (name === 'n90000' ? timedOut(90000, 9000) : quiet.find((one) => one.case === name));
  const { growth, timings } = await fitWithRetiming(spoiled, 0, timer);
  expect([growth.model, timings]).toEqual(['n^2', quiet]);
});

test('a timed-out case is a lower bound, and gets an estimate', () => {
  const timings = [...timingsOf(STEPS, (n) => 9000 * 6 ** (n - 14)), timedOut(15, 11000)];
  const { factor, estimates } = fitGrowth(timings, 100);
  expect(Math.abs(factor - 6)).toBeLessThan(1);
  expect(Math.abs(estimates[0].cpuMs / 54000 - 1)).toBeLessThan(0.3);
  expect(estimates[1]).toEqual({ n: 100, cpuMs: null });
});

test('two steep times and a time-out are exponential', () => {
  const timings = [...timingsOf([1, 3, 5, 6, 7, 8], (n) => 1500 * 8 ** (n - 8)), timedOut(9, 11000)];
  expect(fitGrowth(timings, 10)).toMatchObject({ model: 'exponential', isLowerBound: true });
});

test.each([
  ['too-fast', timingsOf(WIDE, () => 0)],
  ['too-few-sizes', timingsOf([10, 20, 90000], square)],
  ['too-few-sizes', [timedOut(5, 3000)]],
  ['too-few-sizes', [...timingsOf([10, 45000, 90000], square), timedOut(200000, 3000)]],
  ['unexplained', timingsOf(WIDE, (n) => (n % 2000 === 0 ? 2000 : 0))],
  ['unexplained', [...timingsOf(WIDE, (n) => n / 300), timedOut(91000, 10000)]],
  ['ambiguous', timingsOf(WIDE, (n) => n ** 1.5 / 1e4, 1, 0.05)],
  ['ambiguous', timingsOf([10, 80000, 82000, 84000], square)],
])('the cases cannot decide: %s', (reason, timings) => {
  expect(fitGrowth(timings, 0)).toEqual({ model: null, reason });
});
