import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadSyntax } from '../../../judge/classroom/similarity/grammars.ts';
import { tokensOf } from '../../../judge/classroom/similarity/tokens.ts';
import { outlineOf, tokensIn } from '../../../judge/files/code.ts';
import { growthOf, LINEAR_GROWTH } from '../../support/growth.ts';

const MARKS = ['/* ', '*/', '/', '=/[', '"', "'", '"""', '`', '$', '{', '}', 'R"(', '\\', '#', '\n', ' ', 'a', '1'];

it.each([
  ['typescript', 'a = /["/]\\// // b', 'name = literal'],
  ['typescript', 'a / b / c', 'name / name / name'],
  ['typescript', 'f(`$' + '{a ? `http://b` : {}}\n`) /* " */', 'name ( literal )'],
  ['typescript', 'a("b\\"\nc)', 'name ( literal name )'],
  ['python', '"""doc " """\na = rb\'#\' // 2 # b', 'name = literal / / number'],
  ['cpp', 'f(R"x()"\n)x", \'"\') // a', 'name ( literal literal )'],
  ['java', 'f("""\n" // \n""") /* a', 'name ( literal ) / * name'],
  ['rust', "f::<'a>(&'a b, r#\"\"\n\"#, 'c') // d", "name : : < ' name > ( & ' name name literal literal )"],
  ['custom', "a' = b/*c # d", "name ' = name / * name"],
])('finds the comments and literals of %s in %j', async (language, text, kinds) => {
  expect(tokensOf(text, await loadSyntax(language)).kinds.join(' ')).toBe(kinds);
});

describe.each(['typescript', 'python', 'cpp', 'java', 'rust', 'custom'])('junk in %s', (language) => {
  it('is split whole, in linear time', async () => {
    const { syntax } = await loadSyntax(language);
    const random = fc.sample(fc.array(fc.constantFrom(...MARKS), { minLength: 2, maxLength: 4 }), {
      seed: 11,
      numRuns: 25,
    });
    for (const unit of ['/* ', '"\\', '`${', '=/[', 'R"(', ...random.map((marks) => marks.join(''))]) {
      const textOf = (size: number) => unit.repeat(size / unit.length);
      expect(outlineOf(textOf(100), syntax).length).toBe(textOf(100).length);
      expect(
        growthOf(2000, (size) => () => [...tokensIn(outlineOf(textOf(size), syntax))]),
        unit,
      ).toBeLessThan(LINEAR_GROWTH);
    }
  });
});
