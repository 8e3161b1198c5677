/** The classes that LeetCode gives to JavaScript, besides lodash's `_`. site/queues.ts defines them. */
export const QUEUE_NAMES = ['Deque', 'MaxPriorityQueue', 'MinPriorityQueue', 'PriorityQueue', 'Queue'] as const;
