import { attributeOf, childrenOf, type Element, elementsBelow, hasClass, isElement, textOf } from './tree.ts';

const SHAPES: Readonly<Record<string, (parts: string[]) => string>> = {
  msup: ([base, above]) => `{${base}}^{${above}}`,
  msub: ([base, below]) => `{${base}}_{${below}}`,
  msubsup: ([base, below, above]) => `{${base}}_{${below}}^{${above}}`,
  mover: ([base, above]) => `\\overset{${above}}{${base}}`,
  munder: ([base, below]) => `\\underset{${below}}{${base}}`,
  munderover: ([base, below, above]) => `{${base}}_{${below}}^{${above}}`,
  mfrac: ([above, below]) => `\\frac{${above}}{${below}}`,
  msqrt: (parts) => `\\sqrt{${parts.join(' ')}}`,
  mroot: ([base, degree]) => `\\sqrt[${degree}]{${base}}`,
  mtable: (rows) => `\\begin{matrix}${rows.join('\\\\')}\\end{matrix}`,
  mtr: (cells) => cells.join('&'),
};

/** Gives MathML, or a formula that MathJax drew or would draw, as TeX with its delimiters. */
export function formulaOf(element: Element): string | undefined {
  if (element.tagName === 'script') return delimit(textOf(element), /display/.test(attributeOf(element, 'type') ?? ''));
  if (element.tagName !== 'math' && element.tagName !== 'mjx-container') return undefined;
  const parts = [element, ...elementsBelow(element)];
  const source = parts.find((part) => part.tagName === 'annotation' || hasClass(part, 'mjx-copytext'));
  const math = parts.find(({ tagName }) => tagName === 'math');
  const typed = source ? textOf(source).trim() : '';
  // A copied source lacks its closing delimiter if a "<" in it was read as a tag.
  const whole = source?.tagName === 'annotation' ? typed : /^(\$\$?|\\[([])(.*)(?:\1|\\[)\]])$/s.exec(typed)?.[2];
  const tex = whole || (math ? texOf(math) : typed);
  return delimit(tex, /block|true/.test(attributeOf(element, 'display') ?? ''));
}

function delimit(tex: string, isDisplayed: boolean): string {
  if (tex.trim() === '') return '';
  return isDisplayed ? `$$${tex}$$` : `\\(${tex}\\)`;
}

function texOf(element: Element): string {
  const parts = childrenOf(element).filter(isElement).map(texOf);
  if (parts.length > 0)
    return Object.hasOwn(SHAPES, element.tagName) ? `${SHAPES[element.tagName]?.(parts)}` : parts.join(' ');
  const text = textOf(element).replace(/[{}%#&$_\\]/g, (sign) => (sign === '\\' ? '\\backslash ' : `\\${sign}`));
  return element.tagName === 'mtext' ? `\\text{${text}}` : text;
}
