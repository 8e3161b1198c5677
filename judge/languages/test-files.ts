// Each language's rule for telling a test from a solution that has "test" in its name, such as primality_test.py.

/** The word stands apart in a file's name, unlike in shortest.py, or it is a folder's name. */
const TEST_NAME = /((?<![A-Za-z])(test|spec)|Test|Spec|TEST)s?(?![a-z])[^/]*$|(^|\/)[Tt]ests?\//;

/** A test whose name has the word in it, and whose text shows a test framework. */
export function testsShowing(framework: RegExp): (path: string, text: () => string) => boolean {
  return (path, text) => TEST_NAME.test(path) && framework.test(text());
}

const showsNodeTest = testsShowing(
  /["'](vitest|node:test|@jest\/globals|mocha|bun:test)["']|^(describe|it|test)\(["'`].{0,200}["'`], ?(async|function|\()/m,
);

export function isNodeTest(path: string, text: () => string): boolean {
  return /\.(test|spec)\.\w+$|(^|\/)__tests__\//i.test(path) || showsNodeTest(path, text);
}

const showsPythonTest = testsShowing(/^(import|from) (unittest|pytest)\b/m);

export function isPythonTest(path: string, text: () => string): boolean {
  if (/(^|\/)conftest\.py$/i.test(path)) return true;
  if (!/(^|\/)test_[^/]*$|_test\.py$/i.test(path) || /\binput\(|\bstdin\b(?!["'])|\bopen\(0/.test(text()))
    return showsPythonTest(path, text);
  // With no test function, it is a test only if it defines nothing and merely calls what it imports.
  const isTrial = /^(import|from) /m.test(text()) && !/^(def|class) /m.test(text());
  return isTrial || /^[ \t]*(async )?def test(_|\w*\((self)?\))/m.test(text()) || showsPythonTest(path, text);
}

export const isNativeTest = testsShowing(
  /#\s*include\s*["<](gtest\/|gmock\/|catch2?[./]|doctest[./]|boost\/test\/|criterion\/|unity\.h|check\.h)/,
);
export const isJavaTest = testsShowing(/\borg\.(junit|testng)\.|\bjunit\.framework\.|@Test\b/);
/** A Rust program often holds its own tests, so only a file with no `main` is one. */
export const isRustTest = testsShowing(/^(?![\s\S]*\bfn\s+main\b)[\s\S]*#\[test\]/);
