// JavaScript gives undefined for a misspelt member, where Python throws an AttributeError that names it. The TypeError
// that follows is the same as for an empty list's `pop().value`, so only the solution's code tells the two apart.

import { codeOf } from '../../../files/code.ts';
import { escapePattern } from '../../../model/escape-pattern.ts';
import type { LoadedSolution } from './find.ts';
import { isHolder, readOrSkip } from './names.ts';

const { getOwnPropertyDescriptors, getPrototypeOf, values } = Object;
const { toString: sourceOf } = Function.prototype;
const ENGINE_MESSAGE = /\bundefined\b|is not iterable/;
/** The key that was used on undefined, in the words of V8, Firefox and Safari. */
const USED_KEY =
  /^Cannot (?:read|set) properties of undefined \(\w+ '(.*)'\)$|^can't access property "?(.*?)"?, |\(evaluating '.*\.([\w$]+)'\)$/s;
/** Such code may set a member whose name it does not spell. */
const SETS_ANY_MEMBER = /\bthis\s*\[|\b(?:assign|definePropert\w+|set)\(\s*this\s*,/;

/** Says whether the exception came from using a member, such as `this.itmes`, that no code ever gives a value. */
export function isFromUnsetMember(thrown: unknown, solution: LoadedSolution, instance: unknown): boolean {
  if (!(thrown instanceof TypeError) || !ENGINE_MESSAGE.test(thrown.message)) return false;
  const topLevel = values(solution.topLevel).map((read) => readOrSkip(read));
  const code = codeOf(sourcesOf([instance, solution.exported, ...topLevel]), 'javascript');
  if (SETS_ANY_MEMBER.test(code)) return false;
  return [...new Set(code.match(/(?<=\bthis\.)#?[\w$]+/g))].some(
    (name) =>
      isUsedAsIn(thrown.message, name, code) &&
      !mayBeSet(name, code) &&
      !(isHolder(instance) && instance[name] !== undefined),
  );
}

/** Joins the code of these values, and of their methods and base classes. Lists are data, and may be large. */
function sourcesOf(roots: readonly unknown[]): string {
  const holders = new Set(roots.filter((root) => !Array.isArray(root) && !ArrayBuffer.isView(root)).filter(isHolder));
  // A loop over a Set also visits the values that the loop adds.
  for (const holder of holders) {
    if (getPrototypeOf(holder)) holders.add(getPrototypeOf(holder));
    if (isHolder(holder.prototype)) holders.add(holder.prototype);
    for (const { value, get, set } of values(getOwnPropertyDescriptors(holder))) {
      for (const member of [value, get, set]) if (typeof member === 'function') holders.add(member);
    }
  }
  return [...holders].map((holder) => (typeof holder === 'function' ? sourceOf.call(holder) : '')).join('\n;\n');
}

function isUsedAsIn(message: string, name: string, code: string): boolean {
  const member = `\\bthis\\.${escapePattern(name)}(?![\\w$])`;
  const key = USED_KEY.exec(message)?.slice(1).join('');
  // Some messages quote the expression, as in "this.itmes is not iterable".
  if (new RegExp(member).test(message)) return true;
  if (key === undefined) return false;
  const aliases = code.match(new RegExp(`[\\w$]+(?= *= *${member} *[;,\\n])`, 'g')) ?? [];
  const holder = [member, ...aliases.map((alias) => `(?<![\\w$.])${escapePattern(alias)}`)].join('|');
  const dotted = `\\.${escapePattern(key)}(?![\\w$])`;
  return new RegExp(`(?:${holder})\\s*${new RegExp(dotted).test(code) ? dotted : '\\['}`).test(code);
}

/** Any mention may set the member, except a plain read and the declaration of a field with no value. */
function mayBeSet(name: string, code: string): boolean {
  const word = `${escapePattern(name)}(?![\\w$])`;
  const read = `\\bthis\\.${word}(?!\\s*(?:(?:\\|\\||\\?\\?)?=(?!=)|[^;()\\n]*[\\]}]\\s*=(?!=))|\\s*(?:of|in)\\b)`;
  const harmless = `\\bthis\\.${word}(?=\\s*[.[])|${read}|(?<=[{};\\n]\\s*)${word} *[;\\n]`;
  return new RegExp(`(?<![\\w$])${word}`).test(code.replace(new RegExp(harmless, 'g'), ''));
}
