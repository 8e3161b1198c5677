import { expect, test } from 'vitest';
import { renderMarkdown } from '../../judge/reporters/markdown/report.ts';
import { aReport, aResult, checkedCase } from './fixtures.ts';

test('a summary, a table, and the failures folded away', () => {
  const results = [aResult('right.ts'), aResult('wrong.ts', { cases: [checkedCase('93\n', '92\n')] })];
  expect(`\n${renderMarkdown(aReport(results, { timeScale: 2 }))}`).toMatchInlineSnapshot(`
    "
    # Judge report

    ❌ **2 solutions: 1 unexpected, 1 as expected**

    > **Note:** The time scale is 2: the time limits shown are already multiplied by it.

    ## [9663: N-Queen](https://example.com/9663)

    Limits: 10 s, 128 MB

    |  | Solution | Verdict | Time | Memory | Score | Passed | Notable case |
    |---|---|---|--:|--:|--:|--:|---|
    | ✅ | \`right.ts\` | **AC** | 26 ms | 42 MB | 100/100 | 3/3 | \`n3\` (slowest) |
    | ❌ | \`wrong.ts\` | **WA**, expected AC | 24 ms | 42 MB | 0/100 | 0/1 | \`n1\` |

    <details>
    <summary>❌ <code>wrong.ts</code> <code>WA on case n1, expected AC</code></summary>

    \`\`\`text
    line 1: expected "92", got "93"
    input      │ 8
    expected 1 │ 92
    got      1 │ 93
               │  ^
    \`\`\`

    </details>

    ---

    Judged at \`2026-01-02T03:04:05.000Z\` by judge \`0.1.0\` on \`A CPU\`.
    "
  `);
});

test('only a web address becomes a link', () => {
  const problems = [{ id: '9663', title: 'N-Queen', url: 'file:///notes.html' }];
  expect(renderMarkdown(aReport([aResult('a.ts')], { problems }))).toContain('\n## 9663: N-Queen\n');
});
