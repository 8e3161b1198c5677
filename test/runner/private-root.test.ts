// What only a private root must get right. The other files here test it beside Landlock.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { adviseOnConfinement } from '../../judge/model/isolation.ts';
import { readableWithout } from '../../judge/runner/readable.ts';
import { cachedSupervisor } from '../../judge/runner/supervisor/binary.ts';
import { provesConfinement } from '../../judge/runner/supervisor/proof.ts';
import { needs } from '../support/requirements.ts';
import { folder, jobOf, never, onLinux, openFolder, openRunner, stdoutOf } from './jobs.ts';
import { runJudge } from './start-judge.ts';

const reading = (paths: string[], ...args: Parameters<typeof jobOf>) => {
  const job = jobOf(...args);
  return { ...job, readable: [...job.readable, ...paths] };
};
const asBuild = (job) => ({ ...job, mayStartProcesses: true, folder: openFolder() });

describe.runIf(onLinux)('a private root', async () => {
  if (!onLinux) return;
  const { kind, runner, close } = await openRunner('supervisor', ['landlock']);
  afterAll(close);
  const test = it.runIf(needs('private-root', kind.isolation.includes('private-root')));
  const works = async (job) => (await runner.run(job, never)).exitCode === 0;

  test('shows a program its own entry in /proc, read-only, for more runs than one root lasts', async () => {
    const job = jobOf(['read', '/proc/self/comm']);
    for (let run = 0; run < 205; run++) expect([await works(job), stdoutOf(job)]).toEqual([true, 'program\n']);
    expect(await works(jobOf(['write', '/proc/self/comm']))).toBe(false);
  });

  test("gives a build's tools their own entries, and no others", async () => {
    const child = asBuild(jobOf(['child-reads', '/proc/self/stat']));
    expect(await works(child)).toBe(true);
    // The fourth field is the parent, which is 0 for the process that the supervisor started.
    expect(Number(stdoutOf(child).split(' ')[3])).toBeGreaterThan(1);
    for (const path of ['1/cmdline', 'keys', 'sys/kernel/hostname']) {
      expect(await works(asBuild(jobOf(['read', `/proc/self/../${path}`]))), path).toBe(false);
    }
  });

  test("hides an earlier run's working folder and input, even while they exist", async () => {
    const first = { ...jobOf(['write', 'note']), folder: openFolder() };
    expect([await works(first), existsSync(join(first.folder, 'note'))]).toEqual([true, true]);
    const up = `../${first.folder.split('/').at(-1)}/note`;
    const second = { ...jobOf(['read', up]), folder: openFolder() };
    // Both runs use one root, since a path that holds the working folder does not call for another.
    expect(await works({ ...second, argv: [second.argv[0], 'read', `${second.folder}/${up}`] })).toBe(false);
    expect(await works(jobOf(['read', first.stdio.stdin]))).toBe(false);
    const inputs = [jobOf(['read', '/proc/input/stdin']), jobOf(['listen'])];
    expect((await runner.runInteraction(inputs[0], inputs[1], never))[0].exitCode).toBe(1);
  });

  test('takes a new working folder after the last one was removed, also at the same path', async () => {
    const [first, second] = [join(openFolder(), 'cwd'), join(openFolder(), 'cwd')];
    for (const folder of [first, second, second]) {
      mkdirSync(folder);
      expect(await works({ ...jobOf(['write', 'note']), folder })).toBe(true);
      expect(readFileSync(join(folder, 'note'), 'utf8')).toBe('x');
      rmSync(folder, { recursive: true });
    }
  });

  test('empties the scratch folder of a root that it uses again', async () => {
    for (const name of ['note', '.note', '..note']) {
      expect([await works(jobOf(['write', name])), await works(jobOf(['read', name]))]).toEqual([true, false]);
    }
    expect([await works(jobOf(['fill', 60])), await works(jobOf(['fill', 60]))]).toEqual([true, true]);
    expect(await works(jobOf(['read', '60']))).toBe(false);
  });

  test("keeps an interactor's files from the solution", async () => {
    const interactor = { ...jobOf(['listen']), folder: openFolder() };
    writeFileSync(join(interactor.folder, 'answer'), 'secret');
    const [solution] = await runner.runInteraction(jobOf(['read', `${interactor.folder}/answer`]), interactor, never);
    expect(solution.exitCode).toBe(1);
  });

  test('follows links into a folder that holds a hidden one, and a list that changes', async () => {
    const tools = openFolder();
    mkdirSync(join(tools, 'hidden'));
    for (const name of ['real', 'hidden/answer']) writeFileSync(join(tools, name), 'text');
    symlinkSync('real', join(tools, 'link'));
    symlinkSync('hidden/answer', join(tools, 'leak'));
    const readable = readableWithout([tools], [join(tools, 'hidden')]);
    const reads = (name: string, paths = readable) => works(reading(paths, ['read', `dev/..${tools}/${name}`]));
    expect([await reads('link'), await reads('leak'), await reads('hidden/answer')]).toEqual([true, false, false]);
    expect([await reads('link', []), await reads('link')]).toEqual([false, true]);
  });

  test('leaves no way to a new namespace or root, even without seccomp', async () => {
    const bare = await openRunner('supervisor', ['landlock', 'seccomp']);
    const codes = [];
    for (const mode of ['new-namespace', 'chroot']) codes.push((await bare.runner.run(jobOf([mode]), never)).exitCode);
    await bare.close();
    expect(codes).toEqual([1, 1]);
    expect(await works(asBuild(jobOf(['new-namespace'])))).toBe(false);
  });

  const unshare = ['unshare', '--map-root-user', '--mount', '--propagation', 'private'];
  const canUnshare = needs('unshare', spawnSync(unshare[0], [...unshare.slice(1), 'true']).status === 0);
  it.runIf(canUnshare)('works with a masked /proc, locked flags, and mounts below a readable folder', async () => {
    const tools = openFolder();
    const below = join(tools, 'a mount');
    mkdirSync(below);
    const script = `mount -t tmpfs -o nosuid,nodev,noexec,noatime none "$0" && echo text > "$0/file" &&
      mount --bind /dev/null /proc/uptime && exec "$@"`;
    const jobs = [
      reading([tools], ['read', `${below}/file`]),
      reading([tools], ['write', `${below}/file`]),
      jobOf(['read', '/dev/stdin']),
      asBuild(jobOf(['read', '/proc/self/comm'])),
    ];
    const wrapper = [...unshare, 'sh', '-c', script, below];
    const { results } = await runJudge([{ choice: { without: ['landlock'] }, jobs }], { wrapper });
    expect(results[0].isolation).toContain('private-root');
    expect(results[0].measurements.map(({ exitCode }) => exitCode)).toEqual([0, 1, 0, 0]);
  });
});

describe.runIf(onLinux)('the proof of confinement', () => {
  afterAll(() => vi.unstubAllEnvs());

  it('fails where the planted file can be read or the program cannot run, and remembers only a success', async () => {
    const [open, confined] = [
      await openRunner('supervisor', ['landlock', 'private-root']),
      await openRunner('supervisor'),
    ];
    const { revision } = open.kind;
    const candidate = { binary: cachedSupervisor(revision), revision, layers: ['landlock'], temporary: folder };
    const cache = openFolder();
    vi.stubEnv('XDG_CACHE_HOME', cache);
    const create = vi.fn(confined.kind.create);
    expect(await provesConfinement({ ...candidate, create: open.kind.create })).toBe(false);
    expect(await provesConfinement({ ...candidate, binary: join(cache, 'missing'), create })).toBe(false);
    for (const _ of [1, 2]) expect(await provesConfinement({ ...candidate, create })).toBe(true);
    expect(create).toHaveBeenCalledTimes(2);
    expect(readFileSync(join(cache, 'local-judge/confinement'), 'utf8').split('\n')).toHaveLength(1);
  });
});

it.each([
  ['Darwin 24.0.0 arm64', 'portable', [], /docker run/],
  ['Linux 5.4.0 x86_64', 'portable', [], /C compiler/],
  ['Linux 5.4.0 x86_64', 'supervisor', ['seccomp'], /needs either Landlock .* or user namespaces/],
  ['Linux 6.1.0 ppc64le', 'supervisor', ['private-root'], /needs seccomp/],
])('advises a user of %s with the %s runner and %j', (platform, runner, isolation, advice) => {
  expect(adviseOnConfinement({ cpu: '', approximate: false, platform, runner, isolation })).toMatch(advice);
});
