import type MarkdownIt from 'markdown-it';

/** The only raw HTML that reaches a page. It can hold no text of the author's, in a name or in an attribute. */
const TAG =
  /<(\/?)(sup|sub|strong|em|u|s|code|br|table|caption|tr|th|td)((?: (?:colspan|rowspan)="\d{1,3}"| class="align-(?:center|right)"){0,3})>/y;

/** Lets through the tags that say what Markdown cannot. A tag ends with its paragraph, so it cannot reach the rest of the page. */
export function addTags(parser: InstanceType<typeof MarkdownIt>): void {
  parser.inline.ruler.before('escape', 'tag', (state, silent) => {
    TAG.lastIndex = state.pos;
    const [content, slash, name = ''] = TAG.exec(state.src) ?? [];
    if (!content || TAG.lastIndex > state.posMax) return false;
    if (!silent) Object.assign(state.push('html_inline', '', 0), { content, info: name, markup: slash });
    state.pos += content.length;
    return true;
  });
  parser.core.ruler.push('close-tags', ({ tokens, Token }) => {
    for (const [index, { children }] of tokens.entries()) {
      const open: string[] = [];
      for (const child of children ?? []) {
        if (child.type !== 'html_inline' || child.info === 'br') continue;
        if (!child.markup) open.push(child.info);
        else if (open.at(-1) === child.info) open.pop();
        else child.type = 'text';
      }
      const content = open.reduceRight((ends, name) => `${ends}</${name}>`, '');
      if (content) children?.push(Object.assign(new Token('html_inline', '', 0), { content }));
      // A paragraph cannot hold a table.
      if (!children?.some(({ type, info }) => type === 'html_inline' && info === 'table')) continue;
      for (const edge of [tokens[index - 1], tokens[index + 1]]) if (edge?.tag === 'p') edge.hidden = true;
    }
  });
}
