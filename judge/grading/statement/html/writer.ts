// Writes a tree as Markdown. Nothing is copied from the source but text, so no markup of the author's gets through.
import { MB } from '../../../model/units.ts';
import { readFormula } from '../../../reporters/html/statement/formula-syntax.ts';
import { createBudget } from '../budget.ts';
import { fence } from '../fence.ts';
import { formulaOf } from './math.ts';
import { attributeOf, childrenOf, type Element, isElement, type Node, textOf } from './tree.ts';

const BLOCK =
  /^(html|body|p|div|section|article|main|header|footer|aside|nav|center|figure|figcaption|details|summary|dl|dt|dd|li|form|fieldset|address|h[1-6]|ul|ol|pre|blockquote|hr|table)$/;
const TABLE_PART = /^(table|caption|tr|th|td)$/;
/** These need no end tag. */
const MAY_STAND_ALONE = /^(br|wbr|img|col|colgroup|thead|tbody|tfoot|caption|tr|th|td)$/;
const INLINE_TAGS = new Map([
  ...['sup', 'sub', 'strong', 'em', 'u', 's'].map((name) => [name, name] as const),
  ...Object.entries({ b: 'strong', i: 'em', var: 'em', ins: 'u', del: 's', strike: 's' }),
]);

export class MarkdownWriter {
  private readonly spend = createBudget(32 * MB, 'Its lists and quotations nest too deeply.');
  private readonly writtenLoneTags = new Set<number>();

  /** With the `source`, a tag that never ends stays text, as in `vector<int>`. */
  constructor(private readonly source?: string) {}

  blocks(parent: Node): string[] {
    const blocks: string[] = [];
    let line = '';
    const endParagraph = (): void => {
      const text = line.replace(/ {2,}/g, ' ').trim();
      if (text.replaceAll('<br>', '').trim())
        blocks.push(text.replace(/^[#>+=-]/, '\\$&').replace(/^(\d+)([.)] )/, '$1\\$2'));
      line = '';
    };
    for (const child of childrenOf(parent)) {
      if (isElement(child) && holdsBlock(child)) {
        endParagraph();
        for (const block of this.block(child)) blocks.push(block);
      } else line += this.inline(child);
    }
    endParagraph();
    return blocks;
  }

  private block(element: Element): string[] {
    const { tagName } = element;
    if (tagName === 'hr') return ['***'];
    if (tagName === 'pre') return [fence(codeOf(element)).trimEnd()];
    if (tagName === 'table') return [this.inline(element)];
    if (tagName === 'blockquote') return [`> ${this.indent(this.blocks(element).join('\n\n'), '> ')}`];
    if (tagName === 'ul' || tagName === 'ol') return [this.list(element)];
    if (/^h\d$/.test(tagName)) return [`${'#'.repeat(Number(tagName[1]))} ${this.inside(element).trim()}`];
    return this.blocks(element);
  }

  private list(list: Element): string {
    let number = Number.parseInt(attributeOf(list, 'start') ?? '', 10);
    if (!(number >= 0 && number < 1e8)) number = 1;
    const items = list.childNodes.flatMap((child) => {
      const isItem = child.nodeName === 'li';
      const text = this.blocks(isItem ? child : { ...list, childNodes: [child] }).join('\n\n');
      if (!isItem) return text && `    ${this.indent(text, '    ')}`;
      const marker = list.tagName === 'ol' ? `${number++}. ` : '- ';
      return marker + this.indent(text, ' '.repeat(marker.length));
    });
    return items.filter(Boolean).join('\n').trimStart();
  }

  private indent(text: string, margin: string): string {
    this.spend(text.length);
    return text.replaceAll('\n', `\n${margin}`);
  }

  private inside(element: Element): string {
    return element.childNodes.map((child) => this.inline(child)).join('');
  }

  private inline(node: Node): string {
    if (!isElement(node)) return writeText(textOf(node));
    const { tagName } = node;
    const formula = formulaOf(node);
    if (formula !== undefined) return writeText(formula);
    const loneTag = this.loneTagOf(node);
    if (loneTag !== undefined) return escapeText(loneTag) + this.inside(node);
    if (tagName === 'br') return '<br>';
    if (tagName === 'img') return `![${escapeText(attributeOf(node, 'alt') ?? '')}](${addressOf(node, 'src')})`;
    if (tagName === 'pre') return textOf(node).trimEnd().split('\n').map(writeCode).join('<br>');
    const isCode = /^(code|tt|kbd|samp)$/.test(tagName);
    if (isCode && !node.childNodes.some(isElement)) return writeCode(textOf(node));
    const text = this.inside(node);
    if (TABLE_PART.test(tagName))
      return `<${tagName}${cellAttributesOf(node)}>${text.trim().replace(/<br>$/, '')}</${tagName}>`;
    if (text.trim() === '') return text;
    if (tagName === 'a' && /^(https?:|mailto:)/i.test(attributeOf(node, 'href') ?? ''))
      return `[${text}](${addressOf(node, 'href')})`;
    if (BLOCK.test(tagName)) return `${tagName === 'li' ? '• ' : ''}${text.trim().replace(/<br>$/, '')}<br>`;
    const name = isCode ? 'code' : INLINE_TAGS.get(tagName);
    return name ? `<${name}>${text}</${name}>` : text;
  }

  private loneTagOf({ tagName, attrs, sourceCodeLocation: place }: Element): string | undefined {
    if (!this.source || !place?.startTag || place.endTag || attrs.some(({ value }) => value !== '')) return undefined;
    if (BLOCK.test(tagName) || MAY_STAND_ALONE.test(tagName)) return undefined;
    const { startOffset, endOffset } = place.startTag;
    // The parser opens an unclosed <b> again in each later paragraph.
    if (this.writtenLoneTags.has(startOffset)) return '';
    this.writtenLoneTags.add(startOffset);
    return this.source.slice(startOffset, endOffset);
  }
}

function holdsBlock(node: Node): boolean {
  return BLOCK.test(node.nodeName) || childrenOf(node).some(holdsBlock);
}

/** A code block holds only text, and 10<sup>9</sup> must not become 109. */
function codeOf(node: Node): string {
  if (childrenOf(node).length === 0) return textOf(node);
  const text = childrenOf(node).map(codeOf).join('');
  const sign = { sup: '^', sub: '_' }[node.nodeName as 'sup' | 'sub'];
  if (typeof sign !== 'string') return text;
  return sign + (/^\w+$/.test(text) ? text : `(${text})`);
}

function writeCode(code: string): string {
  const text = code.replaceAll('\n', ' ');
  if (text.trim() === '') return text;
  // Two spans of backticks in a row would run into each other.
  return `<code>${escapeText(text)}</code>`;
}

function writeText(text: string): string {
  let written = '';
  let end = 0;
  for (const { index } of text.matchAll(/[$\\]/g)) {
    const formula = index >= end ? readFormula(text, index) : undefined;
    if (!formula) continue;
    const tex = formula.tex.replace(/\\.|%.*\n?/g, (part) => (part.startsWith('%') && part.endsWith('\n') ? '' : part));
    const [open, close] = formula.isDisplayed ? ['$$', '$$'] : ['\\(', '\\)'];
    written += escapeText(text.slice(end, index)) + open + tex.replace(/\s+/g, ' ') + close;
    end = formula.end;
  }
  return written + escapeText(text.slice(end));
}

function escapeText(text: string): string {
  return text.replace(/[ \t\n\f\r]+/g, ' ').replace(/[\\`*_[\]$~]|<(?! )|&(?=[#\w])|!$/g, (sign) =>
    // Markdown's \[ would start a formula.
    sign === '[' ? '&#91;' : `\\${sign}`,
  );
}

function addressOf(element: Element, name: string): string {
  return `<${(attributeOf(element, name) ?? '').trim().replace(/[\s<>\\]/g, encodeURIComponent)}>`;
}

function cellAttributesOf(cell: Element): string {
  const spans = ['colspan', 'rowspan'].map((name) => {
    const count = Number(attributeOf(cell, name));
    return Number.isInteger(count) && count > 1 && count < 1000 ? ` ${name}="${count}"` : '';
  });
  const side = /(?:^|text-align: ?)(center|right)/.exec(
    attributeOf(cell, 'align') ?? attributeOf(cell, 'style') ?? '',
  )?.[1];
  return spans.join('') + (side ? ` class="align-${side}"` : '');
}
