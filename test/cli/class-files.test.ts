import { copyFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { aClass } from '../reporters/class/fixtures.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

it('writes a private page for every student, and later removes only its own', async () => {
  const whole = { ...aClass(3), warnings: ['PRIVATE warning'] };
  const fewer = { ...whole, createdAt: '2027-01-01T00:00:00.000Z', students: whole.students?.slice(1) };
  const root = folderOf({ 'whole.json': whole, 'fewer.json': fewer, 'out/feedback/index.html': 'my own' });
  const folder = join(root, 'out/feedback');
  await judge(root, ['report', 'whole.json', '--out', 'out', '--format', 'json']);
  expect(readText(root, 'out/grades.csv')).toContain('0001,Student 0001,graded');
  const ids = whole.students?.map(({ id }) => id) ?? [];
  for (const id of ids) {
    const page = readText(folder, `${id}.html`);
    expect(page).not.toMatch(/SECRET|PRIVATE|<script/);
    expect(new Set(page.match(/Student \w+|학생/g)).size).toBe(1);
  }
  expect(readText(folder, '0001.html')).toContain('OPEN');
  expect(readText(folder, 'e.html')).toContain('not a zero');
  expect(readText(folder, 'm.html')).toContain('Nothing was graded');

  copyFileSync(join(folder, '0001.html'), join(folder, 'copy.html'));
  const { ino } = statSync(join(folder, '0002.html'));
  await judge(root, ['report', 'fewer.json', '--out', 'out', '--format', 'json']);
  expect(readdirSync(folder).sort()).toEqual([...ids.slice(1), 'copy', 'index'].map((id) => `${id}.html`).sort());
  expect(statSync(join(folder, '0002.html')).ino).toBe(ino);
});

it('reveals the hidden failures under --reveal, unless --redact is given too', async () => {
  const root = folderOf({ 'whole.json': aClass(3) });
  const reveal = ['report', 'whole.json', '--format', 'json', '--reveal', '--out'];
  const [, redacted] = await Promise.all([
    judge(root, [...reveal, 'open']),
    judge(root, [...reveal, 'shut', '--redact']),
  ]);
  expect(readText(root, 'open/feedback/0001.html')).toContain('SECRET');
  expect(readText(root, 'open/feedback/e.html')).not.toContain('SECRET');
  expect(readText(root, 'shut/feedback/0001.html')).not.toContain('SECRET');
  expect(redacted.stderr).toContain('--reveal shows nothing');
});
