import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { importKattis, type KattisOptions } from '../../../judge/authoring/import/kattis/kattis.ts';
import { isPython2 } from '../../../judge/authoring/import/kattis/python2.ts';
import { openWorkspace } from '../../../judge/workspace/workspace.ts';
import { type Files, folderOf, readText } from '../../support/folder.ts';
import { judge, reportOf } from '../../support/judge.ts';
import { type ZipFile, zipOf } from '../../support/zip.ts';
import { casesOf, problemOf } from './imported.ts';

const CURRENT = 'problem_format_version: 2025-09\n';
const pair = (stem: string) => ({ [`data/${stem}.in`]: `${stem}\n`, [`data/${stem}.ans`]: 'YES\n' });
const BASE = {
  'problem.yaml': 'name: Yes',
  ...pair('sample/1'),
  ...pair('secret/a/1'),
  ...pair('secret/b/1'),
  ...pair('secret/b/2'),
};

async function bring(from: Files | string, options: KattisOptions = {}) {
  const root = folderOf();
  const path = typeof from === 'string' ? from : folderOf({ ...BASE, ...from });
  try {
    const { notes } = await importKattis(openWorkspace(root), path, { id: 'p', time: 1000, ...options });
    return { root, notes: notes.join('\n'), problem: problemOf(root, 'p') };
  } catch (error) {
    expect(readdirSync(root)).toEqual([]);
    throw error;
  }
}

function zipWith(...extra: ZipFile[]) {
  const files = Object.entries(BASE).map(([name, text]): ZipFile => [`yes/${name}`, text]);
  return join(folderOf({ 'p.zip': zipOf([...files, ...extra]) }), 'p.zip');
}

describe('judge import kattis', () => {
  it('measures a time limit, and gives each submission the verdict of its folder', async () => {
    const root = folderOf();
    const path = folderOf({
      ...{ 'problem.yaml': 'limits: { time_multiplier: 20 }', ...pair('secret/1') },
      'submissions/accepted/main.js': 'console.log("yes")',
      'submissions/accepted/parts/run.js': 'console.log(require("./word.js"))',
      'submissions/accepted/parts/word.js': 'module.exports = "YES" // run',
      'submissions/wrong_answer/no.js': 'console.log("no")',
    });
    const { stderr } = await judge(root, ['import', 'kattis', path, '--id', 'p', '--allow-unconfined']);
    expect(stderr).toContain('measured here: 20 ×');
    const { exitCode, results } = await reportOf(root);
    expect([exitCode, ...results.map(({ verdict }) => verdict)]).toEqual([0, 'AC', 'AC', 'WA']);
  });

  it.each([
    ['', { kind: 'tokens', ignoreCase: true }],
    ['case_sensitive', { kind: 'tokens', ignoreCase: false }],
    ['space_change_sensitive', { kind: 'exact-any-case' }],
    ['case_sensitive space_change_sensitive', { kind: 'exact' }],
    ['float_tolerance 1E-7', { ignoreCase: true, tolerance: { absolute: 1e-7, relative: 1e-7 } }],
    ['float_absolute_tolerance 2', { tolerance: { absolute: 2, relative: 0 } }],
  ])('reads the flags %j', async (flags, checker) => {
    expect((await bring({ 'problem.yaml': `validator_flags: ${flags}` })).problem.checker).toMatchObject(checker);
  });

  it.each([
    ['v.cc', true],
    ['validate.h', false],
  ])('warns of a score that the package ignores, written in %s: %s', async (name, warns) => {
    const sources = { 'output_validators/v/v.cc': '', [`output_validators/v/${name}`]: '"score.txt"' };
    const { notes } = await bring({ 'problem.yaml': 'validation: custom', ...sources });
    expect(notes.includes('may write a score')).toBe(warns);
  });

  it("takes DOMjudge's settings, bytes as they are, and validators with their flags", async () => {
    const { root, problem, notes } = await bring(
      {
        'problem.yaml': 'validation: custom interactive\nvalidator_flags: a 1',
        'domjudge-problem.ini': "name = 'Guess'\r\ntimelimit='2.5'\r\n",
        'data/testdata.yaml': 'input_validator_flags: strict\noutput_validator_flags: b',
        'data/sample/1.in': '1\r\n2',
        ...{ 'output_validators/v/v.cc': '', 'input_validators/i.py': '', 'input_validators/i.ctd': '' },
      },
      { time: undefined },
    );
    expect(problem).toMatchObject({ title: 'Guess', limits: { cpuMs: 2500 }, validators: [{ args: ['strict'] }] });
    expect(problem.interactor).toMatchObject({ protocol: 'kattis', args: ['a', '1', 'b'] });
    expect(casesOf(root, 'p')[0]).toMatchObject({ name: 'sample/1', sample: true, input: '1\r\n2' });
    expect(notes).toContain('i.ctd');
  });

  it('expects what the first failing case may get', async () => {
    const files = {
      ...{ 'submissions/time_limit_exceeded/a.py': '', 'submissions/other/b.py': '', 'submissions/accepted/c.py': '' },
      'submissions/accepted/d.py': '# {{n}}',
      'submissions/mixed/e.c': '/* @EXPECTED_RESULTS@: CORRECT, RUN-ERROR */',
    };
    const legacy = await bring(files);
    expect(Object.fromEntries(legacy.problem.expect)).toEqual({
      'time_limit_exceeded/a.py': ['TLE', 'OLE', 'WA'],
      'mixed/e.c': ['AC', 'RE', 'MLE'],
    });
    expect(legacy.notes).toContain('other/b.py');
    const { root, problem } = await bring({
      ...{ ...files, 'problem.yaml': `${CURRENT}constants: { n: 5 }` },
      'submissions/submissions.yaml':
        'other/*.{py,c}: { permitted: [AC, WA] }\naccepted/d.py: { model_solution: true }',
    });
    expect(Object.fromEntries(problem.expect)).toMatchObject({
      'time_limit_exceeded/a.py': ['TLE', 'OLE'],
      'other/b.py': ['AC', 'WA'],
    });
    expect(readText(root, 'solutions/p', problem.reference ?? '')).toBe('# 5');
  });

  it('scores legacy groups', async () => {
    const { problem } = await bring({
      'problem.yaml': 'type: scoring',
      'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
      'data/secret/a/testdata.yaml': 'grader_flags: min\naccept_score: 30',
      'data/secret/b/testdata.yaml': 'accept_score: 35',
    });
    expect(problem.groups).toEqual([
      { name: 'a', points: 30, scoring: 'all' },
      { name: 'b', points: 70, scoring: 'each' },
    ]);
  });

  it('includes the groups that a group requires or repeats, with validators and scores', async () => {
    const { problem } = await bring({
      'problem.yaml': `${CURRENT}type: scoring`,
      'data/secret/a/test_group.yaml': 'max_score: 40\ninput_validator_args: [small]',
      'data/secret/b/test_group.yaml': 'max_score: 50\nrequire_pass: secret/a\ninput_validator_args: [large]',
      'data/secret/c/test_group.yaml': 'max_score: 10\nscore_aggregation: sum',
      ...pair('secret/c/2'),
      'data/secret/c/1.in': 'secret/a/1\n',
      'data/secret/c/1.ans': 'YES\n',
      'input_validators/bounds.py': '',
      'submissions/rejected/small.py': '',
      'submissions/submissions.yaml': 'rejected/small.py: { score: 45 }',
    });
    expect(problem.groups).toMatchObject([
      { points: 40, validators: [{ args: ['small'] }] },
      { points: 50, includes: ['a'], validators: [{ args: ['large'] }] },
      { points: 10, includes: ['a'], scoring: 'each', validators: [{ args: [] }] },
    ]);
    expect(problem.cases.map(({ group }) => group)).toEqual([null, 'a', 'b', 'b', 'c']);
    expect(problem.expectedScores?.get('rejected/small.py')).toBe(45);
  });

  it("gives a pass-fail problem's folders their own validator flags", async () => {
    const { problem } = await bring({
      'data/secret/b/testdata.yaml': 'input_validator_flags: big',
      'input_validators/v.py': '',
    });
    expect(problem.groups).toMatchObject([
      { name: 'sample', points: 0, validators: [{ args: [] }] },
      { name: 'secret/a', points: 0, validators: [{ args: [] }] },
      { name: 'secret/b', points: 0, validators: [{ args: ['big'] }] },
      { name: 'all', points: 100, includes: ['sample', 'secret/a', 'secret/b'] },
    ]);
  });

  it.each([
    ['score.txt', undefined],
    ['score_multiplier.txt', ['a']],
  ])('with %s, a group that repeats cases includes %j', async (file, includes) => {
    const { problem } = await bring({
      'problem.yaml': `${CURRENT}type: scoring`,
      'output_validator/v.py': `# It writes ${file}.`,
      'data/secret/a/test_group.yaml': { max_score: 30, score_aggregation: 'min' },
      'data/secret/b/test_group.yaml': { max_score: 70, score_aggregation: 'min' },
      'data/secret/b/1.in': 'secret/a/1\n',
    });
    expect(problem.groups.at(-1).includes).toEqual(includes);
  });

  it('names what it leaves out', async () => {
    const { problem, notes } = await bring({
      'problem.yaml': `${CURRENT}limits: { validation_time: 120 }`,
      'output_validator/v.py': '',
      ...pair('secret/a/-1'),
      ...pair('secret/a/1 copy'),
      'submissions/loose.py': '',
      'submissions/accepted/old.py': 'print "YES"',
    });
    expect([problem.cases.length, problem.reference]).toEqual([4, undefined]);
    for (const words of ['a/-1.in', '1 copy.in', 'loose.py', 'Python 2: accepted/old.py', 'validation_time'])
      expect(notes).toContain(words);
  });

  it('leaves room in the time limit for a wrong submission, on cases after its first failure too', async () => {
    const slow =
      'if (require("fs").readFileSync(0, "utf8").includes("b/2")) for (let i = 0; i < 2e9 && process.cpuUsage().user < 4e5; i++);';
    const files = {
      'problem.yaml': CURRENT,
      'submissions/accepted/yes.js': 'console.log("YES")',
      'submissions/wrong_answer/slow.js': slow,
    };
    expect((await bring(files, { time: undefined })).notes).toContain('of wrong_answer/slow.js');
  });

  it.each([
    ['print 1', true],
    ['if a: print "x"', true],
    ['print >>sys.stderr, a', true],
    ['print(int(raw_input()))', true],
    ['try: pass\nexcept ValueError, e: pass', true],
    ['print (1) # print 1', false],
    ['print("print 1", "xrange(2)")', false],
    ['out = print if a else len\nprint = out', false],
    ['raw_input = input\nraw_input()', false],
    ['try: xrange(1)\nexcept NameError: pass', false],
  ])('tells whether %j is Python 2', (text, expected) => {
    expect(isPython2('a.py', text)).toBe(expected);
  });

  it('leaves out scoring only when asked', async () => {
    const files = { 'problem.yaml': 'type: scoring' };
    await expect(bring(files)).rejects.toThrow('--pass-fail');
    expect((await bring(files, { passFail: true })).problem.groups).toHaveLength(1);
  });

  it.each<[string, Files]>([
    ['multi-pass', { 'problem.yaml': 'validation: custom multi-pass' }],
    ['shares of a maximum', { 'problem.yaml': 'validation: custom score' }],
    ['minds white space', { 'problem.yaml': 'validator_flags: space_change_sensitive float_tolerance 1e-6' }],
    [
      'no secret cases',
      { 'data/secret/a/1.in': undefined, 'data/secret/b/1.in': undefined, 'data/secret/b/2.in': undefined },
    ],
    ['Fix nonsense', { 'problem.yaml': 'validator_flags: nonsense' }],
    ['has 0', { 'problem.yaml': 'validation: custom' }],
    ['problem.yaml:2', { 'problem.yaml': 'name: a\nname: b' }],
    ['limits.memory', { 'problem.yaml': 'limits: { memory: lots }' }],
    ['outside the range', { 'problem.yaml': 'limits: { memory: 9999999 }' }],
    ['run script', { 'problem.yaml': CURRENT, 'output_validator/run': '', 'output_validator/v.py': '' }],
    ['differ between cases', { 'data/secret/a/testdata.yaml': 'output_validator_flags: case_sensitive' }],
    ['arguments', { 'data/secret/a/1.yaml': 'args: [x]' }],
    ['cannot bring files', { 'data/secret/a/1.files/x': '' }],
    [
      'unbounded',
      {
        'problem.yaml': `${CURRENT}type: scoring`,
        'data/secret/a/test_group.yaml': '',
        'data/secret/b/test_group.yaml': '',
      },
    ],
    ['no answer', { 'data/secret/a/1.ans': undefined }],
    ['added to each submission', { 'include/cpp/grader.cpp': '' }],
  ])('refuses, and writes nothing: %s', async (words, files) => {
    await expect(bring(files)).rejects.toThrow(words);
  });

  it('follows links within a zip or folder', async () => {
    const path = folderOf(BASE);
    symlinkSync('a', join(path, 'data/secret/c'));
    for (const from of [path, zipWith(['yes/data/secret/c', '../secret/a', { link: true }])]) {
      expect(casesOf((await bring(from)).root, 'p').at(-1)).toMatchObject({
        name: 'secret/c/1',
        input: 'secret/a/1\n',
      });
    }
  });

  it('follows no link out of the package, or round in a circle', async () => {
    const [path, outside] = [folderOf(BASE), join(folderOf({ private: 'x' }), 'private')];
    symlinkSync(outside, join(path, 'data/secret/9.in'));
    const zips = [outside, '../../../../x', '9.in', '..'].map((to) =>
      zipWith(['yes/data/secret/9.in', to, { link: true }]),
    );
    for (const from of [path, ...zips]) await expect(bring(from)).rejects.toThrow('link to nothing within');
    await expect(bring(zipWith(['../x', '']))).rejects.toThrow('climbs out');
  });
});
