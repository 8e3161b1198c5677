import { isScalar } from 'yaml';
import { type KeyType, Numeral, Tuple, TypedMap, type Value, writeValue } from '../../checkers/calls/values.ts';
import { describeMisreading } from './data.ts';
import type { Parsed } from './quantities.ts';
import { quoted } from './schema-errors.ts';
import type { SyntaxDiagnostic } from './syntax-errors.ts';
import { type Tree, TUPLE_TAG } from './tree.ts';

const DECIMAL = /^(-?)(0|[1-9]\d*|(?=\.\d))(\.\d*)?([eE][+-]?\d+)?$/;
/** Leading zeros, a plus, underscores or another base. YAML's versions disagree on these, or lose how they look. */
const UNCLEAR_NUMBER = /^[+-]?((\d[\d_]*(\.[\d_]*)?|\.\d[\d_]*)([eE][+-]?\d+)?|0x[\da-fA-F_]+|0o[0-7_]+|0b[01_]+)$/;
const TUPLE = /^\(([^()]*$|.*,)/;

/** Words that are a value in some language, and only text in YAML. */
const FOREIGN_WORDS: readonly (readonly [RegExp, string])[] = [
  [/^(None|nil|undefined)$/, 'null'],
  [/^(NaN|nan)$/, '.nan'],
  [/^\+?(Infinity|inf)$/, '.inf'],
  [/^-(Infinity|inf)$/, '-.inf'],
];

export interface TypedValue {
  /** The value means nothing if there are errors. */
  readonly value: Value;
  readonly errors: readonly SyntaxDiagnostic[];
}

/** Gives a tree the types of YAML 1.2, and refuses a scalar whose type is unclear. `key` is for messages. */
export function typeValue(text: string, key: string, root: Tree): TypedValue {
  const errors: SyntaxDiagnostic[] = [];
  const visit = (tree: Tree): Value => {
    const children = [...(tree.children ?? [])];
    if (Array.isArray(tree.value)) {
      const items = children.map(([, child]) => visit(child));
      return tree.node?.tag === TUPLE_TAG ? Tuple.from(items) : items;
    }
    if (tree.children) {
      const map = new TypedMap();
      for (const [written, child] of children) {
        const [name, type] = typeKey(String(written), child);
        if (map.has(name)) errors.push({ offset: child.offset, message: `"${name}" is given twice. Remove one.` });
        map.set(name, visit(child));
        if (type && (type === 'literal' || key === 'returns')) map.keyTypes.set(name, type);
      }
      return map;
    }
    const typed = tree.value === undefined ? describeEmpty(key, tree === root) : typeScalar(text, key, tree);
    if ('value' in typed) return typed.value;
    errors.push({ offset: tree.offset, message: typed.error });
    return null;
  };
  return { value: visit(root), errors };
}

/** A key in double quotes is as in JSON, which cannot tell "1" from 1. */
function typeKey(source: string, { key }: Tree): [string, KeyType?] {
  const typed = typePlain(source);
  if ('error' in typed || typeof typed.value === 'string' || key?.type === 'QUOTE_DOUBLE') return [source];
  const literal = writeValue(typed.value);
  if (/NaN|Infinity/.test(literal)) return [source];
  if (key?.type === 'PLAIN' && key.tag === undefined) return [literal, 'literal'];
  return literal === source ? [source, 'text'] : [source];
}

function describeEmpty(key: string, isWhole: boolean): Parsed<Value> {
  const fix = "Write null for no value, or '' for empty text";
  if (isWhole) return { error: `"${key}" has no value. ${fix}, or remove the key.` };
  return { error: `A key or an item in "${key}" has no value. ${fix}. A colon needs a space after it.` };
}

function typeScalar(text: string, key: string, tree: Tree): Parsed<Value> {
  const { node } = tree;
  const source = String(tree.value);
  // An alias without an anchor has been reported already.
  if (!isScalar(node)) return { value: null };
  const typed = node.type === 'PLAIN' && node.tag === undefined ? typePlain(source) : { value: source };
  const isText = 'value' in typed && typeof typed.value === 'string';
  const error = isText ? describeMisreading(text, key, tree) : undefined;
  return error === undefined ? typed : { error };
}

function typePlain(source: string): Parsed<Value> {
  if (/^(null|Null|NULL|~)$/.test(source)) return { value: null };
  if (/^(true|True|TRUE|false|False|FALSE)$/.test(source)) return { value: /^t/i.test(source) };
  if (/^\.(nan|NaN|NAN)$/.test(source)) return { value: new Numeral('NaN') };
  if (/^[+-]?\.(inf|Inf|INF)$/.test(source))
    return { value: new Numeral(source[0] === '-' ? '-Infinity' : 'Infinity') };
  const unclear = (fix: string): Parsed<Value> => ({
    error: `The type of ${quoted(source)} is unclear. If it is text, put it in 'single quotes'. Otherwise ${fix}.`,
  });
  const decimal = DECIMAL.exec(source);
  if (decimal) {
    const [, sign, whole, fraction = '', exponent = ''] = decimal;
    const value = new Numeral(`${sign}${whole || '0'}${fraction === '.' ? '.0' : fraction}${exponent}`);
    return value.isInteger || Number.isFinite(Number(value.text)) ? { value } : unclear('write all its digits');
  }
  if (UNCLEAR_NUMBER.test(source)) return unclear('write the number in plain decimal digits, such as 7 or 1000');
  if (TUPLE.test(source)) return unclear('write a tuple as !tuple [1, 2]');
  const meant = FOREIGN_WORDS.find(([pattern]) => pattern.test(source))?.[1];
  return meant ? unclear(`write ${meant}`) : { value: source };
}
