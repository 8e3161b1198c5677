import type { Language } from '../language.ts';
import { locateNode } from './toolchain.ts';

export const javascript: Language = {
  id: 'javascript',
  extensions: ['.js', '.mjs', '.cjs'],
  companions: ['.ts', '.mts', '.cts', '.json'],
  echo: "console.log(require('fs').readFileSync('/dev/stdin', 'utf8'));\n",
  locate: locateNode,
};
