import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { keepEnds } from '../../judge/executor/local/output.ts';
import { explainNativeCrash } from '../../judge/languages/native/crash.ts';
import { plainLines, plainText } from '../../judge/reporters/shared/plain-text.ts';
import { shownWord } from '../../judge/reporters/shared/shell.ts';
import { profileAdviceLines } from '../../judge/reporters/terminal/profile-advice.ts';
import { renderTerminal } from '../../judge/reporters/terminal/report.ts';
import { gradeScript } from '../grading/scripted.ts';
import { aCase, aReport, aResult } from './fixtures.ts';

const STYLE = { columns: 100, colour: false };
const render = (...results) => renderTerminal(aReport(results), STYLE);

test('an unusual space is a space in a name, and an escape in data', () => {
  expect(plainText('1000.\u2005A\u3000\u202e')).toBe('1000.\u2005A\u3000\\u202e');
  expect(plainText('\u2005::error')).toBe('\u2005:\\x3aerror');
  expect(plainLines('1\u20052')).toEqual(['1\\u20052']);
});

test('a shell reads a printed path back', () => {
  const paths = ['백준/1000.\u2005A＋B/a (1).ts', "it's $HOME", "한\u202e'\\a\n1", '##[x]'];
  const { stdout } = execaSync('bash', ['-c', `printf '%s\\0' ${paths.map(shownWord).join(' ')}`]);
  expect(stdout.split('\0').slice(0, -1)).toEqual(paths);
});

test('one unexpected TLE points to the profiler', () => {
  const cases = [aCase({ name: 'big one', verdict: 'TLE' })];
  const expected = aResult('a.ts', { cases, expected: ['TLE'] });
  expect(profileAdviceLines([expected], {})).toEqual([]);
  const results = [expected, aResult('b.ts', { cases }), aResult('c.ts', { cases })];
  expect(profileAdviceLines(results, { directory: 'my work' })[1]).toMatch(
    /^ {2}judge -C 'my work' profile \S*b\.ts --case 'big one'$/,
  );
  expect(render(...results), 'a saved report may be read far from its workspace').not.toContain('judge profile');
});

test('a small wrong output is shown whole', async () => {
  const { result } = await gradeScript({ acts: [{ prints: 'a\nb\nc\nd\ne\n' }] });
  expect(render(result)).toMatch(/output +1 │ a\n.*b\n.*c\n.*d\n +5 │ e\n/);
});

test("a sanitizer's first frame survives long stderr on both sides", () => {
  const report = '==8==ERROR: AddressSanitizer: heap-buffer-overflow\n    #0 0x55 in main /tmp/j/build-05/a.cpp:6\n';
  const printed = 'debug\n'.repeat(999) + report + 'legend\n'.repeat(999);
  const stderr = keepEnds(explainNativeCrash(printed, { entry: 'a.cpp', libraries: [] }, { signal: null }).stderr);
  expect(render(aResult('a.cpp', { cases: [aCase({ verdict: 'RE', stderr })] }))).toContain('in main a.cpp:6');
});
