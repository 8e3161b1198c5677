import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { folderOf, readText, writeFiles } from '../../support/folder.ts';
import { judge, reportOf } from '../../support/judge.ts';
import { READ, RIGHT, SUM_CASES, sumProblem, WRONG } from '../../support/sum.ts';

/** Its program and its output are too large to lie inside a record. */
const BULKY = `${READ}console.log(a + b + '${' '.repeat(3000)}');`;

async function marksOf(root: string, ...flags: string[]) {
  const [{ cases }] = (await reportOf(root, ['run', ...flags])).results;
  return cases.map(({ verdict, cached }) => (cached ? verdict.toLowerCase() : verdict)).join(' ');
}

function cacheFiles(root: string) {
  const cache = join(root, '.judge/cache');
  return existsSync(cache) ? readdirSync(cache).map((name) => join(cache, name)) : [];
}

it('runs only what an edit touches, says so, and stays out of git', async () => {
  const root = folderOf({
    ...sumProblem(),
    'solutions/sum/a/main.ts': "import './part';",
    'solutions/sum/a/part.ts': RIGHT,
  });
  expect(await marksOf(root, '--no-cache')).toBe('AC AC AC');
  expect(existsSync(join(root, '.judge'))).toBe(false);
  expect(await marksOf(root)).toBe('AC AC AC');
  expect(readText(root, '.judge/.gitignore')).toBe('*\n');
  writeFiles(root, sumProblem({}, SUM_CASES.with(1, { name: 'other', input: '2 2', output: '4' })));
  expect(await marksOf(root)).toBe('ac AC ac');
  expect((await judge(root, ['run'])).stdout).toContain('all cached');
  expect(await marksOf(writeFiles(root, { 'solutions/sum/a/part.ts': WRONG }))).toBe('WA SKIP SKIP');
  expect(await marksOf(root)).toBe('wa SKIP SKIP');
});

it('takes a damaged entry, output or build for a miss, and fixes it', async () => {
  const root = folderOf({ ...sumProblem(), 'solutions/sum/a.ts': BULKY });
  const damage = (isHit: (path: string) => boolean) => {
    for (const path of cacheFiles(root).filter(isHit)) {
      writeFileSync(path, readFileSync(path, 'latin1').replace(/[013+]/g, '7'), 'latin1');
    }
  };
  expect(await marksOf(root)).toBe('AC AC AC');
  damage((path) => !path.endsWith('.log'));
  expect(await marksOf(root)).toBe('AC AC AC');
  damage(() => true);
  expect(await marksOf(root)).toBe('AC AC AC');
  expect(await marksOf(root)).toBe('ac ac ac');
});

it('does without where the cache cannot be written', async () => {
  const root = folderOf({ ...sumProblem(), 'solutions/sum/a.ts': RIGHT, '.judge': 'a file in the way' });
  expect(await marksOf(root)).toBe('AC AC AC');
});

it('resumes after kill -9, and serves several judges at once', async () => {
  const cases = Array.from({ length: 12 }, (_, n) => ({ input: `${n} 1`, output: `${n + 1}` }));
  const root = folderOf({ ...sumProblem({}, cases), 'solutions/sum/a.ts': `${RIGHT}setTimeout(() => {}, 60);` });
  const killed = judge(root, ['run', '--jobs', '1']);
  const hasRun = () => cacheFiles(root).some((path) => readFileSync(path, 'latin1').includes('"cpuMs"'));
  await vi.waitUntil(hasRun, { timeout: 60_000, interval: 10 });
  killed.kill('SIGKILL');
  await killed;
  for (const marks of await Promise.all([marksOf(root), marksOf(root), marksOf(root)])) {
    expect(marks).toMatch(/^ac( (ac|AC)){11}$/);
  }
  expect(await marksOf(root)).toMatch(/^ac( ac){11}$/);
});
