import { expect, it } from 'vitest';
import type { Result } from '../../judge/model/report/report.ts';
import { confirmSlowdown } from '../../judge/regression/slowdown.ts';

const resultOf = (times: Record<string, number>) =>
  ({
    cases: Object.entries(times).map(([name, cpuMs]) => ({ name, cpuMs, inputHash: name, verdict: 'AC' })),
  }) as Result;

it('lets no mere warning hide a case that blocks', async () => {
  const checked = { before: resultOf({ noisy: 100, slow: 100 }), result: resultOf({ noisy: 900, slow: 500 }) };
  const stopwatch = async (version, name) => (version === 'before' ? 100 : { noisy: 200, slow: 500 }[name]);
  expect(await confirmSlowdown(checked, stopwatch, 3)).toMatchObject({ caseName: 'slow', blocks: true });
  expect(await confirmSlowdown(checked, stopwatch)).toMatchObject({ caseName: 'noisy', blocks: false });
});
