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

const QUEUE_WITH_ARGUMENT = /PriorityQueue(<.*>)?\(\s*[^\s{)]|PriorityQueue\.fromArray\b/;
const READS_ENTRY =
  /\.(dequeue|front|back)\(\)[!?]?\.(element|priority)\b|\{[^{}=]*\b(element|priority)\b[^{}=]*\}\s*=[^;=\n]*\.(dequeue|front|back)\(\)/;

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
  const scripts = LIBRARIES.filter(({ pattern }) => pattern.test(code)).map(({ read }) => read());
  return wantsEntries(code) ? ['globalThis.judgeWantsEntries = true;', ...scripts] : scripts;
}

/**
 * `new MinPriorityQueue()` gives `{ element, priority }` in version 5, and the element itself in version 6. A solution
 * is for version 5 if it reads an entry's field that it never writes, and gives no queue a function as version 6 does.
 */
function wantsEntries(code: string): boolean {
  if (!/\bM(in|ax)PriorityQueue\b/.test(code) || QUEUE_WITH_ARGUMENT.test(code)) return false;
  return (
    READS_ENTRY.test(code) || (/\.element\b/.test(code) && !/(?<!\.)\belement\b\s*[:,;}]|\.element\s*=(?!=)/.test(code))
  );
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
