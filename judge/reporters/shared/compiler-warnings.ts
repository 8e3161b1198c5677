import type { Result } from '../../model/report/report.ts';
import { proseLines } from './plain-text.ts';

/** Gives each of the compiler's warnings, above the line that it is about. */
export function compilerWarningLines({ compilerWarnings = [], sources }: Result): string[] {
  return compilerWarnings.flatMap(({ file, line, text }) => {
    const source = sources?.find(({ path }) => path === file)?.text.split(/\r\n?|\n/)[line - 1];
    return proseLines(`${file}:${line}: ${text}${source ? `\n    ${source.trim().slice(0, 200)}` : ''}`);
  });
}
