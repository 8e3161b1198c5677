import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { importKattis, type KattisOptions } from '../../../judge/authoring/import/kattis/kattis.ts';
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
      'time_limit_exceeded/a.py': ['TLE', 'WA'],
      'mixed/e.c': ['AC', 'RE', 'MLE'],
    });
    expect(legacy.notes).toContain('other/b.py');
    const { root, problem } = await bring({
      ...{ ...files, 'problem.yaml': `${CURRENT}constants: { n: 5 }` },
      'submissions/submissions.yaml':
        'other/*.{py,c}: { permitted: [AC, WA] }\naccepted/d.py: { model_solution: true }',
    });
    expect(Object.fromEntries(problem.expect)).toMatchObject({
      'time_limit_exceeded/a.py': ['TLE'],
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

  it('gives a group the cases of those that it requires', async () => {
    const { problem } = await bring({
      'problem.yaml': `${CURRENT}type: scoring`,
      'data/secret/a/test_group.yaml': 'max_score: 40',
      'data/secret/b/test_group.yaml': 'max_score: 60\nrequire_pass: secret/a',
    });
    expect(problem.groups.map(({ points }) => points)).toEqual([40, 60]);
    expect(problem.cases.map(({ group }) => group)).toEqual([null, 'a', 'b', 'b', 'b']);
  });

  it('leaves out scoring only when asked', async () => {
    const files = { 'problem.yaml': 'type: scoring' };
    await expect(bring(files)).rejects.toThrow('--pass-fail');
    expect((await bring(files, { passFail: true })).problem.groups).toHaveLength(1);
  });

  it.each<[string, Files]>([
    ['multi-pass', { 'problem.yaml': 'validation: custom multi-pass' }],
    ['shares of a maximum', { 'problem.yaml': 'validation: custom score' }],
    ['minds white space', { 'problem.yaml': 'validator_flags: space_change_sensitive' }],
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
