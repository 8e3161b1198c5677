/** HTML, a definition, a link with no text, front matter, or a formula's comment. */
const HIDING_MARK = /<[a-z!?/]|\]:|\[\]\(|^---\n|\$\$[^$%]*%/i;
/** A code fence with more after it than the name of a language. */
const FENCE_WITH_NOTE = /^[ \t>*+\-\d.)]*(?:`{3,}(?!`)|~{3,}(?!~))(?![ \t]*(?:[\w+#-]+[ \t]*)?$)/m;

/** Tells, without a parser, whether Markdown may hold text that its page does not show. */
export function mayHide(markdown: string): boolean {
  return HIDING_MARK.test(markdown) || FENCE_WITH_NOTE.test(markdown) || hasSurplusCells(markdown);
}

/** A table shows only as many cells of a row as its header has. */
function hasSurplusCells(markdown: string): boolean {
  let width = Infinity;
  for (const line of markdown.split('\n')) {
    const row = line.replace(/^[\s>]*/, '').trimEnd();
    const cells = row
      .replaceAll('\\|', '')
      .replace(/^\||\|$/g, '')
      .split('|').length;
    if (row === '') width = Infinity;
    else if (cells > width) return true;
    else if (/^[-|: \t]+$/.test(row)) width = cells;
  }
  return false;
}
