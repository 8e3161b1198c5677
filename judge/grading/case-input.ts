import { excerptOf } from '../checkers/excerpt.ts';
import { keyOf } from '../files/hash.ts';
import type { Case } from '../model/problem.ts';
import type { Excerpt } from '../model/report/report.ts';

type CaseInput = Pick<Case, 'input' | 'argv' | 'files'>;

/** A hash of all that a case gives a solution. Two cases with the same one are the same test. */
export function hashInput({ input, argv, files }: CaseInput): string {
  return argv || files ? keyOf([input, argv, files]) : input.hash;
}

/** Shows the start of what a case gives a solution: its arguments, its files and its stdin. */
export function excerptInput({ input, argv, files = {} }: CaseInput, maxBytes: number): Excerpt {
  const named = Object.entries(files);
  if (!argv && named.length === 0) return excerptOf(input, maxBytes);
  const shown = [...named.map(([name, file]) => [`File ${name}`, file] as const), ['Stdin', input] as const];
  const sections = shown
    .filter(([heading, content]) => heading !== 'Stdin' || content.sizeBytes > 0)
    .map(([heading, content], _, all) => {
      const { text, cut } = excerptOf(content, Math.ceil(maxBytes / all.length));
      return `${heading}:\n${text}${cut ? '…\n' : ''}`;
    });
  const words = argv?.map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))).join(' ');
  const text = [...(argv ? [`Arguments: ${words}\n`] : []), ...sections].join('');
  return { text: text.slice(0, 2 * maxBytes), cut: text.length > 2 * maxBytes };
}
