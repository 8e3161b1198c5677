/// <reference path="./css-tree.d.ts" />
// Works out the few CSS properties that can hide text.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { compile, type Options } from 'css-select';
import parse, { type CssNode, type CssNodeCommon } from 'css-tree/parser';
import { statOf } from '../../../files/paths.ts';
import { decodeText } from '../../../files/text.ts';
import { MB } from '../../../model/units.ts';
import { findPath } from '../../../workspace/paths.ts';
import { createBudget } from '../budget.ts';
import { attributeOf, childrenOf, type Element, elementsBelow, isElement, type Node, textOf } from './tree.ts';

export type Style = Readonly<Record<string, string>>;

interface Setting {
  readonly property: string;
  readonly value: string;
  /** The setting with the highest rank wins, and of those the last. */
  readonly rank: number;
}

const PROPERTIES =
  /^(display|(content-)?visibility|opacity|font-size|color|background(-color)?|(max-)?(height|width)|overflow|left|top|text-indent|clip(-path)?|transform)$/;
const INLINE_RANK = 1e6;
const IMPORTANT_RANK = 1e7;
const MOST_STEPS = 20_000_000;
const MOST_SHEETS = 50;
/** What a sheet that cannot be read, such as a framework on the web, is taken to say. */
const USUAL_SHEET = '.hidden, .hide, .d-none, .is-hidden, .invisible { display: none }';

/** Reads the document's style sheets. Those that it links to are looked for from `folder`. */
export function createStyleReader(document: Node, folder: string | undefined): (element: Element) => Style {
  const spend = createBudget(
    MOST_STEPS,
    'Its style sheets are too large to follow. Remove those that it does not need.',
  );
  const adapter = createAdapter(spend);
  const rules: { matches: (element: Element) => boolean; settings: Setting[] }[] = [];
  const linked = new Set<string>();

  const addLinked = (address: string, base: string | undefined): void => {
    const path = base && findPath(base, address.replace(/[?#].*/s, '').replaceAll('%20', ' '));
    const stats = path ? statOf(path) : undefined;
    if (path && linked.has(path)) return;
    if (!path || !stats?.isFile() || stats.size > MB) addSheet(USUAL_SHEET, base);
    else {
      spend(MOST_STEPS / MOST_SHEETS);
      linked.add(path);
      addSheet(decodeText(readFileSync(path)), dirname(path));
    }
  };
  const addRule = (selector: string, settings: Setting[]): void => {
    if (settings.length === 0) return;
    try {
      rules.push({ matches: compile<Node, Element>(selector, { adapter }), settings });
    } catch {
      // The selector is invalid, or it selects no element, as ::before does.
    }
  };
  const addSheet = (css: string, base: string | undefined, outer?: string): void => {
    spend(css.length);
    const sourceOf = ({ loc }: CssNodeCommon): string => css.slice(loc?.start.offset, loc?.end.offset);
    const visit = (node: CssNode, parent?: string): void => {
      if (node.type === 'Atrule') {
        const condition = node.prelude ? sourceOf(node.prelude) : '';
        if (node.name === 'import') addLinked(/[^\s"'()]+\.css/i.exec(condition.slice(0, 1000))?.[0] ?? '', base);
        if (!isForPrint(condition)) for (const child of node.block?.children ?? []) visit(child, parent);
      } else if (node.type === 'Raw' && parent && node.value.includes('{')) {
        // The parser leaves a nested rule unread unless it starts with "&".
        addSheet(node.value, base, parent);
      } else if (node.type === 'Rule' && node.prelude.type === 'SelectorList') {
        for (const typed of node.prelude.children.toArray().map(sourceOf)) {
          const selector = parent ? nest(typed, parent, spend) : typed;
          spend(selector.length + node.block.children.size);
          addRule(selector, settingsOf(node.block, specificityOf(selector)));
          for (const child of node.block.children) visit(child, selector);
        }
      }
    };
    const sheet = parse(css, {
      positions: true,
      parseValue: false,
      parseAtrulePrelude: false,
      onParseError: countError,
    });
    if (sheet.type === 'StyleSheet') for (const node of sheet.children) visit(node, outer);
  };
  // Each error costs the parser a pass over the sheet.
  const countError = ({ source }: { source: string }): void => spend(source.length / 4 + 100);

  for (const element of elementsBelow(document)) {
    if (isForPrint(attributeOf(element, 'media') ?? '')) continue;
    if (element.tagName === 'style') addSheet(textOf(element), folder);
    if (element.tagName === 'link' && /stylesheet/i.test(attributeOf(element, 'rel') ?? ''))
      addLinked(attributeOf(element, 'href') ?? '', folder);
  }
  return (element) => {
    spend(rules.length);
    const inline = attributeOf(element, 'style');
    const options = { context: 'declarationList', parseValue: false, onParseError: countError };
    const settings = [
      ...rules.flatMap((rule) => (rule.matches(element) ? rule.settings : [])),
      ...(inline ? settingsOf(parse(inline, options), INLINE_RANK) : []),
    ];
    spend(settings.length);
    return Object.fromEntries(settings.sort((a, b) => a.rank - b.rank).map(({ property, value }) => [property, value]));
  };
}

function isForPrint(media: string): boolean {
  return /^(only )?print$/i.test(media.trim());
}

function nest(selector: string, parent: string, spend: (amount: number) => void): string {
  const parts = (selector.includes('&') ? selector : `& ${selector}`).split('&');
  spend(parts.length * parent.length);
  return parts.join(`:is(${parent})`);
}

function specificityOf(selector: string): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 10_000 + count(/[.[]|:(?!is\(|not\(|where\()/g) * 100 + count(/(^|[\s>+~(])[a-z]/gi);
}

function settingsOf(block: CssNode, rank: number): Setting[] {
  if (block.type !== 'Block' && block.type !== 'DeclarationList') return [];
  return block.children.toArray().flatMap((node) => {
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') return [];
    const property = node.property.toLowerCase();
    const value = node.value.value.replace(/\/\*.*?(\*\/|$)|\s/gs, '').toLowerCase();
    return PROPERTIES.test(property) ? { property, value, rank: rank + (node.important ? IMPORTANT_RANK : 0) } : [];
  });
}

/** Lets the selectors walk parse5's tree. Each step is counted, because a selector may visit all of it for each element. */
function createAdapter(spend: (amount?: number) => void): Options<Node, Element>['adapter'] {
  const getParent = (node: Node): Node | null => ('parentNode' in node ? node.parentNode : null);
  const counted = <Value extends { length: number } | undefined>(value: Value): Value => {
    spend(1 + (value?.length ?? 0) / 8);
    return value;
  };
  return {
    isTag(node): node is Element {
      spend();
      return isElement(node);
    },
    getParent,
    getAttributeValue: (element, name) => counted(attributeOf(element, name)),
    hasAttrib: (element, name) => attributeOf(element, name) !== undefined,
    getName: ({ tagName }) => tagName,
    getChildren: (node) => counted(childrenOf(node)),
    getSiblings: (node) => counted(childrenOf(getParent(node) ?? node)),
    getText: (node) => counted(textOf(node)),
    removeSubsets: (nodes) => nodes,
  };
}
