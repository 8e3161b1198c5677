import { BUILD_ERRORS, BUILD_FAULTS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import type { Part } from '../../messages/message.ts';
import { joinParts, verbatim } from '../../messages/message.ts';
import { distinctMessages } from '../../messages/words.ts';
import { CompileError } from '../language.ts';
import type { Unit } from './units.ts';

const PLACE = /^\.java\/.+?\.java(?=:)/gm;
const BEFORE_DIAGNOSTIC = /^(?=\.java\/.+?\.java:|Note: |\d+ (?:error|warning)s?$)/m;
const ERROR_HEAD = /^.+?\.java:\d+: error: /;
/** javac quotes one line of the source, and puts a caret below it. */
const QUOTED_SOURCE = /\n.*\r?\n[ \t]*\^(?=\n|$)/;
const SYNTAX_ERROR =
  /^.+?\.java:\d+: error: (.* expected$|illegal (start|char)|unclosed |reached end of file|not a st)/m;

/** Turns javac's output into the error to throw. It has the real file names, and no line of a driver or a suite. */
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
    const describe = broken.owner === 'driver' ? BUILD_FAULTS.driverSyntax : BUILD_FAULTS.providedSyntax;
    return new MessageError(describe({ error: withRealNames(broken.text.split('\n')[0] ?? '') }));
  }
  if (errors.length > 0 && errors.every(isSecret)) {
    const reasons = distinctMessages(errors.map(({ text }) => describeDriverError(text)));
    const heading = errors[0]?.owner === 'suite' ? BUILD_ERRORS.suiteErrors() : BUILD_ERRORS.driverErrors();
    return new CompileError(joinParts([heading, ...reasons], '\n'));
  }
  const hasDriver = units.some(isSecret);
  const shown = diagnostics.filter(
    ({ text, owner }) => !isSecret({ owner }) && !(hasDriver && /^(Note: |\d)/.test(text)),
  );
  return new CompileError(verbatim(withRealNames(shown.map(({ text }) => text).join(''))));
}

function isSecret({ owner }: Partial<Pick<Unit, 'owner'>>): boolean {
  return owner === 'driver' || owner === 'suite';
}

function describeDriverError(diagnostic: string): Part {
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
