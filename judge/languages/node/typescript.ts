import type { BuiltInLanguage } from '../language.ts';
import { javascript } from './javascript.ts';
import { locateNode, NODE_ON_BOJ } from './toolchain.ts';
import { withTypeCheck } from './type-check.ts';

export const typescript: BuiltInLanguage = {
  ...javascript,
  id: 'typescript',
  extensions: ['.ts', '.mts', '.cts'],
  companions: ['.js', '.mjs', '.cjs', '.json'],
  // We do not know BOJ's figures for TypeScript, so it gets those of JavaScript.
  bojAllowances: { typescript: NODE_ON_BOJ },
  echo: "import { readFileSync } from 'node:fs';\nconst text: string = readFileSync(0, 'utf8');\nconsole.log(text);\n",
  locate: async (settings) => withTypeCheck(await locateNode(settings)),
};
