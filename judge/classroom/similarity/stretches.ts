// Finds comments and literals in one pass. A highlighter's patterns search to the end of the text from every mark that
// is never closed, which takes quadratic time. Each pattern here keeps all that it has read, or reads a bounded length.

export interface Stretch {
  readonly kind: 'code' | 'comment' | 'literal';
  readonly length: number;
}

/** Matches a comment or literal. If the group `unclosed` matches, the end is missing and the text counts as code. */
interface StretchRule {
  readonly kind: 'comment' | 'literal';
  readonly pattern: string;
}

const UNCLOSED = '(?<unclosed>)';

const comment = (pattern: string): StretchRule => ({ kind: 'comment', pattern });
const literal = (pattern: string): StretchRule => ({ kind: 'literal', pattern });
const oneLine = (quote: string): string => String.raw`${quote}(?:[^${quote}\\\n]+|\\[^])*(?:${quote}|${UNCLOSED})`;
const manyLines = (quote: string): string =>
  String.raw`${quote}(?:[^${quote[0]}\\]+|\\[^]|(?!${quote})${quote[0]})*(?:${quote}|${UNCLOSED})`;

const BLOCK_COMMENT = comment(String.raw`/\*[^]*?(?:\*/|$${UNCLOSED})`);
const LINE_COMMENT = comment(String.raw`//[^\n]*`);
/** Matches a character literal. A quote after a digit is a thousands separator instead. */
const CHARACTER = literal(String.raw`'(?<!\b\d\w{0,32}')(?:[^'\\\n]|\\.){1,32}'`);
/** A slash starts a regular expression only where no value stands before it. */
const REGEX = literal(
  String.raw`/(?<=(?:^|[(,=:[!&|?{};>]|\breturn)\s{0,40}/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,60}\]){1,200}/[a-z]*`,
);
/** A template's `${}` may hold braces, and templates of its own, one level deep. */
const SUBSTITUTION = String.raw`\$\{(?:[^\x60{}]+|\{[^\x60{}]*\}?|\x60(?:[^\x60\\]+|\\[^])*\x60?)*\}?`;
const TEMPLATE = String.raw`\x60(?:[^\x60\\$]+|\\[^]|${SUBSTITUTION}|\$)*(?:\x60|${UNCLOSED})`;
const PYTHON_PREFIX = String.raw`(?:\b[rubfRUBF]{1,2})?`;

const RULES = {
  typescript: [
    comment(String.raw`^#![^\n]*`),
    BLOCK_COMMENT,
    LINE_COMMENT,
    REGEX,
    ...[TEMPLATE, oneLine('"'), oneLine("'")].map(literal),
  ],
  python: [
    comment(String.raw`#[^\n]*`),
    ...[manyLines('"""'), manyLines("'''"), oneLine('"'), oneLine("'")].map((text) => literal(PYTHON_PREFIX + text)),
  ],
  cpp: [
    BLOCK_COMMENT,
    comment(String.raw`//(?:[^\\\n]+|\\\n?)*`),
    literal(String.raw`R"(?<delimiter>[^()\\\s]{0,16})\([^]*?(?:\)\k<delimiter>"|$${UNCLOSED})`),
    literal(oneLine('"')),
    CHARACTER,
  ],
  java: [BLOCK_COMMENT, LINE_COMMENT, literal(manyLines('"""')), literal(oneLine('"')), CHARACTER],
} as const satisfies Record<string, readonly StretchRule[]>;

/** Makes a function that splits a text of this grammar into plain code, comments and literals. */
export function createSplitter(grammar: keyof typeof RULES): (text: string) => Generator<Stretch> {
  const rules: readonly StretchRule[] = RULES[grammar];
  // A group's name must be unique in a pattern, so each gets its rule's number.
  const choices = rules.map(({ pattern }, at) => `(?<rule${at}>${pattern.replace('<unclosed>', `<unclosed${at}>`)})`);
  const anyRule = new RegExp(choices.join('|'), 'g');
  return function* (text) {
    let offset = 0;
    for (const { index, 0: found, groups = {} } of text.matchAll(anyRule)) {
      const at = rules.findIndex((_, at) => groups[`rule${at}`] !== undefined);
      const rule = rules[at];
      if (!rule || groups[`unclosed${at}`] !== undefined) continue;
      yield { kind: 'code', length: index - offset };
      yield { kind: rule.kind, length: found.length };
      offset = index + found.length;
    }
    yield { kind: 'code', length: text.length - offset };
  };
}
