// Reads the function that a site calls, and its types, from solutions. It parses nothing.
import { extname } from 'node:path';
import { foldName } from '../../../discovery/definitions.ts';
import { codeOf } from '../../../files/code.ts';
import { groupBy } from '../../../model/group-by.ts';

export interface Source {
  readonly path: string;
  readonly text: string;
}

/** `other` is a type that no case can hold, such as a graph's node or a site's own interface. */
export type Kind = 'ListNode' | 'ListNode[]' | 'TreeNode' | 'void' | 'text' | 'float' | 'plain' | 'other';

/** A kind is undefined where no solution declares it. */
export interface Signature {
  readonly name: string;
  readonly args: readonly (Kind | undefined)[];
  readonly returns?: Kind;
}

interface Definition extends Signature {
  readonly names: readonly string[];
  readonly offset: number;
}

const PLAIN_WORDS =
  /^(?:int|integer|long|short|unsigned|u?int\d+_t|ll|bool|boolean|char|character|str|string|float|double|number|bigint|list|arraylist|array|vector|tuple)$/i;
const IGNORED_WORDS = /^(?:any|optional|null|none|undefined|void|const|final|std|struct|typing|public|static)$/i;
const C_METHOD = /(?<returns>[\w<>[\]*&:, ]{1,80}?)[ *&]+(?<name>\w+) *\((?<list>[^()]*)\)[\w\s]*\{/g;
const PYTHON_METHOD = /^ *def (?<name>\w+)\((?<list>[^()]*)\)\s*(?:->(?<returns>[^:]+))?:/gm;
const SCRIPT_FUNCTION =
  /(?:function +(?<name>\w+)|(?:var|let|const) +(?<variable>\w+) *= *(?:function *\w*)?) *\((?<list>[^()]*)\)\s*(?::(?<returns>[^{=;]+))?(?:\{|=>)/g;

/** Finds the one function of `count` parameters on which most solutions agree. A known `name` settles the choice. */
export function findSignature(
  sources: readonly Source[],
  { count, names, name }: { count: number; names: readonly string[]; name?: string },
): Signature | undefined {
  const entries = sources.flatMap((source) => {
    const { code, definitions } = readDefinitions(source);
    const fitting = definitions.filter((one) => one.args.length === count);
    if (name) return fitting.filter((one) => foldName(one.name) === foldName(name));
    const uncalled = fitting.filter((one) => !isCalled(one, definitions, code));
    const alike = uncalled.filter((one) => foldName(one.names.join()) === foldName(names.join()));
    return [uncalled, alike].find(({ length }) => length === 1) ?? [];
  });
  const [most, next] = [...groupBy(entries, (one) => one.name).values()].sort((a, b) => b.length - a.length);
  if (!most?.[0] || (!name && most.length === next?.length)) return undefined;
  const args = most[0].args.map((_, index) => commonKind(most.map((one) => one.args[index])));
  return { name: name ?? most[0].name, args, returns: commonKind(most.map((one) => one.returns)) };
}

/** Whether a solution defines the function, with any parameters. */
export function definesFunction(sources: readonly Source[], name: string): boolean {
  return sources.some((source) => readDefinitions(source).definitions.some((one) => one.name === name));
}

/** Whether a solution without types ends by returning a string, as Programmers' starting code `answer = ''` does. */
export function returnsText({ text }: Source): boolean {
  const returned = [...text.matchAll(/\breturn +([^\n;]+)/g)].at(-1)?.[1]?.trim() ?? '';
  if (/^(?:(?:''|"")\.join|str|String)\([^()]*\)$|^[\w.()]+\.(?:join\([^()]*\)|toString\(\d*\))$/.test(returned))
    return true;
  const name = /^(\w+)(?:\[::-1\])?$/.exec(returned)?.[1];
  const values = name ? [...text.matchAll(new RegExp(String.raw`\b${name} *=(?!=) *(.*)`, 'g'))] : [];
  return values.length > 0 && values.every(([, value = '']) => /^['"]/.test(value) || value.includes(`+ ${name}`));
}

function commonKind(kinds: readonly (Kind | undefined)[]): Kind | undefined {
  const known = kinds.filter((kind) => kind !== undefined);
  const [most] = [...groupBy(known, (kind) => kind).values()].sort((a, b) => b.length - a.length);
  // TypeScript's `number` does not tell a float from an integer.
  return most?.[0] === 'plain' && known.includes('float') ? 'float' : most?.[0];
}

/** Whether another function calls this one, which makes it a helper. */
function isCalled(one: Definition, all: readonly Definition[], code: string): boolean {
  const end = all.find(({ offset }) => offset > one.offset)?.offset ?? code.length;
  const isLast = end === code.length;
  const calls = [...code.matchAll(new RegExp(String.raw`(?<![\w.])(?:self\.|this\.)?${one.name} *\(`, 'g'))];
  return calls.some(({ index }) => index >= (all[0]?.offset ?? 0) && (index < one.offset || (index >= end && !isLast)));
}

function readDefinitions({ path, text }: Source): { code: string; definitions: Definition[] } {
  const extension = extname(path).toLowerCase();
  const isScript = /^\.[cm]?[jt]s$/.test(extension);
  const isPython = extension === '.py';
  if (!isScript && !isPython && !/^\.(?:java|cpp|cc|cs)$/.test(extension)) return { code: '', definitions: [] };
  const code = codeOf(text, isScript ? 'javascript' : isPython ? 'python' : 'c');
  const start = isScript ? 0 : Math.max(0, code.search(/\bclass Solution\b/));
  const pattern = isScript ? SCRIPT_FUNCTION : isPython ? PYTHON_METHOD : C_METHOD;
  const definitions = [...code.matchAll(pattern)].flatMap(({ groups = {}, index, 0: whole }) => {
    const name = groups.name ?? groups.variable ?? '';
    const before = code.slice(start, index);
    const depth = before.split('{').length - before.split('}').length;
    const isMethod = /^\s*self\b/.test(groups.list ?? '');
    const isOuter = isPython
      ? whole.startsWith('def') || (isMethod && !/\nclass /.test(before))
      : depth === (isScript || !before.startsWith('class Solution') ? 0 : 1);
    if (index < start || !isOuter || /^(?:_|main$|Solution$)/.test(name) || /\bprivate\b/.test(whole)) return [];
    const parameters = splitList(groups.list ?? '').slice(isMethod ? 1 : 0);
    const pairs = parameters.map((one) => {
      if (isScript || isPython) return /^(\w+)\??\s*(?::([^=]+))?/.exec(one)?.slice(1) ?? [];
      return /^(.*?)(\w+)[[\] ]*$/s.exec(one)?.slice(1).reverse() ?? [];
    });
    // LeetCode's JavaScript and Python 2 declare their types in a comment.
    const comment = isScript
      ? (/\/\*\*(?:(?!\/\*\*).)*\*\/\s*$/s.exec(text.slice(Math.max(0, index - 1000), index))?.[0] ?? '')
      : (/^\s*""".*?"""/s.exec(text.slice(index + whole.length))?.[0] ?? '');
    const noted = (tag: string): string | undefined => new RegExp(tag).exec(comment)?.slice(1).find(Boolean);
    const args = pairs.map(([one, type]) => kindOf(type ?? noted(`@param \\{(.+)\\} ${one}\\b|:type ${one}:(.+)`)));
    const returns = kindOf(groups.returns ?? noted('@returns? \\{(.+?)\\}|:rtype: *(\\S+)'));
    return { name, args, returns, names: pairs.map(([one = '']) => one), offset: index };
  });
  return { code, definitions };
}

/** Splits at the commas that are outside all brackets. */
function splitList(list: string): string[] {
  let depth = 0;
  const marked = list.replace(/[<[{,\]}>]/g, (sign) => {
    if (sign === ',') return depth === 0 ? '\0' : sign;
    depth += '<[{'.includes(sign) ? 1 : -1;
    return sign;
  });
  return marked.split('\0').flatMap((one) => one.trim() || []);
}

function kindOf(type = ''): Kind | undefined {
  const words = (type.match(/\w+/g) ?? []).filter((word) => !IGNORED_WORDS.test(word));
  if (words.length === 0) return /\b(?:void|None)\b/.test(type) ? 'void' : undefined;
  const own = words.filter((word) => !PLAIN_WORDS.test(word));
  const isList = /\[\s*\]|\b(?:list|arraylist|array|vector)\b/i.test(type);
  if (own.length === 0) {
    if (words.some((word) => /^(?:float|double)$/i.test(word))) return 'float';
    return !isList && /^str(?:ing)?$/i.test(words.join()) ? 'text' : 'plain';
  }
  if (own.join() === 'ListNode') return isList ? 'ListNode[]' : 'ListNode';
  return own.join() === 'TreeNode' && !isList ? 'TreeNode' : 'other';
}
