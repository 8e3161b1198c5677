import { codeOf, withoutComments } from '../../files/code.ts';
import type { Framework } from '../../model/suites.ts';
import { USUAL_MAIN } from '../imports.ts';
import type { BuiltInLanguage } from '../language.ts';
import { isNodeTest } from '../test-files.ts';
import { NODE_IMPORTS } from './imports.ts';
import { locateNode, NODE_ON_BOJ } from './toolchain.ts';

const OTHER_FRAMEWORK = /(?:from|require\s*\()\s*['"](?:node:test|bun:test|mocha|ava|tape?)['"]/;
const DECLARES_TEST = /(?<![\w$.])[xf]?(?:describe|it|test)\s*[.(]/;

/** Jest's files run on vitest's runner too. */
function frameworkOf(text: string): Framework | undefined {
  const written = withoutComments(text, 'javascript');
  if (/['"](?:vitest|@jest\/globals)['"]/.test(written)) return 'vitest';
  return DECLARES_TEST.test(codeOf(text, 'javascript')) && !OTHER_FRAMEWORK.test(written) ? 'vitest' : undefined;
}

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
  frameworkOf,
  locate: locateNode,
};
