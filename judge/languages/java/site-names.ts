// What a solution may use without declaring or importing it: the nodes of `types`, and on LeetCode's problems more.
import { codeOf } from '../../files/code.ts';
import { providesNodes } from '../../model/calls.ts';
import type { Callee } from '../../model/problem.ts';
import { WORD } from '../imports.ts';
import { findTypes, moveTo, packageOf, pathIn, type Unit } from './units.ts';

const PACKAGES = [
  'util',
  'util.function',
  'util.stream',
  'util.regex',
  'util.concurrent',
  'util.concurrent.atomic',
  'math',
  'io',
  'text',
  'time',
];
/** An import with `*` gives way to the solution's own classes, and to those that it imports by name. */
const IMPORTS = PACKAGES.map((name) => `import java.${name}.*;`).join('');
const QUOTED_IMPORTS = new RegExp(`${IMPORTS.replace(/[.*]/g, '\\$&')}(.*\\r?\\n)(?: {${IMPORTS.length}})?`, 'g');

const NODES = {
  ListNode: `public class ListNode {
    public int val;
    public ListNode next;
    public ListNode() {}
    public ListNode(int val) { this.val = val; }
    public ListNode(int val, ListNode next) { this.val = val; this.next = next; }
  }`,
  TreeNode: `public class TreeNode {
    public int val;
    public TreeNode left, right;
    public TreeNode() {}
    public TreeNode(int val) { this.val = val; }
    public TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; }
  }`,
};

const Pair = `public class Pair<K, V> {
  private final K key;
  private final V value;
  public Pair(K key, V value) { this.key = key; this.value = value; }
  public K getKey() { return key; }
  public V getValue() { return value; }
  public String toString() { return key + "=" + value; }
  public int hashCode() { return 13 * java.util.Objects.hashCode(key) + java.util.Objects.hashCode(value); }
  public boolean equals(Object other) {
    return other instanceof Pair && java.util.Objects.equals(key, ((Pair<?, ?>) other).key)
      && java.util.Objects.equals(value, ((Pair<?, ?>) other).value);
  }
}`;

/** Adds the classes that the units name and lack, and LeetCode's imports. It adds no line to any unit. */
export function withSiteNames(units: readonly Unit[], callee: Callee | undefined): readonly Unit[] {
  if (!providesNodes(callee)) return units;
  const code = units.map(({ text }) => codeOf(text)).join('\n');
  const named = new Set(code.match(WORD));
  const declared = new Set(units.flatMap(({ text }) => findTypes(text).map(({ name }) => name)));
  const added = Object.entries({ ...NODES, ...(callee?.siteNames && { Pair }) })
    .filter(([name]) => named.has(name) && !declared.has(name))
    .map(([name, text]): Unit => {
      const home = name === 'Pair' && named.has('javafx') ? 'javafx.util' : packageOf(units[0]?.text ?? '');
      return { owner: 'provided', path: `${name}.java`, filed: pathIn(home, name), text: moveTo(home, text) };
    });
  const withImports = (unit: Unit): Unit =>
    callee?.siteNames && unit.owner === 'student'
      ? { ...unit, text: moveTo(packageOf(unit.text), unit.text, IMPORTS) }
      : unit;
  return [...units.map(withImports), ...added.filter(({ filed }) => !units.some((unit) => unit.filed === filed))];
}

/** Takes the added imports out of a line that javac quotes, and moves the caret below it back. */
export function withoutSiteImports(output: string): string {
  return output.replace(QUOTED_IMPORTS, '$1');
}
