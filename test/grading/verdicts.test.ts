import { describe, expect } from 'vitest';
import { MB } from '../../judge/model/units.ts';
import { itJudges, type Row } from '../support/programs.ts';
import { RUNNERS } from '../support/requirements.ts';
import { READ, RIGHT, WRONG } from '../support/sum.ts';

// Every program that misbehaves ends by itself.
const SPIN = 'while (process.cpuUsage().user < 20e6) for (let i = 0; i < 1e6; i++) Math.random();\n';
const HOLD = 'setTimeout(() => console.log(3), 15_000);\n';

const ROWS: Record<string, Row> = {
  'a right answer': {
    verdict: 'AC',
    source: RIGHT,
    check: (result) => expect(result).toMatchObject({ score: 100, maxScore: 100, finished: true }),
  },
  'a right answer beside stderr': { verdict: 'AC', source: `console.error('debug');\n${RIGHT}` },
  'spaces and blank lines at the end': { verdict: 'AC', source: String.raw`console.log('3 \r\n\n');` },
  'a number within the tolerance': {
    verdict: 'AC',
    source: 'console.log(3.0000001);',
    spec: { checker: { float: 1e-6 } },
  },
  'a wrong answer': {
    verdict: 'WA',
    source: WRONG,
    check: ({ score, cases }) => {
      expect(score).toBe(0);
      expect(cases[0].input.text).toBe('1 2\n');
      expect(cases[0].difference).toMatchObject({ expected: { after: '3\n' }, actual: { after: '4\n' } });
    },
  },
  'no output': { verdict: 'WA', source: READ },
  'the right tokens on other lines': { verdict: 'PE', source: 'console.log(1, 2);', output: '1\n2\n' },
  'a busy loop': { verdict: 'TLE', source: SPIN, limits: { time: '100ms' }, message: /^CPU time .* 100 ms/ },
  'a long sleep': { verdict: 'TLE', source: HOLD, limits: { time: '300ms' }, message: /^wall time .* 1.6 s/ },
  'buffers past the limit': {
    verdict: 'MLE',
    source: `globalThis.kept = Buffer.alloc(200 * 2 ** 20, 1);\n${HOLD}`,
    limits: { memory: '96MB' },
    check: ({ memoryBytes }) => expect(memoryBytes).toBeGreaterThan(96 * MB),
  },
  'objects past the heap': {
    verdict: 'MLE',
    source: 'const kept = []; for (let i = 0; i < 400; i++) kept.push(Array(1e5).fill(i)); console.log(kept.length);',
    limits: { memory: '96MB' },
  },
  'too much on stdout': { verdict: 'OLE', source: "console.log('3'.repeat(3e6));", limits: { output: '1MB' } },
  'too much on stdout and stderr together': {
    verdict: 'OLE',
    source: "console.error('x'.repeat(7e5)); console.log('3' + ' '.repeat(7e5));",
    limits: { output: '1MB' },
  },
  'an exception': {
    verdict: 'RE',
    source: `${READ}enum Unused { A }\nthrow new RangeError('too far');\n`,
    message: /RangeError: too far at .*solution\.ts:3/,
  },
  'an exit code after the right answer': { verdict: 'RE', source: `${RIGHT}process.exit(7);`, message: /exit code 7/ },
  'a signal': { verdict: 'RE', source: 'process.abort();', message: /SIGABRT/ },
  'a syntax error': {
    verdict: 'CE',
    source: `${READ}console.log(a + ;\n`,
    message: /solution\.ts:2/,
    check: (result) => expect(result).toMatchObject({ score: 0, cases: [] }),
  },
  'a missing toolchain': {
    verdict: 'JE',
    file: 'solution.py',
    source: 'print(3)',
    message: /no-such-python/,
    check: ({ score }) => expect(score).toBeNull(),
  },
};

describe.each(RUNNERS)('under the %s runner', (runner) => {
  itJudges(ROWS, {
    flags: ['--runner', runner, '--jobs', '2'],
    settings: { languages: { python: { command: 'no-such-python' } } },
  });
});
