// A case's `exit`, `contains` and `matches`.
import { loadPatternEngine } from '../../checkers/pattern-engine.ts';
import { compilePattern } from '../../checkers/search.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { field, numeric, oneOrMore } from '../yaml/fields.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';

export const SEARCH_KEYS = ['contains', 'matches'] as const;
export const DEMAND_KEYS = ['exit', ...SEARCH_KEYS] as const;

const MAX_INSTRUCTIONS = 5000;
const BLANK = { error: 'it is empty, so every output would pass. Write what to look for, or remove the key.' };

const text = field<string>((value) => (value === '' ? BLANK : { value }));

const pattern = field<string>((value) => {
  if (value === '') return BLANK;
  const fault = findPatternFault(value);
  return fault ? { error: `the pattern ${quoted(value)} ${fault}` } : { value };
});

export const demandKeys = {
  exit: numeric('an exit code from 0 to 255', (code) => Number.isInteger(code) && code <= 255)
    .optional()
    .describe('The exit code that the program must end with. Another is a WA, and a crash is an RE.'),
  contains: oneOrMore(text).optional().describe('In place of an answer: a text, or texts, that the output must hold.'),
  matches: oneOrMore(pattern)
    .optional()
    .describe('In place of an answer: a regular expression to find in the output. ^ and $ fit each line.'),
};

function findPatternFault(source: string): string | undefined {
  // Between double quotes, YAML reads \b as a backspace.
  if (source.includes('\b')) return "holds a backspace. Put it in 'single quotes', so that \\b stays as it is.";
  try {
    const isSmall = compilePattern(loadPatternEngine(), source).programSize() <= MAX_INSTRUCTIONS;
    return isSmall ? undefined : 'is too large. Use smaller counts between { and }, or a checker program.';
  } catch (error) {
    if (!(error instanceof Error) || !error.name.startsWith('RE2JS')) throw error;
    if (/\(\?<?[=!]|\\[1-9k]/.test(source)) {
      return 'looks ahead, looks behind or refers back, which can take very long. Use a list of simpler patterns, or a checker program.';
    }
    const reason = error.message.replace('error parsing regexp: ', '').replace('`(?m)', '`');
    return `is not a regular expression (${reason}). Put \\ before a sign that stands for itself, or use "contains".`;
  }
}

export function checkDemands(
  file: YamlFile<unknown>,
  item: KeyPath,
  { callee, hasInteractor }: { readonly callee?: string; readonly hasInteractor: boolean },
): Diagnostic[] {
  const has = (key: string): boolean => file.has([...item, key]);
  const answerKey = ['output', 'outputFile'].find(has);
  const describe = (key: string): string | false => {
    if (hasInteractor) return `An interactor decides the verdict by itself. Remove "${key}".`;
    if (callee) return `"${key}" is for a whole program, but a solution is a ${callee}. Use "returns" or "throws".`;
    // Without quotes, the pattern [0-9] is a list of the text "0-9".
    if (key === 'matches' && file.itemsAt([...item, key]).length === 1) {
      return 'YAML reads this "matches" as a list of one item. Write one pattern alone, in \'single quotes\'.';
    }
    const clashes = key !== 'exit' && answerKey !== undefined;
    return clashes && `This case has both "${answerKey}", which is the whole answer, and "${key}". Remove one.`;
  };
  return DEMAND_KEYS.filter(has).flatMap((key) => {
    const message = describe(key);
    return message ? [file.diagnosticAt([...item, key], message)] : [];
  });
}
