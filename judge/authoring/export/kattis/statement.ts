import { dirname, extname, join } from 'node:path';
import { bytesOf, contentOf, contentOfFile } from '../../../files/content.ts';
import { isWithin, realPathOf, statOf } from '../../../files/paths.ts';
import { decodeText } from '../../../files/text.ts';
import { StatementError } from '../../../grading/statement/budget.ts';
import { toMarkdown } from '../../../grading/statement/to-markdown.ts';
import type { Content } from '../../../model/content.ts';
import { html } from '../../../reporters/html/markup.ts';
import { renderStatement } from '../../../reporters/html/statement/statement.ts';
import { findPath } from '../../../workspace/paths.ts';
import { type ExportDraft, refuseExport } from '../export.ts';
import { isKattisName } from './sources.ts';
import { escapeTex, markdownToTex } from './tex.ts';
import type { Version } from './versions.ts';

const IMAGE =
  /!\[[^\]]*\]\(<?([^\s)>]+)|\\includegraphics(?:\[[^\]]*\])?\{([^}]+)\}|\\illustration\{[^}]*\}\{([^}]+)\}/g;
const KATTIS_FORMATS: Readonly<Record<string, string>> = {
  '.md': 'md',
  '.markdown': 'md',
  '.txt': 'md',
  '.tex': 'tex',
};

/** A statement's images, by the addresses that it uses. */
type Images = ReadonlyMap<string, { readonly place: string; readonly content: Content }>;

/** Adds the statement with its images, and returns the code of its language. */
export async function addStatement(draft: ExportDraft, version: Version): Promise<string> {
  const { problem, files, notes } = draft;
  const { statement, url, title } = problem;
  const extension = extname(statement?.path ?? '').toLowerCase();
  const format = KATTIS_FORMATS[extension];
  const text = statement && format ? decodeText(bytesOf(statement.content)).replace(/\r\n?/g, '\n') : '';
  const named = /problem\.([a-z]{2,3}(?:-[A-Z]{2})?)\.\w+$/.exec(statement?.path ?? '')?.[1];
  const language = named ?? (/\p{Script=Hangul}/u.test(text || title) ? 'ko' : 'en');
  const stem = `${version.statementFolder}/problem.${language}`;
  const addText = (ending: string, body: string): void =>
    void files.set(stem + ending, contentOf(`${body.trimEnd()}\n`));
  // Kattis prints the problem's name itself.
  const withoutTitle = (markdown: string): string =>
    markdown.replace(/^\s*# (.*)\n+/, (line, heading) => (heading === title ? '' : line));
  const addTex = (tex: string): void => addText('.tex', withProblemName(tex, title));
  if (statement && extension === '.pdf') {
    const paths = version.isLegacy ? ['problem.pdf', 'attachments/problem.pdf'] : [`${stem}.pdf`];
    for (const path of paths) files.set(path, statement.content);
    if (version.isLegacy) addTex('The statement is in the attached file \\texttt{problem.pdf}.');
  } else if (statement && format && !version.isLegacy) {
    addText(`.${format}`, format === 'md' ? withoutTitle(text) : text);
    addImages(draft, version, statement.path, text);
  } else if (statement && format) {
    // Kattis reads only TeX in this format, and DOMjudge only a page or a PDF beside problem.yaml.
    const shown = await toMarkdown(text, statement.path, statement.folder).catch((error: unknown) => {
      if (!(error instanceof StatementError)) throw error;
      return refuseExport(problem, [`${statement.path}: ${error.message}`]);
    });
    const markdown = withoutTitle(shown);
    const images = addImages(draft, version, statement.path, format === 'md' ? markdown : text);
    if (format === 'md') addText('.md', markdown);
    const body = /\\begin\{document\}(.*)\\end\{document\}/s.exec(text)?.[1] ?? text;
    addTex(format === 'md' ? markdownToTex(markdown, (address) => images.get(address)?.place) : body);
    files.set('problem.html', pageOf(title, markdown, images));
  } else {
    const cause = statement
      ? `Left out ${statement.path}: Kattis takes Markdown, TeX or PDF`
      : 'The problem has no statement';
    const markdown = url ? `The statement is at <${url}>.` : title;
    if (version.isLegacy) addTex(markdownToTex(markdown, () => undefined));
    else addText('.md', markdown);
    notes.push(`${cause}. Name one under "statement", and export again.`);
  }
  return language;
}

/** A legacy package takes the problem's name from its statement. */
function withProblemName(tex: string, title: string): string {
  if (tex.includes('\\problemname')) return tex;
  return `%% plainproblemname: ${title}\n\\problemname{${escapeTex(title)}}\n\n${tex}`;
}

function pageOf(title: string, markdown: string, images: Images): Content {
  const body = renderStatement(markdown, (address) => {
    const image = images.get(address);
    if (!image || /\.pdf$/i.test(image.place)) return undefined;
    const type = /\.png$/i.test(image.place) ? 'png' : 'jpeg';
    return `data:image/${type};base64,${bytesOf(image.content).toString('base64')}`;
  });
  return contentOf(
    html`<!doctype html>\n<meta charset="utf-8">\n<title>${title}</title>\n<h1>${title}</h1>\n${body}\n`.source,
  );
}

function addImages(draft: ExportDraft, version: Version, statement: string, text: string): Images {
  const { workspace, files, notes } = draft;
  const folder = dirname(join(workspace.root, statement));
  const [allowed, kinds] = version.isLegacy
    ? [/\.(png|jpe?g|pdf)$/i, 'PNG or JPEG']
    : [/\.(png|jpe?g|svg|pdf)$/i, 'PNG, JPEG or SVG'];
  const images = new Map<string, { place: string; content: Content }>();
  for (const name of new Set([...text.matchAll(IMAGE)].map((match) => match.slice(1).join('')))) {
    // TeX names an image without its extension.
    const file = ['', '.png', '.jpg', '.jpeg', '.pdf']
      .map((ending) => name + ending)
      .find((one) => allowed.test(one) && findPath(folder, one));
    const path = file && realPathOf(findPath(folder, file) as string);
    const place = file?.replace(/^\.\//, '') ?? '';
    const problems = realPathOf(join(workspace.root, 'problems')) ?? workspace.root;
    const isOwn = path && statOf(path)?.isFile() && isWithin(path, problems);
    if (isOwn && place.split('/').every(isKattisName)) {
      const content = contentOfFile(path);
      files.set(`${version.statementFolder}/${place}`, content);
      images.set(name, { place, content });
    } else notes.push(`Left out the image ${name}. Put it beside ${statement} as ${kinds}, under a plain name.`);
  }
  return images;
}
