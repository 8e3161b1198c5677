import type { Style } from './styles.ts';
import { attributeOf, childrenOf, type Element, hasClass, isElement, type Node } from './tree.ts';

/** A browser does not show what these hold, or shows it only if it lacks a feature. */
const UNSHOWN = new Set(
  `head title script style template noscript noembed noframes iframe object video audio canvas datalist rp
   desc metadata defs symbol annotation annotation-xml mphantom`.split(/\s+/),
);
const ZERO = /^[0.]+([a-z]*|%)$/;
const FAR_AWAY = /^-\d{4}|^-\d{3}r?em/;
const WHITE = /^(white|#fff|#ffffff|rgb\(255,255,255\))$/;

/** What an element passes on to its children, which may set it otherwise. */
interface Inherited {
  readonly visibility?: string;
  readonly size?: string;
  readonly color?: string;
  readonly background?: string;
}

/** Removes the comments, elements and text that a reader would not see. */
export function removeHidden(node: Node, styleOf: (element: Element) => Style, inherited: Inherited = {}): void {
  if (!('childNodes' in node)) return;
  node.childNodes = node.childNodes.filter((child) => {
    if (!isElement(child)) return child.nodeName === '#text' && isLegible(inherited);
    // MathJax and KaTeX draw a formula in pieces, and keep its source out of sight.
    if (child.tagName === 'mjx-assistive-mml' || hasClass(child, 'mjx-copytext') || hasClass(child, 'katex-mathml')) {
      removeHidden(child, () => ({}), inherited);
      return true;
    }
    if (/^math\/tex/.test(attributeOf(child, 'type') ?? '') || attributeOf(child, 'encoding') === 'application/x-tex')
      return isLegible(inherited) && childrenOf(child).every(({ nodeName }) => nodeName === '#text');
    const style = styleOf(child);
    if (isUnshown(child) || hidesAll(style)) return false;
    const own = {
      visibility: style.visibility ?? inherited.visibility,
      size: style['font-size'] ?? inherited.size,
      color: style.color ?? attributeOf(child, 'color')?.toLowerCase() ?? inherited.color,
      background:
        style['background-color'] ?? style.background ?? attributeOf(child, 'bgcolor') ?? inherited.background,
    };
    removeHidden(child, styleOf, own);
    return child.tagName !== 'img' || isVisible(own);
  });
}

function isUnshown(element: Element): boolean {
  const has = (name: string): boolean => attributeOf(element, name) !== undefined;
  if (UNSHOWN.has(element.tagName) || has('hidden') || has('popover')) return true;
  if (attributeOf(element, 'display') === 'none' || attributeOf(element, 'visibility') === 'hidden') return true;
  return (element.tagName === 'dialog' && !has('open')) || hasClass(element, 'katex-html');
}

function hidesAll(style: Style): boolean {
  const some = (pattern: RegExp, ...names: string[]): boolean => names.some((name) => pattern.test(style[name] ?? ''));
  return (
    style.display === 'none' ||
    style['content-visibility'] === 'hidden' ||
    some(ZERO, 'opacity') ||
    some(FAR_AWAY, 'left', 'top', 'text-indent') ||
    some(/^(rect\(([01](px)?,?){4}\)|inset\((50|100)%\)|scale[xy]?\(0\))/, 'clip', 'clip-path', 'transform') ||
    (some(/hidden|clip/, 'overflow') && some(ZERO, 'height', 'max-height', 'width', 'max-width'))
  );
}

function isVisible({ visibility }: Inherited): boolean {
  return visibility !== 'hidden' && visibility !== 'collapse';
}

function isLegible(inherited: Inherited): boolean {
  const { size = '', color = '', background = 'white' } = inherited;
  const blendsIn = color === 'transparent' || color === background || (WHITE.test(color) && WHITE.test(background));
  return isVisible(inherited) && !ZERO.test(size) && !blendsIn;
}
