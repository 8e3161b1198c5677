import { describe, expect, it } from 'vitest';
import { StatementError } from '../../judge/grading/statement/budget.ts';
import { toMarkdown } from '../../judge/grading/statement/to-markdown.ts';
import { renderStatement } from '../../judge/reporters/html/statement/statement.ts';
import { folderOf } from '../support/folder.ts';

const render = async (text, kind) => renderStatement(await toMarkdown(text, `s.${kind}`)).source;

const HIDDEN_IN_HTML = [
  '<div hidden><div>a</div>SECRET</div>',
  '<DIV title="a>b" STYLE="color: red; DISPLAY : none !important">SECRET</DIV>',
  '<style>.a > b, #c { display: none }</style><p class="x a"><b>SECRET</b></p><p id=c>SECRET</p>',
  '<style>@media screen { .a { .b { display: none } } }</style><p class=a><b class=b>SECRET</b></p>',
  '<style>#a { display: none } .b { display: block }</style><p id=a class=b>SECRET</p>',
  '<link rel=stylesheet href="https://example.org/b.css"><p class=d-none>SECRET</p>',
  ...['visibility:hidden', 'opacity:0', 'font-size:0px', 'color:#FFF', 'height:0;overflow:hidden'].map(
    (style) => `<p style="${style}"><b>SECRET</b></p>`,
  ),
  ...['template', 'script', 'noscript', 'style', 'iframe', 'dialog'].map((tag) => `<${tag}>SECRET</${tag}>`),
  '<!-- SECRET --!> <?SECRET?> <!SECRET> <![CDATA[SECRET]]>',
  '<p title="SECRET" data-answer="SECRET">a</p><input type=hidden value=SECRET>',
];
const HIDDEN = {
  html: HIDDEN_IN_HTML,
  md: [
    ...HIDDEN_IN_HTML,
    'a <!-- SECRET\n\n    SECRET\n\n```\nSECRET\n```\nSECRET --> b',
    '<div hidden>\n\n# SECRET\n\n- SECRET\n\n</div>',
    '[//]: # (SECRET)\n\n[comment]: <> "SECRET"',
    '- a\n  > <!-- SECRET -->',
    'It costs $5 <span hidden>SECRET</span>$.',
    '$$\na % SECRET\n$$',
  ],
  tex: [
    'a\\\\% SECRET',
    '\\iffalse \\ifx ab \\fi $a \\iff b$ SECRET \\fi',
    '\\iftrue a \\else SECRET \\fi \\if0 SECRET \\fi',
    '\\newif\\ifkey \\keyfalse \\ifkey SECRET \\fi',
    '\\begin{comment}\n{ \\begin{verbatim}SECRET\\end{verbatim}\n\\end{comment}',
    '% \\begin{verbatim}\n% SECRET\n% \\end{verbatim}',
    '\\iftoggle{key}{SECRET}{}\\setboolean{a}{true}\\ifthenelse{\\boolean{a}}{}{SECRET}',
    '\\excludecomment{key}\\begin{key}SECRET\\end{key}',
    '\\newcommand{\\note}[1]{}\\note{a {b} SECRET}\\def\\unused{SECRET}\\phantom{SECRET}',
  ],
};

describe.each(Object.entries(HIDDEN))('a statement in .%s', (kind, sources) => {
  it.each(sources)('hides %j', async (source) => {
    const markdown = await toMarkdown(`Before\n\n${source}\n\nAfter`, `s.${kind}`);
    expect(markdown).toMatch(/Before.*After/s);
    expect(markdown).not.toContain('SECRET');
  });
});

it.each([
  ['md', '---\nanswer: SECRET\n---\nShown <!-- SECRET'],
  ['html', '<title>SECRET</title>Shown <!-- SECRET'],
  ['tex', '\\title{SECRET}\\newcommand\\word{Shown}\\begin{document}\\word\\end{document}SECRET'],
  ['tex', 'Shown \\iffalse SECRET'],
])('keeps only the body of a .%s', async (kind, source) => {
  expect((await toMarkdown(source, `s.${kind}`)).trim()).toBe('Shown');
});

it('follows a style sheet beside the statement', async () => {
  const folder = folderOf({ 'a.css': '@import "b.css";', 'b.css': '@import "a.css"; .key { display: none }' });
  const source = '<link rel="stylesheet" href="a.css"><p class="key">SECRET</p>Shown';
  expect(await toMarkdown(source, 's.html', folder)).toBe('Shown\n');
});

it.each([
  ['html', '10<sup>9</sup> and a<sub>i</sub>', '10<sup>9</sup> and a<sub>i</sub>'],
  ['md', '<p>10<sup>9</sup></p>', '10<sup>9</sup>'],
  ['html', '<pre>10<sup>9</sup></pre>', '10^9'],
  [
    'html',
    '<table><tr><th colspan=2>a|b<tr><td>1<td><p>2</table>',
    '<tr><th colspan="2">a|b</th></tr><tr><td>1</td><td>2</td></tr>',
  ],
  ['html', '<style>.a { display: none } .a.b { display: block }</style><p class="a b">shown</p>', 'shown'],
  ['html', '<p>a[i] &lt;sup&gt; _x_ &amp;lt;</p><p>1. b</p>', '<p>a[i] &lt;sup&gt; _x_ &amp;lt;</p>\n<p>1. b</p>'],
  ['html', '<math><msup><mn>10</mn><mn>9</mn></msup></math>', '<msup>'],
  ['md', 'A vector<int> and a List<T>.', 'A vector&lt;int&gt; and a List&lt;T&gt;.'],
  ['md', '`<!-- code -->` \\$x\\$ a<!-- c -->b', '<code>&lt;!-- code --&gt;</code> $x$ ab'],
  ['md', '$a<b$ <!-- c -->', '<mi>a</mi><mo>&lt;</mo>'],
  ['md', '[a][b]\n\n[b]: https://example.org', '<a href="https://example.org"'],
  ['tex', '\\begin{verbatim}\n5 % 2\n\\end{verbatim}', '<code>5 % 2'],
  ['tex', '\\begin{tabular}{|l|l|}\\hline a & b \\\\ \\hline\\end{tabular}', '<tr><td>a</td><td>b</td></tr></table>'],
  ['tex', '\\def\\m{n}$1\\le\\m$', '<mi>n</mi>'],
  ['tex', '\\newif\\ifa \\atrue \\ifa yes\\else no\\fi', '<p>yes</p>'],
])('shows what a .%s says in %j', async (kind, source, shown) => {
  expect(await render(source, kind)).toContain(shown);
});

it.each(['html', 'md'])('lets no script through in .%s', async (kind) => {
  const source = '<table onclick=x()><td colspan="2 onclick=x()"><a href="javascript:x()">a</a><img src=b onerror=x()>';
  expect(await render(`${source}&lt;script&gt;`, kind)).not.toMatch(/x\(\)|<script/);
});

it.each([
  ['html', '<div>'.repeat(1000)],
  ['html', `<p ${Array.from({ length: 1000 }, (_, index) => `a${index}`).join(' ')}>`],
  ['tex', '\\def\\a{\\a\\a}\\a'],
])('refuses a .%s that would take too long', async (kind, source) => {
  await expect(toMarkdown(source, `s.${kind}`)).rejects.toThrow(StatementError);
});

it.each([
  '| a | b |\n|---|:-:|\n| shown | 2 | SECRET |',
  'a | b\n--|--\n1 | 2\n\nc | d\n--|--\nshown | 2 | SECRET',
  '> | a |\n> |---|\n> | shown | SECRET',
  '```python SECRET\nshown\n```',
  '- ~~~ {title=SECRET}\n  shown\n  ~~~',
])('leaves out of the source what plain Markdown does not show in %j', async (source) => {
  const markdown = await toMarkdown(source, 's.md');
  expect(markdown).toContain('shown');
  expect(markdown).not.toContain('SECRET');
});

it('keeps Markdown that hides nothing as it was typed', async () => {
  const source = '| a | b |\n|--:|---|\n| 1 \\| 2 | 3 |\n\nx | y | z\n\n```c++\nint a;\n```\n';
  expect(await toMarkdown(source, 's.md')).toBe(source);
});
