import { dirname, extname, join } from 'node:path';
import { bytesOf, contentOf, contentOfFile } from '../../../files/content.ts';
import { isWithin, realPathOf } from '../../../files/paths.ts';
import { decodeText } from '../../../files/text.ts';
import { findPath, statOf } from '../../../workspace/paths.ts';
import type { ExportDraft } from '../export.ts';
import { isKattisName } from './sources.ts';

const IMAGE =
  /!\[[^\]]*\]\(<?([^\s)>]+)|\\includegraphics(?:\[[^\]]*\])?\{([^}]+)\}|\\illustration\{[^}]*\}\{([^}]+)\}/g;
const KATTIS_FORMATS: Readonly<Record<string, string>> = {
  '.md': 'md',
  '.markdown': 'md',
  '.txt': 'md',
  '.tex': 'tex',
};

/** Adds the statement with its images, and returns the code of its language. */
export function addStatement(draft: ExportDraft): string {
  const { problem, files, notes } = draft;
  const { statement, url, title } = problem;
  const extension = extname(statement?.path ?? '').toLowerCase();
  const format = KATTIS_FORMATS[extension];
  const text = statement && format ? decodeText(bytesOf(statement.content)).replace(/\r\n?/g, '\n') : '';
  const named = /problem\.([a-z]{2,3}(?:-[A-Z]{2})?)\.\w+$/.exec(statement?.path ?? '')?.[1];
  const language = named ?? (/\p{Script=Hangul}/u.test(text || title) ? 'ko' : 'en');
  const stem = `statement/problem.${language}`;
  if (statement && extension === '.pdf') {
    files.set(`${stem}.pdf`, statement.content);
  } else if (statement && format) {
    // Kattis prints the problem's name itself.
    const body =
      format === 'md' ? text.replace(/^# (.*)\n+/, (line, heading) => (heading === title ? '' : line)) : text;
    files.set(`${stem}.${format}`, contentOf(`${body.trimEnd()}\n`));
    addImages(draft, statement.path, body);
  } else {
    const cause = statement
      ? `Left out ${statement.path}: Kattis takes Markdown, TeX or PDF`
      : 'The problem has no statement';
    files.set(`${stem}.md`, contentOf(url ? `The statement is at <${url}>.\n` : `${title}\n`));
    notes.push(`${cause}. Write one in ${stem}.md.`);
  }
  return language;
}

function addImages({ workspace: { root }, files, notes }: ExportDraft, statement: string, text: string): void {
  for (const name of new Set([...text.matchAll(IMAGE)].map((match) => match.slice(1).join('')))) {
    // TeX names an image without its extension.
    const file = ['', '.png', '.jpg', '.jpeg', '.pdf']
      .map((ending) => name + ending)
      .find((one) => /\.(png|jpe?g|svg|pdf)$/i.test(one) && findPath(dirname(join(root, statement)), one));
    const path = file && realPathOf(findPath(dirname(join(root, statement)), file) as string);
    const place = file?.replace(/^\.\//, '') ?? '';
    const isOwn = path && statOf(path)?.isFile() && isWithin(path, realPathOf(join(root, 'problems')) ?? root);
    if (isOwn && place.split('/').every(isKattisName)) files.set(`statement/${place}`, contentOfFile(path));
    else notes.push(`Left out the image ${name}. Put it beside ${statement} as PNG, JPEG or SVG, under a plain name.`);
  }
}
