import { USUAL_MAIN } from '../imports.ts';
import type { BuiltInLanguage } from '../language.ts';
import { isNodeTest } from '../test-files.ts';
import { NODE_IMPORTS } from './imports.ts';
import { locateNode, NODE_ON_BOJ } from './toolchain.ts';
import { withTypeCheck } from './type-check.ts';

export const typescript: BuiltInLanguage = {
  id: 'typescript',
  extensions: ['.ts', '.mts', '.cts'],
  companions: ['.js', '.mjs', '.cjs', '.json'],
  imports: NODE_IMPORTS,
  mainPattern: USUAL_MAIN,
  isTest: isNodeTest,
  syntax: 'javascript',
  grammar: 'typescript',
  // We do not know BOJ's figures for TypeScript, so it gets those of JavaScript.
  bojAllowances: { typescript: NODE_ON_BOJ },
  echo: "import { readFileSync } from 'node:fs';\nconst text: string = readFileSync(0, 'utf8');\nconsole.log(text);\n",
  callsFunctions: true,
  locate: async (settings) => withTypeCheck(await locateNode(settings)),
};
