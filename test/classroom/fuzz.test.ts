import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openGradebook } from '../../judge/classroom/sheets/gradebook/gradebook.ts';
import { checkNames, withStatuses } from '../../judge/classroom/sheets/join/cross-check.ts';
import { readGroups } from '../../judge/classroom/sheets/join/teams.ts';
import { InputError } from '../../judge/model/diagnostic.ts';
import { folderOf, writeFiles } from '../support/folder.ts';
import { inEnglish } from '../support/words.ts';
import { zipOf } from '../support/zip.ts';
import { read, TWO } from './intake/read.ts';

const SEED = 20260301;
const NAME_PIECES = [
  ...'s1 / / _ - . .. 9663 1799 main Main heap .py .c .h .java .ts .txt .zip (1) LATE_ anon_ _101_9001_ 가'.split(' '),
  ...[' ', '\n', '_12_assignsubmission_file', '_attempt_2026-03-01-10-00-00', 'submission_metadata.yml'],
];
const CODE_PIECES = ['/* ', '"\\', "'", ' ', '\n', '(', 'a.', 'import (', 'from ', '#', '\u0301\u0316', 'main ', ': '];
const CELL_PIECES = ['a', '1', ' ', '1,', '.', '(', '[', '""', ' - ', '1 day', 'Participant ', 'Team', ',', '\n', ';'];
const HEADER = 'Identifier,Full name,Status,Group,Grade,Maximum grade';

const textOf = (pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 });

async function unlessRefused(action: () => unknown) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

function useSheet(folder: string, text: string) {
  const file = { path: join(writeFiles(folder, { 'g.csv': text }), 'g.csv'), shownAs: 'g.csv' };
  const submissions = [{ id: '1', name: 'Team', late: false, attempts: new Map() }];
  return unlessRefused(() => {
    readGroups(file, submissions, {});
    const { list, fill } = openGradebook(file.path, file.shownAs, { submitted: ['1'] });
    fill([]);
    withStatuses(submissions, list, true);
    checkNames({ layout: 'moodle', submissions }, list);
  });
}

/** Ten times the size costs about 10 times the CPU time if the work is linear, and 100 times if it is quadratic. */
async function growthOf(run: (size: number) => Promise<unknown>, size: number) {
  const cost = async (times: number) => {
    const start = process.cpuUsage();
    await run(size * times);
    // The floor keeps noise out of the ratio.
    return Math.max(process.cpuUsage(start).user, 10_000);
  };
  const growth = async () => {
    const small = await cost(1);
    return (await cost(10)) / small;
  };
  const first = await growth();
  return first < 30 ? first : growth();
}

it('reads or refuses any download, and loses no file', async () => {
  const file = fc.tuple(textOf(NAME_PIECES), textOf([...CODE_PIECES, 'heap', 'int main()']));
  const property = fc.asyncProperty(fc.array(file, { maxLength: 8 }), fc.boolean(), (files, hasTwo) =>
    unlessRefused(async () => {
      const intake = await read(zipOf(files), hasTwo ? TWO : {});
      const listed = intake.files.map(({ path }) => path);
      for (const { attempts } of intake.submissions) {
        for (const attempt of attempts.values()) {
          if (attempt.state === 'found') expect(listed).toContain(attempt.path);
          else expect(inEnglish(attempt.message)).not.toMatch(/undefined|,$/);
        }
      }
    }),
  );
  await fc.assert(property, { seed: SEED, numRuns: 150 });
});

it('reads or refuses any sheet', async () => {
  const folder = folderOf();
  const row = fc.array(textOf(CELL_PIECES), { maxLength: 6 }).map((cells) => `Participant ${cells.join()}`);
  const property = fc.asyncProperty(fc.array(row, { maxLength: 3 }), (rows) =>
    useSheet(folder, [HEADER, 'Participant 1,Team,,,,10.00', ...rows].join('\n')),
  );
  await fc.assert(property, { seed: SEED, numRuns: 100 });
});

it.each(CODE_PIECES)('takes linear time for a source full of %j', async (piece) => {
  const run = (size: number) => {
    const text = `from${piece.repeat(size / piece.length)}`;
    const names = ['c/a.c', 'c/b.c', 'j/A.java', 'j/B.java', 'p/a.py', 'p/b.py', 't/a.ts', 't/b.ts'];
    return read(zipOf(names.map((name) => [name, text, { stored: true }])));
  };
  expect(await growthOf(run, 4000)).toBeLessThan(30);
});

it.each(['_', '1_', ' ', '.', 'a/'])('takes linear time for a name full of %j', async (piece) => {
  const run = (size: number) => unlessRefused(() => read(zipOf([[`${piece.repeat(size / 2)}.c`, 'x']])));
  expect(await growthOf(run, 6000)).toBeLessThan(30);
});

it.each(CELL_PIECES.slice(0, 10))('takes linear time for cells full of %j', async (piece) => {
  const folder = folderOf();
  const run = (size: number) => {
    const cell = `"${piece.repeat(size / piece.length)}"`;
    return useSheet(folder, `${HEADER},${cell}\n${cell}\nParticipant 1,${cell},${cell},${cell},,10.00\n`);
  };
  expect(await growthOf(run, 3000)).toBeLessThan(30);
});
