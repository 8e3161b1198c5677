import { codeOf, withoutComments } from '../files/code.ts';
import { findBuiltIn } from '../languages/registry.ts';
import { memoize } from '../model/memoize.ts';

const NAME = String.raw`(?<![\p{L}\p{N}_$])([\p{L}_$][\p{L}\p{N}_$]{0,99})`;
const PARAMETERS = String.raw`\((?:[^(){};]|\([^(){};]{0,200}\)){0,600}\)`;
/** `f(a) {` is a function or a method. A return type, `const` or `throws` may stand before the brace. */
const WITH_BODY = String.raw`${NAME}\s{0,9}${PARAMETERS}\s{0,99}(?:(?::|->|const\b|noexcept\b|throws\b)[^(){};=]{0,200})?\{`;
const BY_KEYWORD = String.raw`\b(?:def|fn|fun|func|function)[ *]{1,9}${NAME}`;
const TYPE = String.raw`\b(?:class|struct|record|enum)\s{1,9}${NAME}(?!\s{0,9}[;*]| [a-z_]\w{0,99} ?[;,)=])`;
const IS_IMPORTED = String.raw`(?! {0,9}(?:await )?(?:require|import)\b)`;
const VARIABLE = String.raw`^(?:export )?(?:(?:const|let|var) |(?:module\.)?exports\.)?${NAME} ?(?::[^\n]{1,200}?)?=(?![=>])${IS_IMPORTED}`;
const PROPERTY = String.raw`${NAME} ?[:=] ?(?:async )?(?:function\b|(?:${PARAMETERS}|\w{1,99}) ?=>)`;
const EXPORTED_AS = String.raw`\bas ${NAME}(?=[^{}]{0,600}\}(?!\s{0,9}from\b))(?<=\bexport\s{0,9}\{[^{}]{0,600})`;
const EXPORTED_KEY = String.raw`${NAME} ?: ?[\w$]{1,99}\s{0,9}[,}](?<=\b(?:exports ?=|export default)\s{0,9}\{[^{}]{0,600}\}?)`;

const PATTERNS = {
  c: [TYPE, BY_KEYWORD, WITH_BODY],
  rust: [TYPE, BY_KEYWORD, WITH_BODY],
  javascript: [TYPE, BY_KEYWORD, WITH_BODY, VARIABLE, PROPERTY, EXPORTED_AS, EXPORTED_KEY],
  python: [TYPE, BY_KEYWORD, VARIABLE],
};
const NO_DEFINITION = new Set(['if', 'for', 'while', 'switch', 'catch', 'try', 'function', 'constructor', 'main']);

/** `keepEven` and `keep_even` are one name. */
export function foldName(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

const CLASS_PATTERNS = [TYPE, String.raw`${NAME} ?= ?class\b`, String.raw`\bfunction (\p{Lu}[\p{L}\p{N}_$]{0,99})`];
const compile = memoize((pattern: string) => new RegExp(pattern, 'gmu'));

interface Definitions {
  readonly all: ReadonlySet<string>;
  readonly classes: ReadonlySet<string>;
}

/** A search asks about the files of one folder several times in a row. */
const latest: { text: string; language: string; found: Definitions }[] = [];
const MOST_REMEMBERED = 32;

/** Lists the functions, methods and classes that a text seems to define, as folded names. It parses nothing. */
export function findDefinitions(text: string, language: string): Definitions {
  const known = latest.find((one) => one.text === text && one.language === language);
  if (known) return known.found;
  const syntax = findBuiltIn(language)?.syntax ?? 'c';
  const code = codeOf(text, syntax);
  const namesOf = (patterns: readonly string[]): Set<string> => {
    const matches = patterns.flatMap((pattern) => [...code.matchAll(compile(pattern))]);
    return new Set(matches.map(([, name = '']) => foldName(name)).filter((name) => !NO_DEFINITION.has(name)));
  };
  const found = { all: namesOf(PATTERNS[syntax]), classes: namesOf(CLASS_PATTERNS) };
  if (latest.push({ text, language, found }) > MOST_REMEMBERED) latest.shift();
  return found;
}

/** Lists the folded names that a text uses and does not define. */
export function findOpenNames(text: string, language: string): Set<string> {
  const { all } = findDefinitions(text, language);
  const words = codeOf(text, findBuiltIn(language)?.syntax).match(new RegExp(NAME, 'gu')) ?? [];
  return new Set(words.map(foldName).filter((name) => !all.has(name)));
}

/** Lists the folded words of a text's code and strings. */
export function findWords(text: string, language: string): Set<string> {
  const words = withoutComments(text, findBuiltIn(language)?.syntax ?? 'c').match(new RegExp(NAME, 'gu')) ?? [];
  return new Set(words.map(foldName));
}
