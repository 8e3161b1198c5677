import { findCompileCause } from '../../model/report/compile-cause.ts';
import type { CaseResult, Result } from '../../model/report/report.ts';

/** What follows a file's name: `a.c:3:5`, `a.ts(3,5)`, `File "a.py", line 3`. */
const LINE_NUMBER = /^(?::|\(|"?,? line )(\d+)/;
const ERROR = /\berror(?:\[\w+\]| TS\d+)?:/;

export interface CompileError {
  readonly cause: string;
  readonly location: CaseResult['location'];
}

/** Finds a CE's first error. A message in another form, such as one of the judge's own, gives undefined. */
export function findCompileError(result: Result): CompileError | undefined {
  if (result.verdict !== 'CE') return undefined;
  const cause = findCompileCause(result.message);
  return cause === undefined ? undefined : { cause, location: findCompileLocation(result) };
}

/** A CE's first error in one line, such as `a.c:4: 'x' undeclared`. */
export function firstErrorLine(result: Result): string | undefined {
  const { cause, location } = findCompileError(result) ?? {};
  return cause && location ? `${location.file}:${location.line}: ${cause}` : cause;
}

/** Finds the line of a source that a CE's first error names. A warning may come before that error. */
export function findCompileLocation({ verdict, message = '', sources = [] }: Result): CaseResult['location'] {
  if (verdict !== 'CE') return undefined;
  const lines = message.split('\n');
  const firstError = Math.max(
    0,
    lines.findIndex((line) => ERROR.test(line)),
  );
  // An error inside a library's template names the solution's line only above itself.
  const nearestFirst = [
    ...lines.slice(firstError, firstError + 2),
    ...lines.slice(0, firstError).reverse(),
    ...lines.slice(firstError + 2),
  ];
  const paths = sources.map(({ path }) => path);
  for (const line of nearestFirst) {
    const location = locationIn(line, paths);
    if (location) return location;
  }
  return undefined;
}

function locationIn(text: string, paths: readonly string[]): CaseResult['location'] {
  // A compiler may name a file without its folder.
  const names = [...paths.map((file) => [file, file]), ...paths.map((file) => [file, file.split('/').at(-1)])];
  for (const [file = '', name = ''] of names) {
    const start = text.indexOf(name);
    if (start < 0 || /[\p{L}\p{N}_.-]/u.test(text[start - 1] ?? '')) continue;
    const line = LINE_NUMBER.exec(text.slice(start + name.length))?.[1];
    if (line) return { file, line: Number(line) };
  }
  return undefined;
}
