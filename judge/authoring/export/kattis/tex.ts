import { parseStatement } from '../../../reporters/html/statement/statement.ts';

type Token = ReturnType<typeof parseStatement>[number];

/** Gives an image's path in the package, or undefined if the package does not have it. */
type ImagePaths = (address: string) => string | undefined;

const ESCAPES: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '`': '\\textasciigrave{}',
  // The braces keep TeX from reading a bracket as an option, and from joining two dashes or quotes.
  '[': '{[}',
  ']': '{]}',
  '-': '-{}',
  "'": "'{}",
};

/** The tokens that always give the same TeX. */
const FIXED: Readonly<Record<string, string>> = {
  paragraph_close: '\n\n',
  heading_close: '}\n\n',
  bullet_list_open: '\\begin{itemize}\n',
  bullet_list_close: '\\end{itemize}\n\n',
  ordered_list_open: '\\begin{enumerate}\n',
  ordered_list_close: '\\end{enumerate}\n\n',
  blockquote_open: '\\begin{quote}\n',
  blockquote_close: '\\end{quote}\n\n',
  table_close: '\\end{tabular}\n\\end{center}\n\n',
  tr_close: ' \\\\ \\hline\n',
  hr: '\\bigskip\n\n',
  softbreak: '\n',
  hardbreak: '\\mbox{}\\newline\n',
  em_open: '\\emph{',
  em_close: '}',
  strong_open: '\\textbf{',
  strong_close: '}',
  s_open: '\\sout{',
  s_close: '}',
};

/** What opens and closes each tag of HTML. A table of HTML becomes lines of text. */
const TAGS: Readonly<Record<string, readonly string[]>> = {
  sup: ['\\textsuperscript{', '}'],
  sub: ['\\textsubscript{', '}'],
  strong: ['\\textbf{', '}'],
  em: ['\\emph{', '}'],
  code: ['\\texttt{', '}'],
  s: ['\\sout{', '}'],
  br: ['\\mbox{}\\newline '],
  tr: ['\\par ', '\\par '],
  th: ['', '\\quad '],
  td: ['', '\\quad '],
};

/** Translates a Markdown statement, as a handout shows it, to the TeX that problemtools builds. */
export function markdownToTex(text: string, images: ImagePaths): string {
  return translate(parseStatement(text), images).trimEnd();
}

export function escapeTex(text: string): string {
  return text.replace(/[\\~^<>|`[\]{}$&#%_]|-(?=-)|'(?=')/g, (mark) => ESCAPES[mark] ?? `\\${mark}`);
}

function translate(tokens: readonly Token[], images: ImagePaths): string {
  return tokens.map((token, index) => FIXED[token.type] ?? translateToken(tokens, index, images)).join('');
}

function translateToken(tokens: readonly Token[], index: number, images: ImagePaths): string {
  const token = tokens[index] as Token;
  const { type, tag, content, children, info, meta } = token;
  switch (type) {
    case 'inline':
      return translate(children ?? [], images);
    case 'heading_open':
      return tag <= 'h2' ? '\\section*{' : '\\subsection*{';
    case 'list_item_open':
      return info ? `\\item[${info}.] ` : '\\item ';
    case 'table_open':
      return `\\begin{center}\n\\begin{tabular}{|${columnsOf(tokens, index).join('|')}|}\n\\hline\n`;
    case 'th_open':
    case 'td_open':
      return tokens[index - 1]?.type === 'tr_open' ? '' : ' & ';
    case 'code_inline':
      return `\\texttt{${escapeTex(content)}}`;
    case 'fence':
    case 'code_block':
      // Nothing can be escaped in this environment, so a space keeps its own end from ending it.
      return `\\begin{verbatim}\n${content.replaceAll('\\end{verbatim}', '\\end {verbatim}')}\\end{verbatim}\n\n`;
    case 'formula':
      return meta?.isDisplayed ? `\\[${content}\\]\n` : `$${content}$`;
    case 'link_open': {
      const address = String(token.attrGet('href'));
      return /^(https?:\/\/|mailto:)/i.test(address) ? `\\href{${address.replace(/[#%&]/g, '\\$&')}}{` : '{';
    }
    case 'html_inline':
      return content.replace(/<(\/?)(\w+)[^>]*>/g, (_, slash, name) => TAGS[name]?.[slash ? 1 : 0] ?? '');
    case 'link_close':
      return '}';
    case 'image': {
      const path = images(String(token.attrGet('src')));
      return path ? `\\includegraphics[width=0.6\\textwidth]{${path}}` : escapeTex(content);
    }
    default:
      return escapeTex(content);
  }
}

/** The alignment of each column of the table that starts at `start`, as l, c or r. */
function columnsOf(tokens: readonly Token[], start: number): string[] {
  let end = start;
  while (tokens[end]?.type !== 'tr_close') end++;
  const headings = tokens.slice(start, end).filter(({ type }) => type === 'th_open');
  return headings.map((cell) => /text-align:(\w)/.exec(String(cell.attrGet('style')))?.[1] ?? 'l');
}
