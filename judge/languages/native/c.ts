import { HINTS } from '../../messages/cases.ts';
import { TOOLCHAINS } from '../../messages/machine.ts';
import { USUAL_MAIN } from '../imports.ts';
import type { BuiltInLanguage } from '../language.ts';
import { isNativeTest } from '../test-files.ts';
import { NATIVE_IMPORTS } from './imports.ts';
import { type Dialect, locateCompiler } from './toolchain.ts';

const dialect: Dialect = {
  name: 'c',
  commands: ['gcc', 'cc', 'clang'],
  standard: '-std=gnu11',
  oldHabits: [
    ...['implicit-function-declaration', 'implicit-int', 'int-conversion', 'incompatible-pointer-types'],
    ...['incompatible-function-pointer-types', 'return-mismatch', 'return-type', 'declaration-missing-parameter-type'],
  ],
  extensions: ['.c'],
  installHint: TOOLCHAINS.installC(),
};

export const c: BuiltInLanguage = {
  id: 'c',
  extensions: dialect.extensions,
  companions: ['.h', '.inc'],
  imports: NATIVE_IMPORTS,
  mainPattern: USUAL_MAIN,
  isTest: isNativeTest,
  speedRank: 2,
  syntax: 'c',
  grammar: 'cpp',
  bojAllowances: {},
  exitCodeHint: {
    pattern: /\bvoid\s+main\s*\(/,
    advice: HINTS.voidMain(),
  },
  echo: '#include <stdio.h>\nint main(void) { int c; while ((c = getchar()) != EOF) putchar(c); return 0; }\n',
  locate: (settings) => locateCompiler(dialect, settings),
};
