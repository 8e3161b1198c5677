import type { Message } from '../../messages/message.ts';
import { NODE_FAULTS } from '../../messages/nodes.ts';
import type { Callee, NodeType } from '../../model/problem.ts';
import type { Value } from './values.ts';

/** Says why the arguments of a function or a constructor do not fit the problem's `types` and `inPlace`. */
export function findMisfit(
  { types, inPlace }: Pick<Callee, 'types' | 'inPlace'>,
  args: readonly Value[],
): Message | undefined {
  if (inPlace !== undefined && inPlace >= args.length) return NODE_FAULTS.noArgument({ position: inPlace });
  for (const [index, type] of (types?.args ?? []).entries()) {
    if (type && !fitsType(args[index], type))
      return NODE_FAULTS.misfit({ number: index + 1, type, example: EXAMPLES[type] });
  }
  return undefined;
}

export const EXAMPLES: Readonly<Record<NodeType, string>> = {
  ListNode: '[1, 2, 3]',
  TreeNode: '[1, null, 2, 3]',
  'ListNode[]': '[[1, 2], []]',
  'TreeNode[]': '[[1, null, 2], []]',
};

/** `null` stands for no node, as `[]` does. */
export function fitsType(value: Value, type: NodeType): boolean {
  if (type.endsWith('[]')) return Array.isArray(value) && value.every((item) => fitsType(item, itemTypeOf(type)));
  if (!Array.isArray(value)) return value === null;
  if (type === 'ListNode') return true;
  // Each node opens two places, and a value needs an open place.
  let places = 1;
  return value.every((item, index) => {
    if (item === null) return true;
    places += 2;
    return index < places - 2;
  });
}

/** Spells an expected value as a harness does: `[]` for no node, and no null at the end of a tree. */
export function normalizeNodes(value: Value, type: NodeType | undefined): Value {
  if (!type) return value;
  if (!Array.isArray(value)) return value ?? [];
  if (type.endsWith('[]')) return Array.from(value, (item) => normalizeNodes(item, itemTypeOf(type)));
  return type === 'TreeNode' ? [...value].slice(0, value.findLastIndex((item) => item !== null) + 1) : value;
}

function itemTypeOf(type: NodeType): NodeType {
  return type.replace('[]', '') as NodeType;
}
