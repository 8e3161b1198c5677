import { expect, it } from 'vitest';
import { toMarkdown } from '../../../judge/grading/statement/to-markdown.ts';
import { renderStatement } from '../../../judge/reporters/html/statement/statement.ts';

const render = (text, images?) => renderStatement(text, images).source;
const countFormulas = (text) => render(text).match(/<math/g)?.length ?? 0;

it.each([
  ['$a_1 * b_1$ and $a_2 * b_2$', 2],
  ['\\(n \\le 10^5\\)', 1],
  ['$N$개의 수', 1],
  ['$ n $', 1],
  ['Sum:\n$$\na\n- b\n$$\nDone.', 1],
  ['\\[ x^2 \\]', 1],
  ['It costs $5 and $10.', 0],
  ['From $5-$10, or 5$ and 10$ a day.', 0],
  ['Pay $5 for $n$ items.', 1],
  ['\\$x\\$ and `$x$`', 0],
  ['a\\[i\\]', 0],
  ['```\n$x$\n```', 0],
])('finds the formulas in %j', (text, count) => {
  expect(countFormulas(text)).toBe(count);
});

it('makes no link to the closed Baekjoon site', () => {
  const page = render(
    '[task](https://www.acmicpc.net/problem/1) [short](http://BOJ.kr/1) [other](https://example.com/)',
  );
  expect(page).toContain('task short <a href="https://example.com/"');
});

it('shows a formula with a mistake as it was typed', () => {
  expect(render('$\\nope{<b>}$')).toContain('<code class="bad-formula">\\nope{&lt;b&gt;}</code>');
});

it('keeps raw HTML as text, except for plain tags, which end with their paragraph', () => {
  expect(render('<script>x()</script> <sup onclick="y()">')).toContain(
    '&lt;script&gt;x()&lt;/script&gt; &lt;sup onclick',
  );
  expect(render('10<sup>9\n\n</table>end')).toContain('<p>10<sup>9</sup></p>\n<p>&lt;/table&gt;end</p>');
});

it('has no style attribute, in tables or in formulas', () => {
  const page = render('| a |\n|--:|\n| $\\color{red} x$ |\n\n$$\\begin{array}{c|c} a & b \\end{array}$$');
  expect(page).not.toContain('style="');
  expect(page).toMatch(/align-right[\s\S]*mathcolor="#ff0000"[\s\S]*rule-right/);
});

it('links only to the web and to mail', () => {
  const page = render('[a](https://example.org) [b](javascript:x) [c](../secret.in) $\\href{javascript:x}{d}$');
  expect(page.match(/href="[^"]*"/g)).toEqual(['href="https://example.org"']);
});

it('embeds the images that it is given, and loads no other', () => {
  const images = (address) => (address === 'a.png' ? 'data:image/png;base64,AA==' : undefined);
  const page = render('![x](a.png) ![y](https://example.org/b.png) ![z](/home/me/c.png)', images);
  expect(page.match(/<img[^>]*>/g)).toEqual(['<img src="data:image/png;base64,AA==" alt="x">']);
  expect(page).not.toContain('/home/me');
});

it('reads the usual TeX of a statement', async () => {
  const tex =
    '\\section*{Input}\n% a note\nOne \\emph{integer} $a--b$, 5\\% of it.\n\\begin{itemize}\n  \\item first\n\\end{itemize}';
  const page = render(await toMarkdown(tex, 'problem.en.tex'));
  expect(page).toMatch(/<h2>Input<\/h2>\s*<p>One <em>integer<\/em> <math.*5% of it.*<li>first<\/li>/s);
  expect(page).not.toMatch(/a note|–/);
});

it('takes only the text of an HTML statement', async () => {
  const source = '<h2>Input</h2><script>x()</script><p onclick="y()">a &lt;b&gt; 2*3*4</p><pre>1  &lt;2</pre>';
  const page = render(await toMarkdown(source, 'problem.html'));
  expect(page).toMatch(/<h2>Input<\/h2>\s*<p>a &lt;b&gt; 2\*3\*4<\/p>\s*<pre><code>1 {2}&lt;2/);
  expect(page).not.toMatch(/[xy]\(\)/);
});
