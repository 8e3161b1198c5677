import { expect, it } from 'vitest';
import { type CodeSyntax, codeOf, withoutComments } from '../../judge/files/code.ts';

/** In each row, every X is inside a comment or a literal, and every k is code. `#{` stands for a template's opener. */
const ROWS: Record<CodeSyntax, string[]> = {
  c: [
    'k // X "X\nk /* X\nX */ k /*/ X */ k',
    'k "X\\"X // X" k \'"\' k "X\\\\" k',
    "k 1'000'000 k 0xff'ff k u8'X' k",
    'k R"(X"\nX)" k u8R"ab(X)"X)ab" k',
    'k """\nX " X\n""" k',
    'k "X\\\r\nX" k "X\nk',
    'k /* X /* X',
  ],
  javascript: [
    "#!X 'X\nk // X from 'X'\nk",
    'k `X #{k + `X#{{ k }}X`} X\n\\#{X}` k',
    'k = /X"[/X]\\/X/.k; return /X`/.k',
    'k / k / k; k(k) / k / k; k++ / k / k; k! / k / k; "X" / k / k',
    'k = /* X */ /X/; k /* X */ / k / k',
  ],
  rust: ["k<'k>(k: &'k k, 'X') k '\"' k", 'k "X\nX" k r#"X"X\\"# k // X'],
  generic: ['k\' k # X\nk "X" k /* X */ k // X\nk /* k'],
  python: ["k # X 'X\nk // k '''X\n'X''' k \"#X\" k"],
};

it.each(Object.entries(ROWS).flatMap(([syntax, rows]) => rows.map((row) => [syntax as CodeSyntax, row] as const)))(
  'finds the code in %s: %j',
  (syntax, row) => {
    const text = row.replaceAll('#{', '$'.concat('{'));
    const outline = (one: string) => one.replace(/[^k\n]/g, ' ');
    expect(codeOf(text, syntax)).not.toContain('X');
    expect(outline(codeOf(text, syntax))).toBe(outline(text));
  },
);

it('keeps quotes, or whole literals', () => {
  expect(codeOf('f("a//") // b')).toBe('f("   ")     ');
  expect(withoutComments('f("a//") // b')).toBe('f("a//")     ');
});
