// These conversions keep a statement readable. They know the usual markup of statements, and leave the rest as text.

type Rewrite = readonly [RegExp, string];

const ARGUMENT = String.raw`\{((?:[^{}]|\{[^{}]*\})*)\}`;
const command = (name: string): RegExp => new RegExp(String.raw`\\${name}${ARGUMENT}`, 'g');

const TEX_NOTES = /(?<!\\)%.*\n?|\\begin\{comment\}[\s\S]*?\\end\{comment\}|\\iffalse\b[\s\S]*?\\fi\b/g;
const TEX_LITERALS = /\\begin\{(?:verbatim|lstlisting)\}\n?([\s\S]*?)\\end\{(?:verbatim|lstlisting)\}/;
const TEX_FORMULAS = /((?<!\\)\$\$[^$]+\$\$|(?<!\\)\$[^$]+\$|(?<!\\)\\\[[\s\S]*?\\\]|\\\([\s\S]*?\\\))/g;
const TEX: readonly Rewrite[] = [
  [/^[ \t]+/gm, ''],
  [/``|''/g, '"'],
  [/`/g, "'"],
  [command('problemname'), '# $1\n'],
  [command(String.raw`section\*?`), '\n## $1\n'],
  [command(String.raw`(?:sub)+section\*?`), '\n### $1\n'],
  [command(String.raw`includegraphics(?:\[[^\]]*\])?`), '\n\n![](<$1>)\n\n'],
  [command(String.raw`illustration\{[^{}]*\}\{([^{}]*)\}`), '\n\n![](<$1>)\n\n$2\n\n'],
  [command(String.raw`href\{([^{}]*)\}`), '[$2](<$1>)'],
  [command('url'), '<$1>'],
  [command('textbf'), '**$1**'],
  [command('(?:emph|textit)'), '*$1*'],
  [command('texttt'), '`$1`'],
  [command('(?:caption|underline|text)'), '$1'],
  [command(String.raw`(?:label|[hv]space\*?)`), ''],
  [/\\(begin|end)\{(itemize|enumerate|center|figure|quote|document)\}(\[[^\]]*\])?|\\(centering|noindent)\b/g, '\n'],
  [/\\item\b\s*/g, '- '],
  [/\\l?dots\b/g, '…'],
  [/(?<!\\)~|\\[, ]/g, ' '],
  [/\\\\/g, '  \n'],
  [/---/g, '—'],
  [/--/g, '–'],
];
const HTML: readonly Rewrite[] = [
  [/\s+/g, ' '],
  [/<h1\b[^<>]*>/gi, '\n\n# '],
  [/<h[2-6]\b[^<>]*>/gi, '\n\n## '],
  [/<li\b[^<>]*>/gi, '\n- '],
  [/<br\b[^<>]*>/gi, '  \n'],
  [/<img\b[^<>]*?\bsrc=["']([^"'<>]*)["'][^<>]*>/gi, '![](<$1>)'],
  [/<\/?(p|div|ul|ol|h\d|table|tr|section|blockquote)\b[^<>]*>/gi, '\n\n'],
  [/<\/?(b|strong)>/gi, '**'],
  [/<sup>/gi, '^'],
  [/<sub>/gi, '_'],
  [/<\/t[dh]>/gi, ' '],
  [/(?<!\]\()<[/!]?[a-z][^<>]*>/gi, ''],
  [/^ +/gm, ''],
];

/** Converts a statement to Markdown, by its file's extension. An unknown extension counts as Markdown. */
export function toMarkdown(text: string, path: string): string {
  if (/\.tex$/i.test(path)) return convertAround(text, TEX_LITERALS, fromTex, fence);
  if (/\.txt$/i.test(path)) return fence(text);
  if (!/\.x?html?$/i.test(path)) return text;
  const shown = text.replace(/<!--[\s\S]*?-->|<(script|style|head)\b[\s\S]*?<\/\1>/gi, '');
  return convertAround(shown, /<pre\b[^<>]*>\n?([\s\S]*?)<\/pre>/i, fromHtml, (code) => fence(textOfHtml(code)));
}

type Conversion = (text: string) => string;

/** `literal` has one group, which captures text that must keep its layout. */
function convertAround(text: string, literal: RegExp, prose: Conversion, code: Conversion): string {
  const parts = text.split(literal).map((part, index) => (index % 2 === 0 ? prose(part) : code(part)));
  return parts.join('\n');
}

function fromTex(text: string): string {
  const formulas: string[] = [];
  // Each formula is set aside, so that the rewrites of prose cannot change it.
  const prose = text
    .replace(TEX_NOTES, '')
    .replace(/\\begin\{(align|equation|gather)\*?\}[\s\S]*?\\end\{\1\*?\}/g, (whole) => `$$${whole}$$`)
    .replace(TEX_FORMULAS, (formula) => `\ue000${formulas.push(formula) - 1}\ue000`);
  return rewrite(prose, TEX).replace(/\ue000(\d+)\ue000/g, (_, index) => formulas[Number(index)] ?? '');
}

function fromHtml(text: string): string {
  return rewrite(text.replaceAll('*', '&#42;'), HTML);
}

function textOfHtml(text: string): string {
  const signs: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', nbsp: ' ' };
  return text.replace(/<\/?[a-z][^<>]*>/gi, '').replace(/&(\w+);/g, (whole, name) => signs[name] ?? whole);
}

function rewrite(text: string, rewrites: readonly Rewrite[]): string {
  return rewrites.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}

function fence(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const line = '`'.repeat(longest + 1);
  return `${line}\n${text.trimEnd()}\n${line}\n`;
}
