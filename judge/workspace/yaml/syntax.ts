import { Composer, type CST, type Document, isScalar, Lexer, Parser } from 'yaml';
import { explainErrors, findUnusualSpaces, type SyntaxDiagnostic } from './syntax-errors.ts';

const MAX_DEPTH = 64;
const MAX_TOKENS = 1_000_000;

export interface ParsedYaml {
  /** The document is absent if the file is empty or has syntax errors. */
  readonly document?: Document.Parsed;
  readonly syntaxErrors: readonly SyntaxDiagnostic[];
}

/** Parses `text`, which must have LF line ends. Every scalar stays text. */
export function parseSyntax(text: string): ParsedYaml {
  const tokens = tokenise(text);
  if (!Array.isArray(tokens)) return { syntaxErrors: [tokens] };
  // The library's own ways to find duplicate keys and resolve aliases take quadratic time.
  const options = { schema: 'failsafe', uniqueKeys: false, merge: false, resolveKnownTags: false };
  const documents = [...new Composer({ ...options, keepSourceTokens: true }).compose(tokens, true, text.length)];
  const spaces = findUnusualSpaces(text, documents);
  if (spaces.length > 0) return { syntaxErrors: spaces };
  const errors = documents.flatMap((document) => document.errors);
  if (errors.length > 0) return { syntaxErrors: explainErrors(text, errors) };
  const [document, second] = documents.filter(({ contents }) => contents && !(isScalar(contents) && !contents.value));
  if (second === undefined) return { document, syntaxErrors: [] };
  const message = 'A second YAML document starts here, and a file holds only one. Remove the --- and join the two.';
  return { syntaxErrors: [{ offset: second.range[0], message }] };
}

/** Gives the parser one token at a time, so that parsing stops as soon as a limit is passed. */
function tokenise(text: string): CST.Token[] | SyntaxDiagnostic {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > MAX_DEPTH) {
      const message = `This is nested more than ${MAX_DEPTH} levels deep. If it is a case's data, put it in a | block.`;
      return { offset: parser.offset, message };
    }
    if (++count > MAX_TOKENS) {
      const message = 'The file passes the limit of a million YAML tokens here. Use fewer, larger cases.';
      return { offset: parser.offset, message };
    }
  }
  return [...tokens, ...parser.end()];
}
