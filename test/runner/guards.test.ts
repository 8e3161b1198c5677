import { spawn, spawnSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, chownSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findExecutable } from '../../judge/files/paths.ts';
import { describeExposure, LAYERS } from '../../judge/model/isolation.ts';
import { chooseRunner } from '../../judge/runner/choose.ts';
import { needs } from '../support/requirements.ts';
import { inEnglish } from '../support/words.ts';
import { folder, jobOf, onLinux, openFolder, program, stdoutOf } from './jobs.ts';
import { runJudge } from './start-judge.ts';

const NOBODY = { uid: 65534, gid: 65534 };
const { isolation: available } = await chooseRunner(folder, {});
const canBeNobody = process.getuid() === 0 && spawnSync(process.execPath, ['-v'], NOBODY).status === 0;

const FILE_LAYERS = ['landlock', 'private-root'];

/** For each attempt: the layers of which any one stops it, and the words that must warn of it where it works. */
const GUARDS = {
  read: [FILE_LAYERS, /read the answers/],
  write: [FILE_LAYERS, /change your files(?!')/],
  input: [FILE_LAYERS, /change your files(?!')/],
  proc: [FILE_LAYERS, /read or change your files/],
  procRoot: [FILE_LAYERS, /read the answers/],
  writeProgram: [FILE_LAYERS, /change your files(?!')/],
  checkerRead: [FILE_LAYERS, /read the answers/],
  buildRead: [FILE_LAYERS, /read the answers/],
  buildProc: [FILE_LAYERS, /read or change your files/],
  exec: [FILE_LAYERS, /read or change your files/],
  chmod: [['seccomp'], /change your files/],
  utimes: [['seccomp'], /change your files/],
  xattr: [['seccomp'], /change your files/],
  tcp: [['seccomp', 'net-namespace'], /reach the network/],
  udp: [['seccomp', 'net-namespace'], /reach the network/],
  unix: [['seccomp'], /reach the network|local services/],
  fork: [['seccomp'], /start processes/],
  signal: [['seccomp', 'pid-namespace'], /signal your other programs/],
} as const;

const CHOICES = [
  ...[
    [],
    ...LAYERS.map((layer) => [layer]),
    ['seccomp', 'landlock'],
    ['landlock', 'pid-namespace'],
    ['landlock', 'user-namespace'],
    ['landlock', 'mount-namespace'],
    FILE_LAYERS,
    ['seccomp', 'pid-namespace', 'net-namespace'],
    LAYERS,
  ].map((without) => ({ runner: 'supervisor', without })),
  { runner: 'portable' },
];

const socketPath = join(openFolder(), 'socket');
const tcp = createServer((socket) => socket.on('error', () => {}).destroy()).listen(0, '127.0.0.1');
const unix = createServer((socket) => socket.destroy()).listen(socketPath);
const udp = createSocket('udp4').bind(0, '127.0.0.1');
await Promise.all([tcp, unix, udp].map((server) => once(server, 'listening')));
chmodSync(socketPath, 0o777);
afterAll(() => {
  for (const server of [tcp, unix, udp]) server.close();
});

/** A private root holds an empty stand-in for a path that an argument names. This spelling, by the link `dev`, gets none. */
const indirect = (path: string) => `dev/..${path}`;

function attempts(owner, bystander: number) {
  const own = (path: string) => {
    if (owner.uid) chownSync(path, owner.uid, owner.gid);
    return path;
  };
  const files = openFolder();
  const file = (name: string) => {
    writeFileSync(join(files, name), 'secret');
    return own(join(files, name));
  };
  const given = file('given');
  const jobs = {
    read: jobOf(['read', file('answer')]),
    write: jobOf(['write', join(files, 'new')]),
    input: jobOf(['write', '/dev/stdin']),
    proc: jobOf(['read', `/proc/${bystander}/cmdline`]),
    procRoot: jobOf(['read', `/proc/self/root${file('roundabout')}`]),
    writeProgram: { ...jobOf(['write', given]), readable: [...jobOf([]).readable, given] },
    checkerRead: { ...jobOf(['read', file('other')]), folder: openFolder() },
    buildProc: { ...jobOf(['read', `/proc/${bystander}/cmdline`]), mayStartProcesses: true },
    exec: jobOf(['exec', findExecutable('true')]),
    chmod: jobOf(['chmod', indirect(file('mode'))]),
    utimes: jobOf(['utimes', indirect(file('times'))]),
    xattr: jobOf(['xattr', indirect(file('attributes'))]),
    tcp: jobOf(['tcp', tcp.address().port]),
    udp: jobOf(['udp', udp.address().port]),
    unix: jobOf(['unix', socketPath]),
    fork: jobOf(['fork']),
    signal: jobOf(['signal', bystander]),
    environment: jobOf(['environment']),
    buildChmod: { ...jobOf(['chmod', file('build-mode')]), mayStartProcesses: true },
    buildRead: { ...jobOf(['read', file('header')]), mayStartProcesses: true },
  };
  own(jobs.input.stdio.stdin);
  return jobs;
}

describe.runIf(onLinux).each([['this user', {}], ...(canBeNobody ? [['an ordinary user', NOBODY]] : [])])(
  'as %s',
  (_, user) => {
    let rounds = [];
    beforeAll(async () => {
      const bystander = spawn(program, ['nap', '19000'], { ...user, stdio: 'ignore' });
      const jobs = CHOICES.map(() => attempts(user, bystander.pid));
      const env = { JUDGE_SECRET: 'secret', ...(user.uid && { XDG_CACHE_HOME: openFolder() }) };
      const plan = CHOICES.map((choice, index) => ({ choice, jobs: Object.values(jobs[index]) }));
      const { results } = await runJudge(plan, { ...user, env }).finally(() => bystander.kill());
      rounds = results.map(({ isolation, measurements }, index) => {
        const worked = Object.keys(jobs[index]).filter((_name, at) => measurements[at].exitCode === 0);
        return { isolation, worked, jobs: jobs[index] };
      });
    });

    const canConfine = ['landlock', 'seccomp'].every((layer) => needs(layer, available.includes(layer)));
    const confining = it.runIf(canConfine && needs('mount-namespace', available.includes('mount-namespace'))).each([
      ['private-root', 'landlock'],
      ['private-root', 'landlock,pid-namespace'],
    ]);
    const title = '%s and seccomp stop every attempt without [%s], and leave the files as they were';
    it.runIf(canConfine).each([['landlock', '']])(title, expectConfined);
    confining(title, expectConfined);

    function expectConfined(layer: string, without: string) {
      const { isolation, worked, jobs } = rounds[CHOICES.findIndex((choice) => choice.without?.join() === without)];
      expect(isolation).toContain(layer);
      expect(inEnglish(describeExposure(isolation))).toBeUndefined();
      expect(worked.filter((name) => name in GUARDS)).toEqual([]);
      expect(readFileSync(jobs.input.stdio.stdin, 'utf8')).toBe('input\n');
      expect(statSync(join('/', jobs.utimes.argv[2])).mtimeMs).toBeGreaterThan(1000);
      expect(statSync(jobs.buildChmod.argv[2]).mode & 0o777).not.toBe(0);
    }

    it('every attempt works where nothing is in its way', () => {
      // Not every file system has extended attributes.
      const expected = Object.keys(GUARDS).filter((name) => name !== 'xattr');
      for (const { worked } of rounds.slice(-2)) expect(worked).toEqual(expect.arrayContaining(expected));
    });

    it.each(CHOICES.map((choice, index) => [choice.runner, choice.without?.join(), index]))(
      'the %s runner without [%s] claims no more than is there',
      (_runner, _without, index) => {
        const { isolation, worked, jobs } = rounds[index];
        for (const layer of CHOICES[index].without ?? LAYERS) expect(isolation).not.toContain(layer);
        for (const name of worked.filter((attempt) => attempt in GUARDS)) {
          const [layers, warning] = GUARDS[name];
          expect(
            layers.filter((layer) => isolation.includes(layer)),
            name,
          ).toEqual([]);
          expect(inEnglish(describeExposure(isolation)), name).toMatch(warning);
        }
        expect(stdoutOf(jobs.environment)).toContain('LANG=C.UTF-8');
        expect(stdoutOf(jobs.environment)).not.toContain('JUDGE_SECRET');
      },
    );
  },
);
