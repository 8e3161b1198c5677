import { describe, expect, it } from 'vitest';
import { folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { itJudges } from '../support/programs.ts';
import { RIGHT, sumProblem } from '../support/sum.ts';
import { rowsIn } from './rows.ts';

const [ts, c, rust] = [rowsIn('a.ts'), rowsIn('a.c', 'gcc'), rowsIn('a b.rs', 'rustc')];
const MISSING = { command: 'no-such-toolchain' };

describe('judge.yaml', () =>
  itJudges(
    {
      'a type error': ts('\nconst x: string = 3', { verdict: 'CE', message: /^a\.ts:2:7: error TS2322/ }),
      'untyped callbacks': ts("require('os').EOL.split('').map((one) => console.log(3))", { file: 'A.TS' }),
      'a library, by name': ts("import { n } from 'three'; console.log(n)"),
      'a library and flags for C': c('#include <stdio.h>\n#include <one.h>\nint main() { printf("%d", ONE + TWO); }'),
      'a missing toolchain': rowsIn('a.java')('class A {}', { verdict: 'JE', message: /not found\. Install a JDK/ }),
      'an allowance': rowsIn('a.js')('Buffer.alloc(100 << 20, 1); console.log(3)', { limits: { memory: '64MB' } }),
      'a definition that replaces a built-in language': rust('#[cfg(defined)] fn main() { println!("3"); }'),
      'its compile error': rust('fn main() { x }', { verdict: 'CE', message: /cannot find value `x`/ }),
      'a new interpreted language': rowsIn('a.sh')('read a b; echo $((a + b))'),
    },
    {
      files: { 'lib/three.ts': 'export const n: number = 3;', 'lib/one.h': '#define ONE 1' },
      settings: {
        typecheck: true,
        libraries: ['lib'],
        allowances: { javascript: { memory: 'x2 + 128MB' }, rust: { time: 'x2' } },
        languages: {
          c: { flags: '-O1 -DTWO=2' },
          java: MISSING,
          shell: { extensions: ['.sh'], run: 'sh {source}' },
          rust: {
            extensions: ['.rs'],
            home: 'rustc --print sysroot',
            run: '{program}',
            build: 'rustc -O --cfg defined --edition 2021 --crate-name solution -o {program} {source}',
          },
        },
      },
    },
  ));

describe('flags that the toolchain refuses', () =>
  itJudges(
    {
      'a compiler': c('int main() {}', { verdict: 'JE', message: /languages\.c in judge\.yaml/ }),
      'an interpreter': ts(RIGHT, { verdict: 'JE', message: /Correct `flags`/ }),
    },
    { settings: { languages: { c: { flags: '-std=none' }, typescript: { flags: '--no-such-flag' } } } },
  ));

describe('a build that fails', () => {
  const printing = (line: string, verdict: 'CE' | 'JE') => ({
    file: 'a.sh',
    source: `echo '${line}'; exit 1`,
    verdict,
  });
  itJudges(
    {
      'its helper was killed': printing('g++: fatal error: Killed signal terminated program cc1plus', 'JE'),
      'no process was left': printing(
        'gcc: fatal error: cannot execute cc1: vfork: Resource temporarily unavailable',
        'JE',
      ),
      'the source only says so': printing('a.c:1:2: error: #error gcc: fatal error: Killed signal', 'CE'),
    },
    { settings: { languages: { shell: { extensions: ['.sh'], build: 'sh {source}', run: '{program}' } } } },
  );
});

it('doctor tells a working language from a missing one and an untried one', async () => {
  const shell = { extensions: ['.sh'], run: 'sh {source}' };
  const languages = { python: MISSING, c: MISSING, cpp: MISSING, java: MISSING, rust: MISSING, shell };
  const files = { ...sumProblem(), 'solutions/sum/a.ts': RIGHT, 'judge.yaml': { typecheck: true, languages } };
  const { stdout } = await judge(folderOf(files), ['doctor']);
  expect(stdout).toMatch(/typescript +\d+ ms +[\d.]+ MB +Node/);
  expect(stdout).toMatch(/python +missing\n.*Install Python/);
  expect(stdout).toMatch(/shell +untried/);
});
