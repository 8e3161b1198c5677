// This conversion knows the usual commands of statements, and leaves the rest as text.
import { fence } from './fence.ts';
import { splitTypeset } from './tex-typeset.ts';

type Rewrite = readonly [RegExp, string];

const ARGUMENT = String.raw`\{((?:[^{}]|\{[^{}]*\})*)\}`;
const command = (name: string): RegExp => new RegExp(String.raw`\\${name}${ARGUMENT}`, 'g');

// Each pattern gives up at the next opening delimiter, so that many unclosed ones take linear time.
const TEX_FORMULAS = /(?<!\\)(?:\$\$[^$]+\$\$|\$[^$]+\$|\\\[(?:[^\\]|\\[^[\]])*\\\]|\\\((?:[^\\]|\\[^()])*\\\))/g;
const TEX_DISPLAYS =
  /\\begin\{(align|equation|gather)\*?\}(?:(?!\\begin\{(?:align|equation|gather)\*?\})[\s\S])*?\\end\{\1\*?\}/g;
const TEX_TABLES = new RegExp(
  String.raw`\\begin\{tabular\}${ARGUMENT}((?:(?!\\begin\{tabular\})[\s\S])*?)\\end\{tabular\}`,
  'g',
);
const TEX_RULES = /\\(hline|(top|mid|bottom)rule)\b|\\cline\{[\d-]+\}/g;
const TEX: readonly Rewrite[] = [
  [/^[ \t]+/gm, ''],
  [/``|''/g, '"'],
  [/`/g, "'"],
  [command('problemname'), '# $1\n'],
  [command(String.raw`section\*?`), '\n## $1\n'],
  [command(String.raw`(?:sub)+section\*?`), '\n### $1\n'],
  [command(String.raw`includegraphics(?:\[[^[\]]*\])?`), '\n\n![](<$1>)\n\n'],
  [command(String.raw`illustration\{[^{}]*\}\{([^{}]*)\}`), '\n\n![](<$1>)\n\n$2\n\n'],
  [command(String.raw`href\{([^{}]*)\}`), '[$2](<$1>)'],
  [command('url'), '<$1>'],
  [command('textsuperscript'), '<sup>$1</sup>'],
  [command('textsubscript'), '<sub>$1</sub>'],
  [command('textbf'), '**$1**'],
  [command('(?:emph|textit)'), '*$1*'],
  [command('texttt'), '`$1`'],
  [command('(?:caption|underline|text)'), '$1'],
  [command(String.raw`(?:label|[hv]space\*?)`), ''],
  [/\\(begin|end)\{(itemize|table|enumerate|center|figure|quote)\}(\[[^[\]]*\])?|\\(centering|noindent)\b/g, '\n'],
  [/\\item\b\s*/g, '- '],
  [/\\l?dots\b/g, '…'],
  [/\\\\/g, '  \n'],
  [/(?<!\\)~|\\[, ]/g, ' '],
  [/---/g, '—'],
  [/--/g, '–'],
];

export function texToMarkdown(source: string): string {
  return splitTypeset(source)
    .map((part, index) => (index % 2 === 0 ? convertProse(part) : `\n${fence(part)}\n`))
    .join('');
}

function convertProse(text: string): string {
  const formulas: string[] = [];
  // Each formula is set aside, so that the rewrites of prose cannot change it.
  const prose = text
    .replaceAll('\ue000', '')
    .replace(TEX_DISPLAYS, (whole) => `$$${whole}$$`)
    .replace(TEX_FORMULAS, (formula) => `\ue000${formulas.push(formula) - 1}\ue000`)
    .replace(TEX_TABLES, (_, _columns, body) => convertTable(body));
  const rewritten = TEX.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), prose);
  return rewritten.replace(/\ue000(\d+)\ue000/g, (_, index) => formulas[Number(index)] ?? '');
}

function convertTable(body: string): string {
  const rows = body
    .replace(TEX_RULES, '')
    .split('\\\\')
    .filter((row) => row.trim() !== '');
  const cellsOf = (row: string): string[] =>
    row.split(/(?<!\\)&/).map((cell) => `<td>${cell.replace(/\s+/g, ' ').trim()}</td>`);
  return `\n\n<table>${rows.map((row) => `<tr>${cellsOf(row).join('')}</tr>`).join('')}</table>\n\n`;
}
