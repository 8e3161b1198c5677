import { describe, expect } from 'vitest';
import { redactResult } from '../../../judge/model/report/redact-result.ts';
import { itJudges, type Row } from '../../support/programs.ts';

// Each does what the solution's output says.
const FILES = {
  'problems/read.js': "exports.read = (path) => require('fs').readFileSync(path, 'utf8');",
  'problems/testlib.js': `const [code, text] = JSON.parse(require('./read.js').read(process.argv[3]));
    console.error(text); process.exit(code);`,
  'problems/kattis/helper.js': 'exports.fs = require("fs");',
  'problems/kattis/validate.js': `const { fs } = require('./helper.js');
    const [code, files] = JSON.parse(fs.readFileSync(0));
    const [input, answer, folder, ...args] = process.argv.slice(2);
    const seen = [fs.readFileSync(input), fs.readFileSync(answer), ...args].join('|');
    for (const name in files) fs.writeFileSync(folder + name + '.txt', files[name] || seen);
    process.exit(code);`,
  'problems/broken.js': 'let let;',
};
const saying = (...order) => ({ source: `console.log(JSON.stringify(${JSON.stringify(order)}));`, file: 'a.js' });
const testlib = (...order) => ({
  ...saying(...order),
  spec: { checker: { program: 'testlib.js', protocol: 'testlib' } },
});
const kattis = (...order) => ({
  ...saying(...order),
  spec: { checker: { program: 'kattis', protocol: 'kattis', args: 'a "b c"' } },
});
const scores = (points: number): Pick<Row, 'check'> => ({
  check: (result) => {
    expect(result.score).toBe(points);
    expect(redactResult(result).cases[0]).toMatchObject({ credit: points / 100, message: '' });
  },
});

describe('checker programs', () => {
  itJudges(
    {
      'testlib accepts': { verdict: 'AC', ...testlib(0, 'ok') },
      'testlib rejects': {
        verdict: 'WA',
        ...testlib(1, 'wrong answer Error: too\nsmall'),
        message: /^Error: too small$/,
      },
      'testlib faults the format': {
        verdict: 'PE',
        ...testlib(2, ''),
        check: ({ cases }) => expect(cases[0].output?.text).toBe('[2,""]\n'),
      },
      'testlib fails': { verdict: 'JE', ...testlib(3, 'FAIL bad answer'), message: /testlib\.js failed.*\nFAIL bad/ },
      'testlib gives points': { verdict: 'WA', ...testlib(7, 'points 0.25 near'), ...scores(25) },
      'testlib gives too many': { verdict: 'JE', ...testlib(7, 'points 25') },
      'a percentage that looks like a failure': { verdict: 'WA', ...testlib(3, 'partially correct (3)'), ...scores(3) },
      'a percentage that looks like an AC': { verdict: 'WA', ...testlib(0, 'partially correct (0)'), ...scores(0) },
      'a checker throws, which exits with 1': { verdict: 'JE', ...testlib(), source: '', message: /SyntaxError/ },
      'a thread dies, which exits with 0': { verdict: 'JE', ...testlib(0, 'Exception in thread "T" Error') },
      'Kattis rejects': { verdict: 'WA', ...kattis(43, { judgemessage: '' }), message: /^1 2 \|3 \|a\|b c$/ },
      'Kattis multiplies': { verdict: 'WA', ...kattis(42, { score_multiplier: '0.5' }), ...scores(50) },
      'Kattis scores in points': { verdict: 'AC', ...kattis(42, { score: '100' }), ...scores(100) },
      'Kattis exits with 0': { verdict: 'JE', ...kattis(0, {}) },
      'a checker does not build': {
        ...{ verdict: 'JE', ...saying(), message: /does not build/ },
        spec: { checker: { program: 'broken.js', protocol: 'testlib' } },
      },
      'a crash needs no checker': { verdict: 'RE', ...testlib(), source: 'process.exit(9);' },
    },
    { files: FILES },
  );
});
