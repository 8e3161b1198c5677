import type { Language } from './language.ts';
import { type Dialect, locateCompiler } from './native.ts';

const dialect: Dialect = {
  name: 'c',
  commands: ['gcc', 'cc', 'clang'],
  flags: ['-O2', '-std=gnu11'],
  extensions: ['.c'],
  installHint: 'Install a C compiler: `apt install gcc`, or `xcode-select --install` on macOS.',
};

export const c: Language = {
  id: 'c',
  extensions: dialect.extensions,
  companions: ['.h', '.inc'],
  echo: '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n',
  locate: (settings) => locateCompiler(dialect, settings),
};
