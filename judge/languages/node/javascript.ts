import { USUAL_MAIN } from '../imports.ts';
import type { BuiltInLanguage } from '../language.ts';
import { isNodeTest } from '../test-files.ts';
import { NODE_IMPORTS } from './imports.ts';
import { locateNode, NODE_ON_BOJ } from './toolchain.ts';

export const javascript: BuiltInLanguage = {
  id: 'javascript',
  extensions: ['.js', '.mjs', '.cjs'],
  companions: ['.ts', '.mts', '.cts', '.json'],
  imports: NODE_IMPORTS,
  mainPattern: USUAL_MAIN,
  isTest: isNodeTest,
  syntax: 'javascript',
  grammar: 'typescript',
  bojAllowances: { javascript: NODE_ON_BOJ },
  echo: "console.log(require('fs').readFileSync('/dev/stdin', 'utf8'));\n",
  callsFunctions: true,
  locate: locateNode,
};
