import {
  type DefaultTreeAdapterMap,
  type DefaultTreeAdapterTypes,
  defaultTreeAdapter,
  Parser,
  Tokenizer,
} from 'parse5';
import { createBudget, StatementError } from '../budget.ts';

export type Node = DefaultTreeAdapterTypes.Node;
export type Element = DefaultTreeAdapterTypes.Element;

// The standard's way of parsing is quadratic in each of these.
const MOST_ELEMENTS = 50_000;
const MOST_DEPTH = 200;
const MOST_ATTRIBUTES = 200;

class BoundedTokenizer extends Tokenizer {
  protected override _leaveAttrName(): void {
    if (this.currentToken && 'attrs' in this.currentToken && this.currentToken.attrs.length > MOST_ATTRIBUTES)
      throw new StatementError(`A tag has more than ${MOST_ATTRIBUTES} attributes. Look for a missing ">".`);
    super._leaveAttrName();
  }
}

/** Parses as a browser does. */
export function parseHtml(source: string): Node {
  const countElement = createBudget(MOST_ELEMENTS, `It has more than ${MOST_ELEMENTS} elements. Make it smaller.`);
  const deepen = createBudget(MOST_DEPTH, `Its tags nest more than ${MOST_DEPTH} deep. Look for tags that never end.`);
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(...parts) {
      countElement();
      return defaultTreeAdapter.createElement(...parts);
    },
    // A second <body> or <html> adds its attributes to the first.
    adoptAttributes(element, attributes) {
      countElement(element.attrs.length + 1);
      defaultTreeAdapter.adoptAttributes(element, attributes);
    },
    onItemPush: () => deepen(1),
    onItemPop: () => deepen(-1),
  };
  const parser = new Parser<DefaultTreeAdapterMap>({ treeAdapter, sourceCodeLocationInfo: true });
  parser.tokenizer = new BoundedTokenizer(parser.options, parser);
  parser.tokenizer.write(source, true);
  return parser.document;
}

export function isElement(node: Node): node is Element {
  return 'tagName' in node;
}

export function childrenOf(node: Node): Node[] {
  return 'childNodes' in node ? node.childNodes : [];
}

export function attributeOf(element: Element, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value;
}

export function hasClass(element: Element, name: string): boolean {
  return attributeOf(element, 'class')?.split(/\s+/).includes(name) ?? false;
}

export function elementsBelow(node: Node, found: Element[] = []): Element[] {
  for (const child of childrenOf(node).filter(isElement)) {
    found.push(child);
    elementsBelow(child, found);
  }
  return found;
}

export function textOf(node: Node): string {
  if (node.nodeName === 'br') return '\n';
  return 'value' in node ? node.value : childrenOf(node).map(textOf).join('');
}
