/// <reference path="../../reporters/html/embed.d.ts" />
import { codeOf } from '../../files/code.ts';
import { providesNodes } from '../../model/calls.ts';
import type { Callee } from '../../model/problem.ts';
import type { BuildContext } from '../language.ts';
import { QUEUE_NAMES } from './harness/site-names.ts';
import readLodash from './site/lodash.ts?embed-on-use';
import readQueues from './site/queues.ts?embed-on-use';

const LIBRARIES = [
  { pattern: new RegExp(`\\b(${QUEUE_NAMES.join('|')})\\b`), read: readQueues },
  // A `_` alone is most often a parameter that is not used.
  { pattern: /(?<![\w$])_\s*[.([]|=\s*_(?![\w$])/, read: readLodash },
];

const NODE_TYPES = `
declare class ListNode { val: number; next: ListNode | null; constructor(val?: number, next?: ListNode | null); }
declare class TreeNode {
  val: number; left: TreeNode | null; right: TreeNode | null;
  constructor(val?: number, left?: TreeNode | null, right?: TreeNode | null);
}`;

/** The scripts that define those of LeetCode's globals that the solution names. */
export function siteScriptsFor({ source, texts }: BuildContext): string[] {
  if (!source.callee?.siteNames) return [];
  const code = [...texts.values()].map((text) => codeOf(text, 'javascript')).join('\n');
  return LIBRARIES.filter(({ pattern }) => pattern.test(code)).map(({ read }) => read());
}

/** Declares, for the type checker, the globals that the harness provides. */
export function declareGlobals(callee: Callee | undefined): string {
  const queues = QUEUE_NAMES.map(
    (name) =>
      `declare class ${name}<T = any> { constructor(...args: any[]); [member: string]: any; static [member: string]: any; }`,
  );
  return [
    providesNodes(callee) ? NODE_TYPES : '',
    ...(callee?.siteNames ? [...queues, 'declare const _: any;'] : []),
  ].join('\n');
}
