import { expect, it } from 'vitest';
import { readSiteTime } from '../../../judge/classroom/intake/site-time.ts';
import { CODE, codeAt, read, TWO } from './read.ts';

it.each([
  ['Mar 1, 2027 915 AM', '2027-03-01T09:15:00'],
  ['March 1, 2027 12_05 AM', '2027-03-01T00:05:00'],
  ['01 Sept 2027 2359', '2027-09-01T23:59:00'],
  ['2027-03-01 1205 p.m.', '2027-03-01T12:05:00'],
  ['Extension granted until: Monday, 2 November 2026, 11:59 PM', '2026-11-02T23:59:00'],
  ['03-01-2027 915 AM', undefined],
])('reads the time %s', (shown, time) => expect(readSiteTime(shown)).toBe(time));

it("takes each Brightspace student's last attempt, and never guesses which that is", async () => {
  const { layout, entries, submissions } = await read(
    codeAt(
      '1-70 - Ann Lee - Mar 1, 2027 915 AM/old.js',
      '1-70 - Ann Lee - Mar 1, 2027 1159 PM/new.js',
      '2-70 - Bo - Kim - Mar 2, 2027 900 PM - a - b.js',
      '3-70 - Cy - 03-01-2027 900/a.js',
      '3-70 - Cy - 04-01-2027 900/b.js',
      'index.html',
    ),
  );
  expect([layout, entries]).toEqual(['brightspace', { 1: 'new.js', 2: 'a - b.js', 3: 'ambiguous' }]);
  expect(submissions[0]).toMatchObject({ name: 'Ann Lee', submittedAt: '2027-03-01T23:59:00' });
});

it('gives each name in Google Forms one row, and asks where two students could share it', async () => {
  const { layout, entries } = await read({
    ...codeAt('sum - Ann Lee.js', 'sum - Ann Lee(1).js', 'hw1 - Bo Kim.js', 'sum - Bo Kim.js', 'heap - Cy J. Park.js'),
    'main - Cy J. Park.js': `require('./heap');${CODE}`,
  });
  expect(layout).toBe('forms');
  expect(entries).toEqual({ 'Ann Lee': 'ambiguous', 'Bo Kim': 'ambiguous', 'Cy J. Park': 'main.js' });
});

it("reads a form's folder for each question", async () => {
  const files = codeAt('N-Queen (File responses)/a - Ann Lee.js', 'Bishop (File responses)/b - Ann Lee.js');
  expect((await read(files, TWO)).entries).toEqual({ 'Ann Lee': 'a.js b.js' });
});

it.each([
  [['Ann - sum.js', 'Bo - sum.js']],
  [['Ann - work.js', 'Bo - work.js']],
  [['20260001 - Ann Lee.js', '20260002 - Bo Kim.js']],
  [['ann.js', 'bo.js', 'sum - Cy.js']],
])('does not take %j for a form', async (names) => {
  expect((await read(codeAt(...names))).layout).toBe('folder');
});
