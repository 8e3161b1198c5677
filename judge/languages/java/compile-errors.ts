import { BUILD_ERRORS } from '../../messages/builds.ts';
import { CompileError } from '../language.ts';
import type { Unit } from './units.ts';

const PLACE = /^\.java\/.+?\.java(?=:)/gm;
const BEFORE_DIAGNOSTIC = /^(?=\.java\/.+?\.java:|Note: |\d+ (?:error|warning)s?$)/m;
const ERROR_HEAD = /^.+?\.java:\d+: error: /;
/** javac quotes one line of the source, and puts a caret below it. */
const QUOTED_SOURCE = /\n.*\r?\n[ \t]*\^(?=\n|$)/;
const SYNTAX_ERROR =
  /^.+?\.java:\d+: error: (.* expected$|illegal (start|char)|unclosed |reached end of file|not a st)/m;

/** Turns javac's output into the error to throw. It has the real file names, and no line of the driver. */
export function explainFailure(output: string, units: readonly Unit[]): Error {
  const withRealNames = (text: string): string =>
    text.replace(PLACE, (filed) => units.find((unit) => unit.filed === filed)?.path ?? filed);
  const diagnostics = output.split(BEFORE_DIAGNOSTIC).map((text) => {
    return { text, owner: units.find(({ filed }) => text.startsWith(`${filed}:`))?.owner };
  });
  const errors = diagnostics.filter(({ text }) => ERROR_HEAD.test(text));
  // No solution can cause a syntax error in another file.
  const broken = errors.find(({ text, owner }) => owner && owner !== 'student' && SYNTAX_ERROR.test(text));
  if (broken) {
    const what = broken.owner === 'driver' ? "The problem's driver" : 'A file that the problem provides';
    return new Error(`${what} has a syntax error: ${withRealNames(broken.text.split('\n')[0] ?? '')}`);
  }
  if (errors.length > 0 && errors.every(({ owner }) => owner === 'driver')) {
    const reasons = new Set(errors.map(({ text }) => describeDriverError(text)));
    return new CompileError([BUILD_ERRORS.driverErrors(), ...reasons].join('\n'));
  }
  const hasDriver = units.some(({ owner }) => owner === 'driver');
  const shown = diagnostics.filter(
    ({ text, owner }) => owner !== 'driver' && !(hasDriver && /^(Note: |\d)/.test(text)),
  );
  return new CompileError(withRealNames(shown.map(({ text }) => text).join('')));
}

function describeDriverError(diagnostic: string): string {
  const text = diagnostic.replace(QUOTED_SOURCE, '').replace(ERROR_HEAD, '').replaceAll('$Driver', '').trimEnd();
  const [, kind = '', symbol] = /^ +symbol: +(\w+) (.+)/m.exec(text) ?? [];
  if (!symbol) return `- ${text}`;
  // javac calls the X of X.f() a variable when no class has that name.
  if (kind === 'class' || (kind === 'variable' && /^\p{Lu}.*\p{Ll}/u.test(symbol)))
    return BUILD_ERRORS.needsClass({ name: symbol });
  const [, owner] = /^ +location: +(?:variable \S+ of type|class|interface) (.+)/m.exec(text) ?? [];
  return owner
    ? BUILD_ERRORS.needsMember({ kind, name: symbol, owner })
    : BUILD_ERRORS.needsSymbol({ kind, name: symbol });
}
