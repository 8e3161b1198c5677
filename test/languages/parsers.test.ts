import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codeOf } from '../../judge/files/code.ts';
import { contentOf } from '../../judge/files/content.ts';
import { assignBlame } from '../../judge/languages/build-faults.ts';
import { hintForCrash, hintForSilentCrash } from '../../judge/languages/hints.ts';
import { explainException } from '../../judge/languages/java/java.ts';
import { explainAbort } from '../../judge/languages/native/crash.ts';
import { explainNodeCrash } from '../../judge/languages/node/crash.ts';
import { explainTraceback } from '../../judge/languages/python/crash.ts';
import type { Execution } from '../../judge/model/execution.ts';
import type { Program } from '../../judge/model/problem.ts';
import { inEnglish } from '../support/words.ts';

const SEED = 20_261;
const map = contentOf(JSON.stringify({ version: 3, sources: ['../a.js'], names: [], mappings: 'AAAA' }));
const base = { language: 'c', entry: 'a', libraries: [] };
const program: Program = { ...base, hash: '', main: 'main.cjs', files: { 'main.cjs.map': map } };
const run = { exitCode: 1, signal: null, stoppedFor: null } as Execution;
const CODE = ['/* ', '"', "'", '"""', '\\', '`', '$', '{', '}', '/', '[', '=', 'R"(', "1'", '#', 'open(', 'fstream '];

/** Each parser, with pieces of what it looks for. */
const PARSERS: Record<string, [(text: string) => unknown, string[]]> = {
  'C and C++': [
    explainAbort,
    [
      ...["terminate called after throwing an instance of '", 'terminating with uncaught exception of type ', ': '],
      ...['main: a:1: ', 'Assertion `', 'Assertion failed: (', '), function f', ', file a', ' (a', ':1'],
    ],
  ],
  Java: [(text) => explainException(`Exception in thread "a" E\n${text}`, program), ['\tat ', '(', 'a.java:1', '" ']],
  Python: [
    (text) => explainTraceback(text, program),
    ['Traceback (most recent call last):', '  File "', '", line 1', 'Error: ', '  | ', 'ExceptionGroup'],
  ],
  Node: [
    (text) => explainNodeCrash(`Node.js v20\n${text}`, program, run),
    ['    at ', ' node:', 'main.cjs:', '9', ':', '^', 'Error', 'Node.js v2'],
  ],
  'hints on stderr': [hintForCrash, ['ENOENT', 'ReferenceError: ', 'ope']],
  'build failures': [assignBlame, [':1', ': ', '(1,', ': fatal error: ', '|', '1', 'File too large', '-->']],
  'hints on a source': [(text) => hintForSilentCrash({ ...base, files: { a: contentOf(text) } }, run), CODE],
  'JavaScript code': [(text) => codeOf(text, 'javascript'), CODE],
  'Python code': [(text) => codeOf(text, 'python'), CODE],
};

function cpuMsOf(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

describe.each(Object.entries(PARSERS))('the parser of %s', (_, [parse, own]) => {
  const pieces = [...own, ' ', '\n', '\r', 'a'];
  const textOf = (maxLength: number) =>
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength, size: 'max' }).map((some) => some.join(''));

  it('takes any text', () => {
    const property = fc.property(textOf(30), fc.string({ unit: 'binary' }), (text, noise) => {
      expect(() => parse(text + noise + text)).not.toThrow();
    });
    fc.assert(property, { seed: SEED, numRuns: 200 });
  });

  it('costs far less than a hundred times as much at ten times the size', () => {
    const drawn = fc.sample(fc.tuple(textOf(2), textOf(3)), { seed: SEED, numRuns: 15 });
    for (const [head, unit] of [...pieces.map((piece) => [own[0] ?? '', piece] as const), ...drawn]) {
      const costAt = (length: number) => cpuMsOf(() => parse(head + unit.repeat(length / unit.length)));
      // A cost under a millisecond is noise, and so is a pause that does not come three times.
      const grows = () => costAt(40_000) > 40 * Math.max(costAt(4000), 1);
      expect(grows() && grows() && grows(), JSON.stringify([head, unit])).toBe(false);
    }
  });
});

it.each([
  ["main: a.c:3: int main(): Assertion `n < 3' failed."],
  ['Assertion failed: (n < 3), function main, file a.c, line 3.'],
  ['Assertion failed: n < 3 (a.c: main: 3)'],
])('reads the assertion in %j', (stderr) => {
  expect(explainAbort(stderr)).toEqual({ exception: "Assertion `n < 3' failed", location: { file: 'a.c', line: 3 } });
});

it.each([
  ['libc++abi: terminating due to uncaught exception of type std::out_of_range: vector\n', 'std::out_of_range: vector'],
  ['libc++abi.dylib: terminating with uncaught exception of type int\n', 'int'],
])('reads the exception in %j', (stderr, exception) => expect(explainAbort(stderr).exception).toBe(exception));

it.each(["OSError: [Errno 30] Read-only file system: '/out.txt'", "EROFS: read-only file system, open '/out.txt'"])(
  'gives the same hint for %j as for a write that Landlock denies',
  (stderr) => expect(inEnglish(hintForCrash(stderr))).toMatch(/may not use other files/),
);
