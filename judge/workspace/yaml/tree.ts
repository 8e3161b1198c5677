import { type Alias, isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml';
import { MB } from '../../model/units.ts';
import { describeMisreading, type KeyedNode, losesNumber } from './data.ts';
import { QUOTE_IT, type SyntaxDiagnostic } from './syntax-errors.ts';

const MAX_ALIASED_VALUES = 100_000;
const MAX_ALIASED_CHARACTERS = 64 * MB;
const VALUE_KEYS = ['args', 'returns'];
export const TUPLE_TAG = '!tuple';
const HARMLESS_TAG = /^tag:yaml\.org,2002:(str|map|seq|merge)$/;

/** A value and where it was written, with aliases and merge keys resolved. */
export interface Tree extends KeyedNode {
  /** Text, an array, an object without a prototype, or undefined for a key that has no value. */
  readonly value: unknown;
  /** The offset of the value's key, or of the value itself if it has no key. */
  readonly offset: number;
  /** The key under which a table holds the value. */
  readonly key?: Scalar.Parsed;
  readonly children?: ReadonlyMap<PropertyKey, Tree>;
  /** `values` and `characters` give the tree's size after every alias in it is expanded. */
  readonly values: number;
  readonly characters: number;
}

interface Walk {
  readonly text: string;
  readonly dataKeys: readonly string[];
  /** The walk is inside an argument or a result of a call, where a key has no meaning to the judge. */
  readonly isInValue?: boolean;
  readonly syntaxErrors: SyntaxDiagnostic[];
  readonly anchors: Map<string, Tree>;
  /** An error for each piece of plain data that starts with `&word`. An alias that uses the anchor removes it. */
  readonly unusedAnchors: Map<string, SyntaxDiagnostic>;
  /** The result of `describeMisreading` for each value, so that a value is not checked again for each alias. */
  readonly misreadings: Map<ParsedNode | Tree, string | undefined>;
  readonly aliased: { values: number; characters: number };
}

/** The result has no tree if the aliases expand past their limit. */
export function buildTree(
  text: string,
  root: ParsedNode,
  dataKeys: readonly string[],
): { tree?: Tree; syntaxErrors: SyntaxDiagnostic[] } {
  const aliased = { values: 0, characters: 0 };
  const walk: Walk = {
    text,
    dataKeys,
    syntaxErrors: [],
    anchors: new Map(),
    unusedAnchors: new Map(),
    misreadings: new Map(),
    aliased,
  };
  const tree = buildNode(walk, root, [root.range[0], root.range[0]]);
  const syntaxErrors = [...walk.syntaxErrors, ...walk.unusedAnchors.values()];
  return { tree: overflows(walk) ? undefined : tree, syntaxErrors };
}

function buildNode(walk: Walk, node: ParsedNode | null, keyRange: KeyedNode['keyRange']): Tree {
  const offset = keyRange[0];
  const leaf: Tree = { node, keyRange, offset, value: undefined, values: 1, characters: 0 };
  if (node === null || overflows(walk)) return leaf;
  if (isAlias(node)) return { ...(resolveAlias(walk, node) ?? { ...leaf, value: '' }), offset };
  if (node.tag === TUPLE_TAG || node.tag === 'tag:yaml.org,2002:python/tuple') {
    const message = `A tuple is a list after ${TUPLE_TAG}, inside "args" or "returns", as in args: [${TUPLE_TAG} [1, 2]].`;
    if (node.tag !== TUPLE_TAG || !walk.isInValue || !isSeq(node)) walk.syntaxErrors.push({ offset, message });
  } else if (node.tag !== undefined && !HARMLESS_TAG.test(node.tag)) {
    const tag = node.tag.replace('tag:yaml.org,2002:', '!!');
    walk.syntaxErrors.push({
      offset,
      message: `YAML reads "${tag}" as a tag, and tags have no meaning here. ${QUOTE_IT}`,
    });
  }
  let tree: Tree;
  if (isScalar(node)) {
    const bare = node.type === 'PLAIN' && node.source === '';
    tree = { ...leaf, value: bare ? undefined : node.source, characters: node.source.length };
  } else if (isMap(node)) {
    const children = entriesOf(walk, node);
    const value: Record<PropertyKey, unknown> = Object.create(null);
    for (const [key, child] of children) value[key] = child.value;
    tree = branch(leaf, value, children);
  } else {
    const items = (node.items as ParsedNode[]).map((item) => {
      const start = item.range?.[0] ?? offset;
      return buildNode(walk, item, [start, start]);
    });
    const value = items.map((item) => item.value);
    tree = branch(leaf, value, new Map(items.entries()));
  }
  if (node.anchor) walk.anchors.set(node.anchor, tree);
  return tree;
}

function branch(leaf: Tree, value: unknown, children: ReadonlyMap<PropertyKey, Tree>): Tree {
  let { values, characters } = leaf;
  for (const child of children.values()) {
    values += child.values;
    characters += child.characters;
  }
  return { ...leaf, value, children, values, characters };
}

function entriesOf(walk: Walk, map: YAMLMap.Parsed): Map<PropertyKey, Tree> {
  const own = new Map<PropertyKey, Tree>();
  const merged: Tree[] = [];
  for (const { key, value } of map.items) {
    const range = key?.range ?? map.range;
    const addError = (message: string): number => walk.syntaxErrors.push({ offset: range[0], message });
    const startsValue = isScalar(key) && VALUE_KEYS.includes(key.source);
    const child = buildNode(startsValue ? { ...walk, dataKeys: [], isInValue: true } : walk, value, range);
    if (!isScalar(key)) addError(`YAML finds a key here that is not text. ${QUOTE_IT}`);
    else if (key.source === '<<' && !(walk.isInValue && key.type !== 'PLAIN')) {
      const sources = Array.isArray(child.value) ? [...(child.children?.values() ?? [])] : [child];
      if (sources.every(({ node }) => isMap(node))) merged.push(...sources);
      else addError('"<<" merges tables only. Give it the alias of one, as in "<<: *defaults".');
    } else if (key.source === '__proto__' && !walk.isInValue)
      addError('"__proto__" cannot be a key. Use another name.');
    else if (own.has(key.source)) {
      addError(`"${key.source}" is given twice. Remove one, or put "- " before it if it starts a new item.`);
    } else own.set(key.source, { ...checkValue(walk, key.source, child), key });
  }
  for (const [key, child] of merged.flatMap(({ children }) => [...(children ?? [])])) {
    if (!own.has(key)) own.set(key, child);
  }
  return own;
}

function checkValue(walk: Walk, key: string, tree: Tree, isData = walk.dataKeys.includes(key)): Tree {
  const { node, offset } = tree;
  if (isMap(node) && walk.dataKeys.includes(`${key}.*`)) {
    for (const [name, child] of tree.children ?? []) checkValue(walk, String(name), child, true);
  }
  if (Array.isArray(tree.value) && walk.dataKeys.includes(`${key}[]`)) {
    for (const child of tree.children?.values() ?? []) checkValue(walk, key, child, true);
    return tree;
  }
  if (!isData) {
    if (isScalar(node) && losesNumber(walk.text, node)) {
      walk.syntaxErrors.push({ offset, message: `YAML would cut "${key}" short at the #. Put it in 'single quotes'.` });
    }
    return tree;
  }
  // An alias without an anchor, or an unsupported tag, has been reported already.
  const reported = isAlias(node) || (node?.tag !== undefined && !HARMLESS_TAG.test(node.tag));
  const message = reported ? undefined : findMisreading(walk, key, tree);
  if (message !== undefined) walk.syntaxErrors.push({ offset, message });
  else if (isScalar(node) && node.type === 'PLAIN' && node.anchor && tree.keyRange[0] === offset) {
    const unused = `YAML reads "&${node.anchor}" as an anchor, which nothing uses. ${QUOTE_IT}`;
    walk.unusedAnchors.set(node.anchor, { offset, message: unused });
  }
  // Empty text replaces a wrong value, so that the schema does not report the same error again.
  return reported || message !== undefined ? { ...tree, value: '' } : tree;
}

function findMisreading({ text, misreadings }: Walk, key: string, tree: Tree): string | undefined {
  const value = tree.node ?? tree;
  if (!misreadings.has(value)) misreadings.set(value, describeMisreading(text, key, tree));
  return misreadings.get(value);
}

function resolveAlias(walk: Walk, { source, range }: Alias.Parsed): Tree | undefined {
  const target = walk.anchors.get(source);
  if (target === undefined) {
    const message = `YAML reads "*${source}" as an alias, but no value before it has the anchor "&${source}". ${QUOTE_IT}`;
    walk.syntaxErrors.push({ offset: range[0], message });
    return undefined;
  }
  walk.unusedAnchors.delete(source);
  walk.aliased.values += target.values;
  walk.aliased.characters += target.characters;
  if (overflows(walk)) {
    const message = 'Aliases expand here to more than 100,000 values or 64 MB of text. Use fewer of them.';
    walk.syntaxErrors.push({ offset: range[0], message });
  }
  return target;
}

function overflows({ aliased }: Walk): boolean {
  return aliased.values > MAX_ALIASED_VALUES || aliased.characters > MAX_ALIASED_CHARACTERS;
}
