import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type YAMLMap } from 'yaml';
import { MB } from '../../model/units.ts';
import { losesNumber, misreading, type Written } from './data.ts';
import { QUOTE_IT, type SyntaxDiagnostic } from './syntax-errors.ts';

const MAX_ALIASED_VALUES = 100_000;
const MAX_ALIASED_CHARACTERS = 64 * MB;
const HARMLESS_TAG = /^tag:yaml\.org,2002:(str|map|seq|merge)$/;

/** A value and where it was written, with aliases and merge keys resolved. */
export interface Tree extends Written {
  /** Text, an array, an object without a prototype, or undefined for a key that has no value. */
  readonly value: unknown;
  /** Of its key, where it has one. */
  readonly offset: number;
  readonly children?: ReadonlyMap<PropertyKey, Tree>;
  /** Its size once every alias in it is expanded. */
  readonly values: number;
  readonly characters: number;
}

interface Walk {
  readonly text: string;
  readonly dataKeys: readonly string[];
  readonly slips: SyntaxDiagnostic[];
  readonly anchors: Map<string, Tree>;
  /** Plain data that starts with `&word`, until an alias shows that an anchor was meant. */
  readonly doubtful: Map<string, SyntaxDiagnostic>;
  /** What `misreading` said of each value, so that it is not read again for each of its aliases. */
  readonly misreadings: Map<ParsedNode | Tree, string | undefined>;
  readonly aliased: { values: number; characters: number };
}

/** The tree is absent where aliases expand past their limit. */
export function buildTree(
  text: string,
  root: ParsedNode,
  dataKeys: readonly string[],
): { tree?: Tree; slips: SyntaxDiagnostic[] } {
  const aliased = { values: 0, characters: 0 };
  const walk: Walk = {
    text,
    dataKeys,
    slips: [],
    anchors: new Map(),
    doubtful: new Map(),
    misreadings: new Map(),
    aliased,
  };
  const tree = treeOf(walk, root, [root.range[0], root.range[0]]);
  return { tree: overflows(walk) ? undefined : tree, slips: [...walk.slips, ...walk.doubtful.values()] };
}

function treeOf(walk: Walk, node: ParsedNode | null, keyRange: Written['keyRange']): Tree {
  const offset = keyRange[0];
  const leaf: Tree = { node, keyRange, offset, value: undefined, values: 1, characters: 0 };
  if (node === null || overflows(walk)) return leaf;
  if (isAlias(node)) return { ...(resolveAlias(walk, node) ?? { ...leaf, value: '' }), offset };
  if (node.tag !== undefined && !HARMLESS_TAG.test(node.tag)) {
    const tag = node.tag.replace('tag:yaml.org,2002:', '!!');
    walk.slips.push({ offset, message: `YAML reads "${tag}" as a tag, and tags have no meaning here. ${QUOTE_IT}` });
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
      return treeOf(walk, item, [start, start]);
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
    const refuse = (message: string): number => walk.slips.push({ offset: range[0], message });
    const child = treeOf(walk, value, range);
    if (!isScalar(key)) refuse(`YAML finds a key here that is not text. ${QUOTE_IT}`);
    else if (key.source === '<<') {
      const sources = Array.isArray(child.value) ? [...(child.children?.values() ?? [])] : [child];
      if (sources.every(({ node }) => isMap(node))) merged.push(...sources);
      else refuse('"<<" merges tables only. Give it the alias of one, as in "<<: *defaults".');
    } else if (key.source === '__proto__') refuse('"__proto__" cannot be a key. Use another name.');
    else if (own.has(key.source)) {
      refuse(`"${key.source}" is given twice. Remove one, or put "- " before it if it starts a new item.`);
    } else own.set(key.source, checked(walk, key.source, child));
  }
  for (const [key, child] of merged.flatMap(({ children }) => [...(children ?? [])])) {
    if (!own.has(key)) own.set(key, child);
  }
  return own;
}

function checked(walk: Walk, key: string, tree: Tree): Tree {
  const { node, offset } = tree;
  if (!walk.dataKeys.includes(key)) {
    if (isScalar(node) && losesNumber(walk.text, node)) {
      walk.slips.push({ offset, message: `YAML would cut "${key}" short at the #. Put it in 'single quotes'.` });
    }
    return tree;
  }
  // An alias that leads nowhere, or a strange tag, has been reported already.
  const reported = isAlias(node) || (node?.tag !== undefined && !HARMLESS_TAG.test(node.tag));
  const message = reported ? undefined : findMisreading(walk, key, tree);
  if (message !== undefined) walk.slips.push({ offset, message });
  else if (isScalar(node) && node.type === 'PLAIN' && node.anchor && tree.keyRange[0] === offset) {
    const unused = `YAML reads "&${node.anchor}" as an anchor, which nothing uses. ${QUOTE_IT}`;
    walk.doubtful.set(node.anchor, { offset, message: unused });
  }
  // Stand-in text, so that the schema does not find the same fault again.
  return reported || message !== undefined ? { ...tree, value: '' } : tree;
}

function findMisreading({ text, misreadings }: Walk, key: string, tree: Tree): string | undefined {
  const value = tree.node ?? tree;
  if (!misreadings.has(value)) misreadings.set(value, misreading(text, key, tree));
  return misreadings.get(value);
}

function resolveAlias(walk: Walk, { source, range }: Alias.Parsed): Tree | undefined {
  const target = walk.anchors.get(source);
  if (target === undefined) {
    const message = `YAML reads "*${source}" as an alias, but no value before it has the anchor "&${source}". ${QUOTE_IT}`;
    walk.slips.push({ offset: range[0], message });
    return undefined;
  }
  walk.doubtful.delete(source);
  walk.aliased.values += target.values;
  walk.aliased.characters += target.characters;
  if (overflows(walk)) {
    const message = 'Aliases expand here to more than 100,000 values or 64 MB of text. Use fewer of them.';
    walk.slips.push({ offset: range[0], message });
  }
  return target;
}

function overflows({ aliased }: Walk): boolean {
  return aliased.values > MAX_ALIASED_VALUES || aliased.characters > MAX_ALIASED_CHARACTERS;
}
