// Converts between a case's lists and the linked lists and trees of a problem's `types`. Nothing here is recursive.
import type { Callee, NodeType } from '../../../model/problem.ts';
import { Invalid } from './encode.ts';
import { type Holder, isHolder, readOrSkip, type TopLevel } from './names.ts';

const { isArray } = Array;
const NativeMap = Map;
const LINKS = { ListNode: ['next'], TreeNode: ['left', 'right'] } as const;

type Kind = keyof typeof LINKS;
type NodeClass = new (val: unknown) => object;

// These are functions, since a solution may extend one in the old way, with `ListNode.call(this)`.
const CLASSES = {
  ListNode: function (this: Holder, val: unknown = 0, next: unknown = null): void {
    this.val = val;
    this.next = next;
  },
  TreeNode: function (this: Holder, val: unknown = 0, left: unknown = null, right: unknown = null): void {
    this.val = val;
    this.left = left;
    this.right = right;
  },
};

/** They are globals, so a solution's own class of that name hides them. */
export function provideNodeClasses(): void {
  Object.assign(globalThis, CLASSES);
}

/** Replaces the arguments that have a type with their nodes. */
export function buildArguments({ types }: Callee, args: unknown[], topLevel: TopLevel): void {
  for (let index = 0; index < args.length; index += 1) {
    const type = types?.args?.[index];
    if (!type) continue;
    const kind = kindOf(type);
    const own = readOrSkip(() => topLevel[kind]?.());
    const Class = (typeof own === 'function' ? own : CLASSES[kind]) as NodeClass;
    args[index] = convert(args[index], type, (values) => build(values, kind, Class));
  }
}

/** Gives the list that stands for these nodes. It throws an `Invalid` if there is none. */
export function flattenNodes(value: unknown, type: NodeType): unknown {
  return value === undefined ? value : convert(value, type, (root) => flatten(root, kindOf(type)));
}

function kindOf(type: NodeType): Kind {
  return type[0] === 'L' ? 'ListNode' : 'TreeNode';
}

function convert(value: unknown, type: NodeType, convertOne: (one: unknown) => unknown): unknown {
  if (type === kindOf(type)) return convertOne(value);
  if (!isArray(value)) throw new Invalid('unusable.notNode', 'type', type);
  const items: unknown[] = [];
  for (let index = 0; index < value.length; index += 1) items[index] = convertOne(value[index]);
  return items;
}

/** A list is built as a tree whose nodes have one child. */
function build(values: unknown, kind: Kind, Class: NodeClass): unknown {
  const links = LINKS[kind];
  const nodes: Holder[] = [];
  for (let index = 0; isArray(values) && index < values.length; index += 1) {
    if (values[index] === null && kind === 'TreeNode') continue;
    const parent = nodes[((index - 1) / links.length) | 0];
    if (index > 0 && !parent) break;
    const node = new Class(values[index]) as Holder;
    node.val = values[index];
    for (let link = 0; link < links.length; link += 1) node[links[link] as string] ??= null;
    if (parent) parent[links[(index - 1) % links.length] as string] = node;
    nodes[nodes.length] = node;
  }
  return nodes[0] ?? null;
}

function flatten(root: unknown, kind: Kind): unknown[] {
  checkShape(root, kind);
  const links = LINKS[kind];
  const queue = [root as Holder | null | undefined];
  const values: unknown[] = [];
  let length = 0;
  for (let index = 0; index < queue.length; index += 1) {
    const node = queue[index];
    values[index] = node ? node.val : null;
    if (!node) continue;
    length = index + 1;
    for (let link = 0; link < links.length; link += 1) queue[queue.length] = node[links[link] as string] as Holder;
  }
  values.length = length;
  return values;
}

/** Two branches may share a node. Only a way from a node back to itself is a cycle. */
function checkShape(root: unknown, kind: Kind): void {
  const links = LINKS[kind];
  const isOpen = new NativeMap<unknown, boolean>();
  const stack = [root];
  while (stack.length > 0) {
    const node = stack[stack.length - 1];
    if (node === null || node === undefined || isOpen.has(node)) {
      isOpen.set(node, false);
      stack.length -= 1;
      continue;
    }
    if (!isHolder(node) || !('val' in node)) throw new Invalid('unusable.notNode', 'type', kind);
    isOpen.set(node, true);
    for (let link = 0; link < links.length; link += 1) {
      const child = node[links[link] as string];
      if (isOpen.get(child)) throw new Invalid(kind === 'ListNode' ? 'unusable.listCycle' : 'unusable.treeCycle');
      stack[stack.length] = child;
    }
  }
}
