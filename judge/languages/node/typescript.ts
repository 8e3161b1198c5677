import type { Language } from '../language.ts';
import { locateNode } from './toolchain.ts';
import { withTypeCheck } from './type-check.ts';

export const typescript: Language = {
  id: 'typescript',
  extensions: ['.ts', '.mts', '.cts'],
  companions: ['.js', '.mjs', '.cjs', '.json'],
  echo: "import { readFileSync } from 'node:fs';\nconst text: string = readFileSync(0, 'utf8');\nconsole.log(text);\n",
  locate: async (settings) => withTypeCheck(await locateNode(settings)),
};
