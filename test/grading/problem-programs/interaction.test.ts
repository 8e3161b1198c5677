import { describe, expect } from 'vitest';
import { itJudges, type Row } from '../../support/programs.ts';
import { needs, RUNNERS } from '../../support/requirements.ts';

const c = (body: string) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { int n, secret; setbuf(stdout, 0); ${body} }`;
const SECRET = 'fscanf(fopen(argv[1], "r"), "%d", &secret);';
const INTERACTORS = {
  'problems/kattis.c': c(`${SECRET} puts("go"); if (scanf("%d", &n) != 1) return 43;
    return n == secret ? 42 : n < 0 ? 0 : 43;`),
  'problems/relay.c': c('if (scanf("%d", &n) != 1) return 2; fprintf(fopen(argv[2], "w"), "%d", n); return 0;'),
  'problems/compare.c': c(`${SECRET} fscanf(fopen(argv[2], "r"), "%d", &n); return n != secret;`),
};
const kattis = { input: '37', file: 'a.c', spec: { interactor: { program: 'kattis.c', protocol: 'kattis' } } };
const relayed = {
  ...kattis,
  spec: {
    interactor: { program: 'relay.c', protocol: 'testlib' },
    checker: { program: 'compare.c', protocol: 'testlib' },
  },
};

const ROWS: Record<string, Row> = {
  'the right word': { ...kattis, verdict: 'AC', source: c('getchar(); puts("37");') },
  'a wrong word, and a crash at once': { ...kattis, verdict: 'WA', source: c('puts("1"); abort();') },
  'a wrong word, and a crash on end-of-file': {
    ...{ ...kattis, verdict: 'WA' },
    source: c('puts("1"); while (getchar() != EOF); return 1;'),
  },
  'a crash before a word': { ...kattis, verdict: 'RE', source: c('abort();') },
  'the right word, and then a crash': { ...kattis, verdict: 'RE', source: c('puts("37"); return 3;') },
  'both sides wait': {
    ...{ ...kattis, verdict: 'TLE', limits: { time: '100ms' }, message: /flush/ },
    source: c('while (getchar() != EOF);'),
  },
  'the interactor breaks its protocol': { ...kattis, verdict: 'JE', source: c('puts("-1"); abort();') },
  'a checker accepts tout': { ...relayed, verdict: 'AC', source: c('puts("37");') },
  'a checker rejects tout': { ...relayed, verdict: 'WA', source: c('puts("36");') },
};

describe.runIf(needs('gcc')).each(RUNNERS)('interaction on the %s runner', (runner) => {
  const prying: Row = {
    ...{ ...kattis, verdict: 'RE', file: 'a.js' },
    source: `const fs = require('fs'); let seen = fs.readSync(0, Buffer.alloc(3)) && 0;
      for (let n = 0; n < 999; n++) try { seen += fs.readFileSync('../cwd-' + String(n).padStart(8, '0') + '/input').length; } catch {}
      console.error(seen); process.exit(1);`,
    check: ({ cases }) => expect(cases[0].stderr).toBe('0\n'),
  };
  const rows = { ...ROWS, "the interactor's files are out of reach": prying };
  itJudges(rows, { files: INTERACTORS, flags: ['--runner', runner] });
});
