import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { writeAdapter } from '../../../judge/authoring/adapter/adapter.ts';
import { markdownToTex } from '../../../judge/authoring/export/kattis/tex.ts';
import { folderOf, readText } from '../../support/folder.ts';
import { judge } from '../../support/judge.ts';
import { needs } from '../../support/requirements.ts';

const ECHO = "console.log(require('fs').readFileSync(0, 'utf8').trim());";
const FILES = {
  'problems/p.yaml': `limits: { time: 2500ms, memory: 256MB }
checker: { float: 1e-6 }
statement: p/statement.md
reference: right.js
starter: p/start.js
groups: [{ name: a, points: 30 }, { name: b, points: 70, scoring: each }]
expect: { one.js: WA, none.js: WA }`,
  'problems/p/statement.md': 'Echo it.\n\n<!-- secret -->\n',
  'problems/p/start.js': ECHO,
  'testcases/p.yaml':
    'cases: [{ group: a, input: 1, output: 1 }, { group: b, input: 2, output: 2 }, { group: b, input: 3, output: 3 }]',
  'solutions/p/right.js': ECHO,
  'solutions/p/one.js': 'console.log(1);',
  'solutions/p/none.js': 'console.log(0);',
};

async function exported(...flags) {
  const root = folderOf(FILES);
  expect((await judge(root, ['export', 'kattis', 'p', ...flags])).exitCode).toBe(0);
  const folder = join(root, 'p');
  return { folder, yaml: (path) => parse(readText(folder, path)) };
}

describe('the versions of a Kattis package', () => {
  it('is legacy by default, with the keys that problemtools and DOMjudge read', async () => {
    const { folder, yaml } = await exported();
    const { limits, ...keys } = yaml('problem.yaml');
    expect(keys).toMatchObject({ type: 'scoring', validation: 'default' });
    expect(keys.validator_flags).toContain('float_absolute_tolerance 0.000001');
    expect(Object.keys(limits)).toEqual(['time_multiplier', 'memory', 'output']);
    expect(readText(folder, 'domjudge-problem.ini')).toBe('timelimit = 2.5\n');
    expect(['a', 'b'].map((group) => yaml(`data/secret/${group}/testdata.yaml`))).toEqual([
      { on_reject: 'break', grader_flags: 'min', accept_score: 30, range: '0 30' },
      { on_reject: 'continue', grader_flags: 'first_error accept_if_any_accepted', accept_score: 35, range: '0 70' },
    ]);
    const placed = ['accepted', 'partially_accepted', 'wrong_answer'];
    expect(placed.flatMap((name) => readdirSync(join(folder, 'submissions', name)))).toEqual([
      'right.js',
      'one.js',
      'none.js',
    ]);
    for (const path of ['problem_statement/problem.en.tex', 'problem.html']) {
      expect(readText(folder, path)).toContain('Echo it.');
      expect(readText(folder, path)).not.toContain('secret');
    }
    expect(readdirSync(folder)).not.toContain('attachments');
  });

  it('has a time limit that is a multiple of the resolution in 2025-09', async () => {
    const { yaml } = await exported('--format-version', '2025-09');
    expect(yaml('problem.yaml')).toMatchObject({ type: 'scoring', limits: { time_limit: 2.5, time_resolution: 2.5 } });
  });

  it.runIf(needs('python3'))('never turns unforeseen partial credit into full points', async () => {
    const command = ['sh', '-c', 'echo points 0.5 >&2; exit 7'];
    const cwd = folderOf(writeAdapter({ checker: { path: '.', command, args: [], protocol: 'testlib' } }));
    const { exitCode, stderr } = await execa('sh', ['run', 'in', 'ans', './'], { cwd, input: '', reject: false });
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('partial credit')]);
  });
});

it.each([
  ['50% of a_b & `x^{2}` --1', '50\\% of a\\_b \\& \\texttt{x\\textasciicircum{}\\{2\\}} -{}-1'],
  ['\\\\input{x} and $a_i \\le 5$', '\\textbackslash{}input\\{x\\} and $a_i \\le 5$'],
  ['## In\n- [a]', '\\section*{In}\n\n\\begin{itemize}\n\\item {[}a{]}\n\n\\end{itemize}'],
  ['![lost](a.png)', 'lost'],
])('translates the Markdown %j to TeX', (markdown, tex) => {
  expect(markdownToTex(markdown, () => undefined)).toBe(tex);
});
