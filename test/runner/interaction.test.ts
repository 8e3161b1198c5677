import { afterAll, describe, expect, it } from 'vitest';
import { jobOf, never, openRunner, runners } from './jobs.ts';

const clean = { exitCode: 0, signal: null, stoppedFor: null };

describe.each(runners)('an interaction on the %s runner without %j', async (name, without) => {
  const { runner, close } = await openRunner(name, without);
  afterAll(close);
  const join = (a, b, limits = {}) => runner.runInteraction(jobOf(a, limits), jobOf(b, limits), never);

  it('carries data both ways', async () => {
    expect(await join(['ask', 500], ['reply', 500])).toMatchObject([clean, clean]);
  });

  it.each([
    ['both end at once', ['exit', 1], { exitCode: 0, unprompted: true }, ['exit', 0]],
    ['the other computes on', ['exit', 1], { exitCode: 0, unprompted: true }, ['spin', 20]],
    ['the other writes on', ['exit', 1], { ...clean, unprompted: true }, ['flood', 1]],
    ['the other waits for a reply', ['exit', 1], { exitCode: 1, unprompted: false }, ['ask', 1]],
  ])('gives the same answer in either order when one side quits and %s', async (_, quitter, expected, other) => {
    const quit = { exitCode: 1, unprompted: true };
    for (let round = 0; round < 2; round += 1) {
      expect(await join(quitter, other)).toMatchObject([quit, expected]);
      expect(await join(other, quitter)).toMatchObject([expected, quit]);
    }
  });

  it.runIf(name === 'supervisor')('passes on end-of-file from a side that closes its output and lives on', async () => {
    expect(await join(['hang-up'], ['listen'])).toMatchObject([clean, clean]);
  });

  it('neither blocks nor kills a program when the other has closed its input', async () => {
    expect(await join(['stop-listening', 50], ['flood', 1])).toMatchObject([clean, clean]);
  });

  it('ends a deadlock at the wall limit of the side that has the shorter one', async () => {
    const [first, second] = await runner.runInteraction(jobOf(['listen'], { wallMs: 100 }), jobOf(['listen']), never);
    expect(first).toMatchObject({ stoppedFor: 'wall', unprompted: true });
    expect(second).toMatchObject({ ...clean, unprompted: false });
  });

  it('limits each side by itself', async () => {
    expect(await join(['listen'], ['spin', 10_000], { cpuMs: 50 })).toMatchObject([clean, { stoppedFor: 'cpu' }]);
  });

  it('can be cancelled', async () => {
    const running = runner.runInteraction(jobOf(['listen']), jobOf(['listen']), AbortSignal.timeout(50));
    await expect(running).rejects.toThrow(/timeout/);
  });

  it('rejects when one side cannot start, and takes the next job', async () => {
    const missing = { ...jobOf([]), argv: ['/no/such/runtime'] };
    await expect(runner.runInteraction(jobOf(['listen']), missing, never)).rejects.toThrow('/no/such/runtime');
    expect(await join(['ask', 1], ['reply', 1])).toMatchObject([clean, clean]);
  });
});
