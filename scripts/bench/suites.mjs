import { fileURLToPath } from 'node:url';
import { folderOf, JUDGE, medians, run } from './measure.mjs';
import { LIMITS } from './workloads.mjs';

const TESTS = 20;
const PYTHON = '/usr/bin/python3';
const JARS = ['junit-jupiter-api', 'junit-jupiter-engine', 'junit-platform-console', 'junit-platform-launcher']
  .concat(['junit-platform-commons', 'junit-platform-engine', 'junit-platform-reporting', 'opentest4j', 'picocli'])
  .concat(['apiguardian-api', 'opentest4j-reporting-events', 'opentest4j-reporting-schema', 'junit4', 'hamcrest'])
  .map((name) => `/usr/share/java/${name}.jar`)
  .join(':');
const VITEST = fileURLToPath(new URL('../../node_modules/vitest/vitest.mjs', import.meta.url));

const testsOf = (write) => Array.from({ length: TESTS }, (_, n) => write(n)).join('\n');
const python = {
  entry: 'adder.py',
  file: 'test_adder.py',
  solution: (n) => `def add(a, b): return a + b + 0 * ${n}\n`,
};
const java = (imports, main) => ({
  entry: 'Adder.java',
  file: 'AdderTest.java',
  solution: (n) => `public class Adder { static int add(int a, int b) { return a + b + 0 * ${n}; } }\n`,
  suite: `${imports}\npublic class AdderTest {
    ${testsOf((n) => `@Test public void adds${n}() { assertEquals(${n + 7}, Adder.add(${n}, 7)); }`)} }\n`,
  bare: `javac -cp ${JARS} -d built *.java && java -cp built:${JARS} ${main}`,
});

/** For each framework: a student's file, a suite, and the command that runs the suite in a student's folder. */
export const SUITES = {
  unittest: {
    ...python,
    suite: `import unittest\nfrom adder import add\nclass AdderTest(unittest.TestCase):
${testsOf((n) => `    def test_${n}(self): self.assertEqual(add(${n}, 7), ${n + 7})`)}\n`,
    bare: `${PYTHON} -B -m unittest test_adder`,
  },
  pytest: {
    ...python,
    suite: `from adder import add\n${testsOf((n) => `def test_${n}(): assert add(${n}, 7) == ${n + 7}`)}\n`,
    bare: `${PYTHON} -B -m pytest -q -p no:cacheprovider`,
  },
  junit4: java('import org.junit.Test;\nimport static org.junit.Assert.*;', 'org.junit.runner.JUnitCore AdderTest'),
  junit5: java(
    'import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;',
    'org.junit.platform.console.ConsoleLauncher -c AdderTest',
  ),
  vitest: {
    entry: 'adder.ts',
    file: 'adder.test.ts',
    solution: (n) => `export const add = (a: number, b: number) => a + b + 0 * ${n};\n`,
    suite: `import { add } from './adder';\n${testsOf((n) => `it('adds ${n}', () => expect(add(${n}, 7)).toBe(${n + 7}));`)}\n`,
    bare: `'${process.execPath}' '${VITEST}' run --globals --no-cache`,
  },
};

export function suiteRow(name, { entry, file, solution, suite, bare }, count = 10) {
  const measure = () => {
    const students = Array.from({ length: count }, (_, n) => n);
    const root = folderOf({
      'judge.yaml': { languages: { python: { command: PYTHON } } },
      'problems/add.yaml': { limits: LIMITS, reference: entry, scoring: 'each' },
      'testcases/add.yaml': { cases: [{ suite: `add/${file}` }] },
      [`testcases/add/${file}`]: suite,
      [`solutions/add/${entry}`]: solution(count),
      ...Object.fromEntries(students.map((n) => [`class/s${n}/${entry}`, solution(n)])),
      ...Object.fromEntries(students.map((n) => [`bare/s${n}/${entry}`, solution(n)])),
      ...Object.fromEntries(students.map((n) => [`bare/s${n}/${file}`, suite])),
    });
    return medians(
      3,
      () => run(root, [...JUDGE, 'grade', 'class', '--out', 'out', '--no-cache', '--jobs', '1']).ms,
      () => run(root, ['/bin/sh', '-c', `set -e; for folder in bare/*; do (cd $folder; ${bare}); done`]).ms,
    );
  };
  return { work: `${count} students × ${TESTS} tests, ${name}`, against: 'the bare framework', most: 1.3, measure };
}
