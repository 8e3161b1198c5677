import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { describe, expect, it } from 'vitest';
import { folderOf } from '../support/folder.ts';
import { JUDGE, judge, PLAIN_ENV } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';
import { SUM_CASES, sumProblem } from '../support/sum.ts';

const FILES = {
  ...sumProblem({}, SUM_CASES.slice(0, 1)),
  'solutions/sum/a.ts': "console.log(' '.repeat(2e6) + 3);",
  'disk/.keep': '',
};
const OWN_MOUNTS = ['--user', '--map-root-user', '--mount'];
const probe = execaSync('unshare', [...OWN_MOUNTS, 'mount', '-t', 'tmpfs', 'none', tmpdir()], { reject: false });
const mayMount = needs('A user namespace that may mount a tmpfs', !probe.failed);

/** Runs the judge where `disk/` is a small file system that no other process sees. */
function judgeOnDisk(mountOptions: string, command: string, files: object = FILES) {
  const script = `mount -t tmpfs -o ${mountOptions} none disk && ${command}`;
  const options = { cwd: folderOf(files), env: PLAIN_ENV, reject: false };
  return execa('unshare', [...OWN_MOUNTS, 'sh', '-c', script, process.execPath, JUDGE], options);
}

describe.runIf(mayMount)('on a small disk (needs user namespaces)', () => {
  it.each([
    ['size=1m', 'supervisor'],
    ['size=1m', 'portable'],
    ['nr_inodes=12', 'supervisor'],
    ['nr_inodes=12', 'portable'],
  ])('a TMPDIR that fills (%s, %s) is a JE', async (mountOptions, runner) => {
    const command = `TMPDIR=$PWD/disk "$0" "$1" run --json --runner ${runner}`;
    const { exitCode, stdout } = await judgeOnDisk(mountOptions, command);
    expect([exitCode, stdout]).toEqual([3, expect.stringContaining('is full. Free some space')]);
    expect(JSON.parse(stdout).results).toMatchObject([{ verdict: 'JE', score: null }]);
  });

  it.runIf(needs('gcc'))('a TMPDIR that fills during a link is a JE', async () => {
    const files = { ...FILES, 'solutions/sum/b.c': 'int memo[500000] = {1}; int main(void) { return memo[1]; }' };
    const command = 'TMPDIR=$PWD/disk "$0" "$1" run --json solutions/sum/b.c';
    const { exitCode, stdout } = await judgeOnDisk('size=3m', command, files);
    expect([exitCode, stdout]).toEqual([3, expect.stringContaining('is full. Free some space')]);
  });

  it.runIf(needs('gcc'))('a TMPDIR that allows no programs is a JE that says so', async () => {
    const files = { ...FILES, 'solutions/sum/b.c': 'int main(void) { return 0; }' };
    const command = 'TMPDIR=$PWD/disk "$0" "$1" run --json solutions/sum/b.c';
    const { exitCode, stdout } = await judgeOnDisk('noexec', command, files);
    expect([exitCode, stdout]).toEqual([3, expect.stringContaining('(noexec). Set TMPDIR')]);
  });

  it('a report that does not fit is named, and the old one stays', async () => {
    const command = [
      '"$0" "$1" run --format json --out disk >/dev/null; cp disk/report.json old; cat /dev/zero > disk/rest',
      '"$0" "$1" run --format json --out disk; echo "exit $?"; cmp old disk/report.json && echo old',
    ].join('; ');
    const { stdout, stderr } = await judgeOnDisk('size=64k', command);
    expect(stdout).toMatch(/a\.ts +PE.*exit 3\nold$/s);
    expect(stderr).toContain('disk could not be written to, and has lost nothing');
  });
});

it('refuses a TMPDIR that is missing', async () => {
  const root = folderOf(FILES);
  const { exitCode, stderr } = await judge(root, ['run'], { env: { TMPDIR: join(root, 'missing') } });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Set TMPDIR')]);
});

it.runIf(needs('/dev/full', existsSync('/dev/full')))(
  'fails where stdout is a file that cannot take the report',
  async () => {
    const options = { cwd: folderOf(FILES), env: PLAIN_ENV, reject: false };
    const script = '"$0" "$1" run --json > /dev/full';
    const { exitCode, stderr } = await execa('sh', ['-c', script, process.execPath, JUDGE], options);
    expect([exitCode, stderr]).toEqual([3, expect.stringContaining('output could not be written')]);
  },
);
