import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { folderOf, readText } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { RIGHT, SUM_CASES, sumProblem } from '../support/sum.ts';

const SLEEP_MS = 60_000;
const PATIENCE = { timeout: SLEEP_MS / 2, interval: 20 };

/** Supervisors, programs and their shells all have the judge's temporary folder in their command lines. */
function commandsUnder(temporary: string): string[] {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      return [readFileSync(`/proc/${pid}/cmdline`, 'utf8')].filter((command) => command.includes(temporary));
    } catch {
      return [];
    }
  });
}

/** A judge that has finished one solution, and is waiting on the next. */
async function startMidway(runner: string) {
  const root = folderOf({
    ...sumProblem({ limits: { time: '60s', memory: '256MB' } }, SUM_CASES.slice(0, 1)),
    'solutions/sum/a-quick.ts': RIGHT,
    'solutions/sum/b-sleeps.ts': `console.log('asleep'); setTimeout(() => {}, ${SLEEP_MS});`,
  });
  const temporary = folderOf();
  const options = { env: { TMPDIR: temporary }, detached: true };
  const running = judge(root, ['run', '--jobs', '1', '--runner', runner], options);
  const outputs = () =>
    readdirSync(temporary, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.out'))
      .map((path) => readText(temporary, path));
  await vi.waitFor(() => expect(outputs()).toContain('asleep\n'), PATIENCE);
  expect(commandsUnder(temporary)).not.toEqual([]);
  return { root, temporary, options, running };
}

describe.runIf(process.platform === 'linux').each(['supervisor', 'portable'])('under the %s runner', (runner) => {
  it('Ctrl-C keeps what had finished, and leaves nothing behind', async () => {
    const { root, temporary, running } = await startMidway(runner);
    // A terminal signals the whole group, which here is the judge's own.
    process.kill(-running.pid, 'SIGINT');
    const { exitCode, stdout, durationMs } = await running;
    expect([exitCode, stdout]).toEqual([130, expect.stringMatching(/a-quick\.ts +AC/)]);
    expect(durationMs).toBeLessThan(SLEEP_MS);
    expect(JSON.parse(readText(root, 'reports/report.json'))).toMatchObject({
      complete: false,
      results: [{ score: 100 }, { verdict: 'SKIP', score: null }],
    });
    expect(readdirSync(temporary)).toEqual([]);
    await vi.waitFor(() => expect(commandsUnder(temporary)).toEqual([]), PATIENCE);
  });

  it('kill -9 leaves no process, and the next start removes the temporary folder', async () => {
    const { root, temporary, options, running } = await startMidway(runner);
    running.kill('SIGKILL');
    await running;
    await vi.waitFor(() => expect(commandsUnder(temporary)).toEqual([]), PATIENCE);
    expect(readdirSync(temporary)).toHaveLength(1);
    expect(await judge(root, ['run', 'solutions/sum/a-quick.ts'], options)).toMatchObject({ exitCode: 0 });
    expect(readdirSync(temporary)).toEqual([]);
  });
});
