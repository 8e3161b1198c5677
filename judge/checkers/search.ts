// A case's `contains` and `matches`. A handout's page runs this too, so the caller brings the engine for patterns.
import type { RE2JS } from 're2js';
import { bytesOf } from '../files/content.ts';
import { SEARCHES } from '../messages/cases.ts';
import { MessageError } from '../messages/error.ts';
import { type Message, NO_MESSAGE } from '../messages/message.ts';
import type { Content } from '../model/content.ts';
import type { Measurement, Read } from '../model/execution.ts';
import type { CaseDemands } from '../model/problem.ts';
import type { CaseVerdict } from '../model/report/report.ts';
import { formatBytes } from '../model/units.ts';

type Engine = typeof RE2JS;

/** At worst, a search takes one step for each character of the output and each instruction of the pattern. */
const MAX_STEPS = 200_000_000;
const PLAIN_PATTERN = /^(\^|\\b)?((?:[^\\^$.|?*+()[\]{}]|\\[^a-z\d])+)(\$|\\b)?$/i;
/** By what stands before and after a pattern's plain text. */
const WORDS_BY_ANCHORS: Readonly<Record<string, typeof SEARCHES.text>> = {
  ' ': SEARCHES.text,
  '\\b \\b': SEARCHES.word,
  '^ $': SEARCHES.line,
  '^ ': SEARCHES.lineStart,
  ' $': SEARCHES.lineEnd,
};

export function compilePattern(engine: Engine, pattern: string, ignoreCase = false): RE2JS {
  return engine.compile(pattern.normalize(), engine.MULTILINE | (ignoreCase ? engine.CASE_INSENSITIVE : 0));
}

/** Accepts an output that holds every text and every pattern. Otherwise it names the first that is missing. */
export function searchOutput(
  { contains = [], matches = [] }: CaseDemands,
  { stdout, reads = [] }: { readonly stdout: Content } & Pick<Measurement, 'reads'>,
  loadEngine: () => Engine,
  ignoreCase = false,
): CaseVerdict {
  if (contains.length + matches.length === 0) return { verdict: 'AC', message: NO_MESSAGE };
  const text = breakAtReads(stdout, reads).replaceAll('\r\n', '\n').normalize();
  const holds = (wanted: string, anyCase: boolean): boolean => {
    const fold = (one: string): string => (anyCase ? one.toLowerCase() : one);
    // A text that is written with YAML's | ends in a line break, which the output's last line may lack.
    return fold(text.endsWith('\n') ? text : `${text}\n`).includes(fold(wanted.normalize()));
  };
  const fail = (wanted: Message, differsInCase = false): CaseVerdict => {
    const describe = text.trim() === '' ? SEARCHES.nothing : differsInCase ? SEARCHES.otherCase : SEARCHES.missing;
    return { verdict: 'WA', message: describe({ wanted }) };
  };
  const missing = contains.find((wanted) => !holds(wanted, ignoreCase));
  if (missing !== undefined) return fail(SEARCHES.text({ text: JSON.stringify(missing) }), holds(missing, true));
  for (const pattern of matches) {
    const compiled = compilePattern(loadEngine(), pattern, ignoreCase);
    if (text.length * compiled.programSize() > MAX_STEPS) {
      throw new MessageError(SEARCHES.tooLong({ size: formatBytes(stdout.sizeBytes), pattern }));
    }
    if (!compiled.test(text)) return fail(describePattern(pattern));
  }
  return { verdict: 'AC', message: NO_MESSAGE };
}

/** In a terminal, the Enter key ends the line of a prompt, so that what follows starts a line of its own. */
function breakAtReads(stdout: Content, reads: readonly Read[]): string {
  const bytes = bytesOf(stdout);
  const pieces = reads.map(([printed], index) => bytes.toString('utf8', reads[index - 1]?.[0] ?? 0, printed));
  const lines = pieces.map((piece) => (piece === '' || piece.endsWith('\n') ? piece : `${piece}\n`));
  return lines.join('') + bytes.toString('utf8', reads.at(-1)?.[0] ?? 0);
}

/** A beginner cannot read a regular expression, so the common simple ones are put into words. */
function describePattern(pattern: string): Message {
  const [, start = '', literal, end = ''] = PLAIN_PATTERN.exec(pattern) ?? [];
  const describe = WORDS_BY_ANCHORS[`${start} ${end}`];
  return literal && describe
    ? describe({ text: JSON.stringify(literal.replace(/\\(.)/g, '$1')) })
    : SEARCHES.pattern({ pattern });
}
