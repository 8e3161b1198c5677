import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { removeTree } from '../../judge/files/temporary.ts';
import { MB } from '../../judge/model/units.ts';
import { cachedSupervisor } from '../../judge/runner/supervisor/binary.ts';
import { encodeRequest } from '../../judge/runner/supervisor/protocol.ts';
import { needs } from '../support/requirements.ts';
import { folder, jobOf, never, onLinux, openFolder, openRunner, program, stdoutOf } from './jobs.ts';

const holder = join(folder, 'holder');
if (onLinux) execFileSync('cc', ['-w', '-pthread', '-o', holder, join(import.meta.dirname, 'holder.c')]);

describe.runIf(onLinux).each([[[]], [['landlock']]])('what a program holds, without %j', async (without) => {
  if (!onLinux) return;
  const holding = (mode: string, number = 0) => {
    const job = jobOf([], { memoryBytes: 16 * MB });
    return { ...job, argv: [holder, mode, String(number)], readable: [...job.readable, holder] };
  };
  const { kind, runner, close } = await openRunner('supervisor', without);
  const unmounted = await openRunner('supervisor', ['mount-namespace']);
  const portable = await openRunner('portable');
  afterAll(() => Promise.all([close(), unmounted.close(), portable.close()]));
  const has = (layer: string) => needs(layer, kind.isolation.includes(layer));
  const exitCodeOf = async (job) => (await runner.run(job, never)).exitCode;

  it.each([
    ['dropped', 100],
    ['unmapped', 100],
    ['trimmed', 100],
    ['page-tables', 40],
    ['sockets', 200],
    ['pipes', 600],
    ['sockets-in-last-thread', 200],
  ])('counts as memory: %s', async (mode, number) => {
    expect((await runner.run(holding(mode, number), never)).stoppedFor).toBe('memory');
  });

  it.each([
    ['sparse', 1000, 8],
    ['reused', 20, 10],
    ['sockets', 4, 4],
  ])('does not count what is not held: %s', async (mode, number, megabytes) => {
    const measurement = await runner.run(holding(mode, number), never);
    expect(measurement).toMatchObject({ exitCode: 0, stoppedFor: null });
    expect(measurement.memoryBytes).toBeLessThan(megabytes * MB);
  });

  it.runIf(has('seccomp'))('cannot have larger buffers, or send descriptors', async () => {
    expect(await exitCodeOf(holding('enlarge'))).toBe(1);
  });

  it.runIf(has('seccomp'))('is granted every lock, and none of them shows', async () => {
    const [confined, free] = [holding('lock'), holding('lock')];
    await Promise.all([runner.run(confined, never), portable.runner.run(free, never)]);
    expect([stdoutOf(confined), stdoutOf(free)]).toEqual(['0', '3']);
  });

  it.each(['unlinked', 'unlinked-mapped'])('counts toward the limit of a working folder: %s', async (mode) => {
    const job = { ...holding(mode, 30), folder: openFolder(), folderBytes: 15 * MB };
    expect((await runner.run(job, never)).stoppedFor).toBe('scratch');
  });

  it.runIf(without.length === 0).each([
    ['supervisor', 'unlinked', unmounted],
    ['supervisor', 'unlinked-mapped', unmounted],
    ['portable', 'unlinked', portable],
  ])('counts as scratch space under the %s runner: %s', async (_, mode, { runner }) => {
    expect((await runner.run(holding(mode, 90), never)).stoppedFor).toBe('scratch');
    expect(await runner.run(holding(mode, 40), never)).toMatchObject({ exitCode: 0, stoppedFor: null });
  });

  it('may ask for more stack, which still counts as memory', async () => {
    expect(await exitCodeOf(holding('stack', 4))).toBe(0);
    expect((await runner.run(holding('stack', 300), never)).stoppedFor).toBe('stack');
  });

  it.runIf(has('seccomp'))('may ask for more stack than the hard limit that the judge inherited', () => {
    const scratch = openFolder();
    const script = 'ulimit -s 60000; { cat; until [ -s "$1/answer" ]; do sleep 0.02; done; } | "$0" "$1" seccomp';
    const answer = '| { read -r greeting; head -n 1; } | tee "$1/answer"';
    const input = encodeRequest([holding('stack', 4)], scratch, false);
    const args = ['-c', `${script} ${answer}`, cachedSupervisor(kind.revision), scratch];
    expect(JSON.parse(execFileSync('sh', args, { input, encoding: 'utf8' }))).toMatchObject([{ exitCode: 0 }]);
  });

  describe.runIf(has('mount-namespace') && has(without.length > 0 ? 'private-root' : 'landlock'))(
    'in /tmp and /dev/shm',
    () => {
      it('has temporary files and semaphores, afresh in each run', async () => {
        expect([await exitCodeOf(holding('temporary')), await exitCodeOf(holding('temporary'))]).toEqual([0, 0]);
        expect((await unmounted.runner.run(holding('temporary'), never)).exitCode).toBe(1);
      });

      it('can open its input by the path that /dev/stdin resolves to', async () => {
        expect(await exitCodeOf(holding('resolve'))).toBe(0);
      });

      it('shares the limit of the scratch folder', async () => {
        expect(await exitCodeOf(holding('three-folders', 20))).toBe(0);
        expect(await exitCodeOf(holding('three-folders', 22))).toBe(1);
      });

      it.each(['/tmp', '/dev/shm'])("sees of the machine's %s only what it may read", async (shared) => {
        const outside = mkdtempSync(join(shared, 'runner-'));
        const [given, secret, link] = ['given', 'secret', 'link'].map((name) => join(outside, name));
        const note = `${outside}.note`;
        const attempt = (mode: string, path: string) => {
          const job = jobOf([mode, path]);
          return exitCodeOf({ ...job, readable: [...job.readable, given] });
        };
        try {
          for (const path of [given, secret]) writeFileSync(path, 'text');
          symlinkSync(program, link);
          expect([await attempt('read', given), await attempt('write', given)]).toEqual([0, 1]);
          expect([await attempt('read', secret), await attempt('write', secret)]).toEqual([1, 1]);
          const alias = secret.replace(shared, shared === '/tmp' ? '/proc/fs' : '/proc/tty');
          expect([await attempt('read', alias), await attempt('write', alias)]).toEqual([1, 1]);
          expect([await attempt('write', note), await attempt('read', note)]).toEqual([0, 1]);
          expect([existsSync(note), readFileSync(given, 'utf8')]).toEqual([false, 'text']);
          const reader = { ...jobOf(['read', given]), readable: [...jobOf([]).readable, given] };
          await runner.run(reader, never);
          rmSync(given);
          writeFileSync(given, 'replaced');
          await runner.run(reader, never);
          expect(stdoutOf(reader)).toBe('replaced');
          expect(await exitCodeOf({ ...jobOf([]), argv: [link, 'exit', '7'] })).toBe(7);
        } finally {
          removeTree(outside);
        }
      });
    },
  );
});
