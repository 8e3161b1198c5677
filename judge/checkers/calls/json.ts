import { bytesOf, contentOf } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import type { Problem, Program } from '../../model/problem.ts';
import { parseValue } from './parse.ts';
import { writeValue } from './values.ts';

const MAY_HAVE_TYPES = /\(|[^"]:/;

/** Gives calls or their results as plain JSON, for a problem's own programs. Any other text stays as it is. */
export function asJson({ callee }: Pick<Problem, 'callee'>, content: Content): Content {
  const text = callee ? bytesOf(content).toString() : '';
  if (!MAY_HAVE_TYPES.test(text)) return content;
  const lines = text.split('\n').map((line) => {
    const parsed = parseValue(line);
    const json = 'value' in parsed ? writeValue(parsed.value, 'json') : line;
    return 'value' in parsed && json !== writeValue(parsed.value) ? json : line;
  });
  const converted = lines.join('\n');
  return converted === text ? content : contentOf(converted);
}

/** Gives the input as a solution's program reads it: a harness knows tuples and the types of keys, and a driver does not. */
export function inputFor(problem: Pick<Problem, 'callee'>, program: Program, input: Content): Content {
  return program.marksResults ? input : asJson(problem, input);
}
