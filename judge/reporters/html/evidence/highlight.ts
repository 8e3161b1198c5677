import { proseLines } from '../../shared/plain-text.ts';
import { type HtmlContent, html } from '../markup.ts';
import { findGrammar, type Grammar } from './grammars.ts';
import { midLine } from './rows.ts';

type TokenKind = 'comment' | 'string' | 'number' | 'keyword' | 'function';

/** Splits a source into lines for `listing`, with syntax colours. A source in an unknown language stays plain. */
export function highlightLines(source: string, languageOrPath: string): HtmlContent[] {
  const plain = proseLines(source);
  const grammar = findGrammar(languageOrPath);
  if (!grammar || plain.length === 0) return plain;

  const text = plain.join('\n');
  const lines: HtmlContent[][] = [[]];
  const append = (token: string, kind?: TokenKind): void => {
    for (const [index, piece] of token.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (piece === '') continue;
      lines.at(-1)?.push(kind ? html`<span class="syntax-${kind}">${midLine(piece)}</span>` : midLine(piece));
    }
  };
  let position = 0;
  for (const match of text.matchAll(grammar.token)) {
    const end = match.index + match[0].length;
    const kind = kindOf(match, text[end], grammar);
    if (!kind) continue;
    append(text.slice(position, match.index));
    append(match[0], kind);
    position = end;
  }
  append(text.slice(position));
  return lines;
}

function kindOf(match: RegExpExecArray, next: string | undefined, { keywords }: Grammar): TokenKind | undefined {
  const literal = (['comment', 'string', 'number'] as const).find((kind) => match.groups?.[kind] !== undefined);
  if (literal) return literal;
  if (keywords.has(match[0])) return 'keyword';
  return next === '(' ? 'function' : undefined;
}
