import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadPatternEngine } from '../../judge/checkers/pattern-engine.ts';
import { searchOutput } from '../../judge/checkers/search.ts';
import { contentOf } from '../../judge/files/content.ts';
import { word } from '../../judge/messages/words.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge, reportOf, resultNamed } from '../support/judge.ts';

const LIMITS = 'limits: { time: 5s, memory: 256MB }\n';
const workspaceOf = (spec, cases, files = {}) =>
  folderOf({ 'problems/p.yaml': LIMITS + spec, 'testcases/p.yaml': `cases:\n  - ${cases.join('\n  - ')}\n`, ...files });

describe('searching an output', () => {
  const search = (demands, output, ignoreCase?) =>
    searchOutput(demands, { stdout: contentOf(output) }, loadPatternEngine, ignoreCase);

  it.each([
    [{ contains: ['4', 'coins\n'] }, 'You get 4 coins'],
    [{ matches: ['^4$'] }, 'a\r\n4\r\nb\r\n'],
    [{ contains: ['동전'] }, '동전'.normalize('NFD')],
  ])('finds %j', (demands, output) => expect(search(demands, output).verdict).toBe('AC'));

  it.each([
    [{ contains: ['4', 'coins'] }, '4', 'the text "coins", but it does not'],
    [{ contains: ['coins'] }, 'Coins', 'the same capital and small letters'],
    [{ contains: ['coins'] }, '', 'printed nothing'],
    [{ matches: ['\\b4\\b'] }, '41', '"4" as a whole word or number'],
    [{ matches: ['^4\\.0$'] }, '410', 'a line that is exactly "4.0"'],
    [{ matches: ['(a+)+$'] }, `${'a'.repeat(50_000)}b`, 'fits the pattern (a+)+$'],
  ])('says that %j is missing', (demands, output, words) => {
    expect(word(search(demands, output).message)).toContain(words);
  });

  it('starts a line after a prompt, as a terminal does', () => {
    const run = { stdout: contentOf('Cents: 4\n'), reads: [[7, 0]] };
    expect(searchOutput({ matches: ['^4$'] }, run, loadPatternEngine).verdict).toBe('AC');
  });

  it("follows the checker's ignoreCase", () => {
    expect(search({ contains: ['coins'], matches: ['^co'] }, 'COINS', true).verdict).toBe('AC');
  });

  it('refuses a search that could take minutes', () => {
    expect(() => search({ matches: ['[ab]*a[ab]{900}c'] }, 'ab'.repeat(500_000))).toThrow('too long to search');
  });
});

it.for([
  ['', "{ input: 1, matches: '(a' }", 'not a regular expression'],
  ['', "{ input: 1, matches: 'a(?=b)' }", 'looks ahead'],
  ['', '{ input: 1, matches: "\\b4\\b" }', 'single quotes'],
  ['', '{ input: 1, contains: a, output: a }', 'Remove one'],
  ['', "{ input: 1, contains: '' }", 'every output would pass'],
  ['', '{ input: 1, matches: [0-9] }', 'single quotes'],
  ['', '{ input: 1, exit: 256 }', 'from 0 to 255'],
  ['function: f\n', '{ args: [1], exit: 1 }', 'for a whole program'],
])('refuses %s%s', async ([spec, entry, fix]) => {
  const { exitCode, stderr } = await judge(workspaceOf(spec, [entry], { 'solutions/p/a.js': '' }), ['run']);
  expect(stderr).toMatch(/testcases\/p\.yaml:2/);
  expect(stderr.replace(/\s+/g, ' ')).toContain(fix);
  expect(exitCode).toBe(2);
});

const USAGE = 'console.log("usage"); process.exitCode = 1;';

it('tells an exit code from a crash, with the answer of a reference that exits too', async () => {
  const root = workspaceOf('reference: ref.js\n', ['{ argv: [], exit: 1 }'], {
    'solutions/p/ref.js': USAGE,
    'solutions/p/caught.js': `try { require("fs").readFileSync("no") } catch (e) { console.error(e.message) } ${USAGE}`,
    'solutions/p/zero.js': 'console.log("usage");',
    'solutions/p/other.js': USAGE.replace('usage', 'no'),
    'solutions/p/crash.js': 'console.log("usage"); null.x;',
  });
  const report = await reportOf(root);
  const verdicts = ['ref', 'caught', 'zero', 'other', 'crash'].map((name) => resultNamed(report, `${name}.js`).verdict);
  expect(verdicts).toEqual(['AC', 'AC', 'WA', 'WA', 'RE']);
  expect(resultNamed(report, 'zero.js').cases[0].message).toContain('exit code 1, but it ended with 0');
});

it('hands out the demands of samples alone, and exports none', async () => {
  const cases = [
    '{ input: 1, contains: [us, age], matches: ^u, exit: 1, sample: true }',
    '{ input: 1, contains: secret, exit: 1 }',
  ];
  const root = workspaceOf('', cases, { 'solutions/p/a.js': USAGE });
  await judge(root, ['run', '--redact']);
  expect(readText(root, 'reports/report.json')).not.toContain('secret');
  await judge(root, ['handout', 'p', '--out', 'given']);
  expect(readText(root, 'given/testcases/p.yaml')).not.toContain('secret');
  const given = await reportOf(join(root, 'given'), ['run', '../solutions/p/a.js', '-p', 'p']);
  expect(given.results[0].verdict).toBe('AC');
  expect((await judge(root, ['export', 'tests', 'p', '--out', 'x'])).stderr).toContain('"contains"');
});

it('stress-tests against a reference that exits, and saves the code with the case', async () => {
  const root = workspaceOf('reference: ref.js\ngenerator: p/gen.js\n', ['{ input: 1, exit: 1 }'], {
    'problems/p/gen.js': 'console.log(7);',
    'solutions/p/ref.js': USAGE,
    'solutions/p/zero.js': 'console.log("usage");',
  });
  await judge(root, ['stress', 'solutions/p/zero.js', '--count', '2', '--save']);
  expect(readText(root, 'testcases/p.yaml').match(/exit: 1/g)).toHaveLength(2);
});
