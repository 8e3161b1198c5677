import { describe } from 'vitest';
import { itJudges } from '../support/programs.ts';
import { outsideFiles, rowsIn } from './rows.ts';

const [c, ts] = [rowsIn('a.c', 'gcc'), rowsIn('a.ts')];
const { root, fromAbove, refused } = outsideFiles();

const ROWS = {
  'system and own headers': c('#include <stdio.h>\n#include "n.h"\n#line 9 "elsewhere.c"\nint main() { puts(N); }', {
    file: 'app/main.c',
    beside: { 'app/n.h': '#define N "3"' },
  }),
  'an absolute #include': c(`#include "${root}/secret.h"`, refused),
  'an #include from above, by a macro': c(`#define PATH "${fromAbove}/valid.h"\n#include PATH`, refused),
  '#line': c(`#line 1 "${root}/secret.txt"\nint x = ;`, refused),
  '.incbin': c(`asm("s: .incbin \\"${root}/secret.txt\\""); extern char s[]; int main() { puts(s); }`, refused),
  'an absolute import': ts(`import data from '${root}/secret.json'; console.log(data)`, refused),
  'an import from above': ts(`import { other } from '${fromAbove}/secret.ts'; other()`, refused),
  'an imported type': ts(`import type { Secret } from '${root}/secret.ts'; const s: Secret = 'guess'`, refused),
};

describe.each([[[]], [['--without', 'landlock']], [['--runner', 'portable']]])('a build, with the flags %j', (flags) =>
  itJudges(ROWS, { flags, settings: { typecheck: true } }),
);
