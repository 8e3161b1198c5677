// Python's None and Java's void read as null. Only the reference's other results show whether a null is an answer.

import { contentOf } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import type { Callee, Case } from '../../model/problem.ts';
import { readCalls } from './input.ts';
import { ANY_VALUE, readLine, splitLines } from './lines.ts';

type Results = Pick<Case, 'input' | 'answer'>;

const NOTHING = ['null', 'undefined', ANY_VALUE];

/** Lists the function or the methods that returned a value in these results, and those that returned none. */
export function sortByResult(callee: Callee, results: Results): { valued: string[]; empty: string[] } {
  const lines = namedLines(callee, results).slice(callee.kind === 'class' ? 1 : 0);
  const namesOf = (test: (line: string) => boolean): string[] => [
    ...new Set(lines.filter(({ line }) => test(line)).map(({ name }) => name)),
  ];
  return {
    valued: namesOf((line) => !NOTHING.includes(line) && readLine(line).kind === 'value'),
    empty: namesOf((line) => NOTHING.includes(line)),
  };
}

/** Lets the steps that call these methods return anything. With `calls`, only the steps of these numbers change. */
export function acceptAnything(
  callee: Callee,
  results: Results,
  methods: ReadonlySet<string>,
  calls?: readonly number[],
): Content {
  const open = calls && new Set(calls);
  const lines = namedLines(callee, results).map(({ name, line }, index) =>
    index > 0 && methods.has(name) && (open?.has(index) ?? true) ? ANY_VALUE : line,
  );
  return contentOf(`${lines.join('\n')}\n`);
}

function namedLines(callee: Callee, { input, answer }: Results): { name: string; line: string }[] {
  const read = readCalls(callee, input);
  const calls = 'error' in read ? [] : read.calls;
  return splitLines(answer, calls.length).map((line, index) => ({ name: calls[index]?.name ?? '', line }));
}
