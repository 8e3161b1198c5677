import temml from 'temml';
import { html } from '../markup.ts';

/** The pages allow no `style` attribute, so the styles that carry meaning become classes of statement.css. */
const STYLE_CLASSES: readonly (readonly [RegExp, string])[] = [
  [/font-weight:\s*bold/, 'bold'],
  [/font-style:\s*italic/, 'italic'],
  [/padding-left:\s*0(em|pt)?(;|$)/, 'flush-left'],
  [/padding-right:\s*0(em|pt)?(;|$)/, 'flush-right'],
  [/border(-left)?:/, 'rule-left'],
  [/border(-right)?:/, 'rule-right'],
  [/border(-top)?:/, 'rule-top'],
  [/border(-bottom)?:/, 'rule-bottom'],
];

/** Renders MathML. A formula with a mistake is shown as it was typed. */
export function renderFormula(tex: string, isDisplayed: boolean): string {
  try {
    const mathml = temml.renderToString(tex, { displayMode: isDisplayed, throwOnError: true, trust: false });
    const markup = mathml.replace(/<[a-z][^<>]*>/g, replaceStyle);
    return isDisplayed ? `<span class="formula">${markup}</span>` : markup;
  } catch {
    return html`<code class="bad-formula">${tex.trim().replace(/\s+/g, ' ')}</code>`.source;
  }
}

/** Also removes the ids and links of `\label` and `\ref`, which could clash with the page's own. */
function replaceStyle(tag: string): string {
  const style = / style="([^"]*)"/.exec(tag)?.[1] ?? '';
  const own = / class="([^"]*)"/.exec(tag)?.[1];
  const classes = [...(own ? [own] : []), ...STYLE_CLASSES.flatMap(([sign, name]) => (sign.test(style) ? name : []))];
  const colour = /(?:^|;)color:\s*(#?\w+)/.exec(style)?.[1];
  const added = `${classes.length > 0 ? ` class="${classes.join(' ')}"` : ''}${colour ? ` mathcolor="${colour}"` : ''}`;
  return tag.replace(/ (style|class|id|href)="[^"]*"/g, '').replace(/^<\w+/, (name) => name + added);
}
