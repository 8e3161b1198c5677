import { groupBy } from '../../model/group-by.ts';
import { compareText } from '../../model/report/result.ts';

export interface FilePair {
  readonly name: string;
  readonly input: string;
  readonly answer: string;
}

const ROLE_WORD =
  /(?<!\p{L})(?:(input|in)|expected[_-]?output|output|out|answer|ans|expected|sol|a(?=$))s?(?!\p{L})/giu;
const NAMED_AS_INPUT = /\.in(put)?(\.txt)?$|(^|\/)in(put)?s?[ ._/-]?\d*(\.txt)?$/i;
const NATURAL = new Intl.Collator('en', { numeric: true });

/** Pairs files whose paths differ only in words such as `in` and `out`. The pairs are in natural order. */
export function pairFiles(paths: readonly string[]): { pairs: FilePair[]; unpaired: string[] } {
  const byKey = new Map<string, { inputs: string[]; answers: string[] }>();
  for (const path of paths) {
    const { key, isInput } = roleOf(path);
    const files = byKey.get(key) ?? { inputs: [], answers: [] };
    (isInput ? files.inputs : files.answers).push(path);
    byKey.set(key, files);
  }
  // A name with two inputs or two answers gives no pair, because either choice would be a guess.
  const pairs = [...byKey].flatMap(([key, { inputs, answers }]) => {
    const input = inputs[0];
    const answer = answers[0];
    return input && answer && inputs.length + answers.length === 2 ? [{ name: key || '1', input, answer }] : [];
  });
  pairs.sort((a, b) => NATURAL.compare(a.name, b.name) || compareText(a.input, b.input));
  const paired = new Set(pairs.flatMap(({ input, answer }) => [input, answer]));
  return { pairs, unpaired: paths.filter((path) => !paired.has(path)).sort(NATURAL.compare) };
}

/** Finds the files named as inputs, such as `1.in`, that share their name with no other file. */
export function findLoneInputs(paths: readonly string[]): Omit<FilePair, 'answer'>[] {
  return [...groupBy(paths, (path) => roleOf(path).key)]
    .flatMap(([key, [input = '', other]]) =>
      other === undefined && roleOf(input).isInput && NAMED_AS_INPUT.test(input) ? { name: key || '1', input } : [],
    )
    .sort((a, b) => NATURAL.compare(a.name, b.name));
}

/** The last role word decides, so `in-order.out` is an answer. A file with none (Polygon's `01`) is an input. */
function roleOf(path: string): { key: string; isInput: boolean } {
  const bare = path.normalize().replace(/\.txt$/i, '');
  const words = [...bare.matchAll(ROLE_WORD)].filter(
    ({ 0: word, index }) => !/^a$/i.test(word) || bare[index - 1] === '.',
  );
  const last = words.at(-1);
  if (!last) return { key: tidy(bare), isInput: true };
  const isInput = last[1] !== undefined;
  const rest = bare.slice(0, last.index) + bare.slice(last.index + last[0].length);
  return { key: tidy(rest.replace(/(?<=^|\/)(in|input|out|output|ans|answer|expected)s?\//gi, '')), isInput };
}

function tidy(path: string): string {
  const parts = path
    .split('/')
    .map((part) => part.replace(/^[ ._-]+|(?<![ ._-])[ ._-]+$/g, '').replace(/([._-])\1/, '$1'));
  return parts.filter(Boolean).join('/');
}
