import { TOOLCHAINS } from '../../messages/machine.ts';
import { USUAL_MAIN } from '../imports.ts';
import type { BuiltInLanguage } from '../language.ts';
import { isNativeTest } from '../test-files.ts';
import { NATIVE_IMPORTS } from './imports.ts';
import { type Dialect, locateCompiler } from './toolchain.ts';

const dialect: Dialect = {
  name: 'c++',
  commands: ['g++', 'c++', 'clang++'],
  standard: '-std=gnu++17',
  oldHabits: ['narrowing', 'register', 'reserved-user-defined-literal', 'template-body'],
  onceImplied: ['cstdint', 'algorithm'],
  // Older compilers know C++23 only as 2b.
  laterStandards: ['-std=gnu++20', '-std=gnu++2b'],
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  installHint: TOOLCHAINS.installCpp(),
};

export const cpp: BuiltInLanguage = {
  id: 'cpp',
  extensions: dialect.extensions,
  companions: ['.h', '.hpp', '.hh', '.hxx', '.inc', '.tpp'],
  imports: NATIVE_IMPORTS,
  mainPattern: USUAL_MAIN,
  isTest: isNativeTest,
  speedRank: 1,
  syntax: 'c',
  grammar: 'cpp',
  bojAllowances: {},
  kattisExtensions: ['.C'],
  echo: '#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }\n',
  locate: (settings) => locateCompiler(dialect, settings),
};
