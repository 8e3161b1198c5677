import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { frameworkOf } from '../../judge/languages/java/junit.ts';
import { folderOf } from '../support/folder.ts';
import { judge, reportOf, resultNamed } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';

const JARS = '/usr/share/java';
const hasJUnit = ['junit4', 'junit-jupiter-engine', 'assertj-core'].every((name) => existsSync(`${JARS}/${name}.jar`));

const box = (on13 = '', name = 'Box') => `public class ${name} {
  final int n;
  public ${name}(int n) {
    if (n == 13) { ${on13} }
    this.n = n;
  }
  public int get() { return n; }
}\n`;
const SPIN = 'for (long end = System.nanoTime() + 40_000_000_000L; System.nanoTime() < end; );';

const FIVE = `package course;
import static org.assertj.core.api.Assertions.assertThat;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class BoxTest {
  static int base;
  Box box;
  @BeforeAll static void once() { base = 7; }
  @BeforeEach void each() { box = Boxes.of(base); } // suite-marker
  @Test @DisplayName("keeps its value") void keeps() { Assertions.assertEquals(7, box.get()); } // suite-marker
  @Test @Disabled void later() { Assertions.fail(); }
  @ParameterizedTest @ValueSource(ints = {1, 13, 2}) void holds(int n) { assertThat(new Box(n).get()).isEqualTo(n); }
  @TestFactory Stream<DynamicNode> made() {
    return Stream.of(DynamicContainer.dynamicContainer("some", Stream.of(13, 3).map(n ->
      DynamicTest.dynamicTest("box " + n, () -> { assert new Box(n).get() == n; }))));
  }
  @Nested @TestInstance(TestInstance.Lifecycle.PER_CLASS) class Unlucky {
    @BeforeAll void prepare() { new Box(13); }
    @Test @Timeout(30) void outer() { Assertions.assertNotNull(box); }
  }
}\n`;
const HELPER = 'package course; class Boxes { static Box of(int n) { return new Box(n); } }\n';

const FOUR = `import static org.hamcrest.Matchers.*;
import static org.junit.Assert.*;
import org.junit.*;
import org.junit.rules.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
@RunWith(Parameterized.class) @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class BoxTest {
  @Parameterized.Parameters(name = "n={0}") public static Object[] values() { return new Object[] {13, 5}; }
  @Parameterized.Parameter public int n;
  @Rule public TemporaryFolder folder = new TemporaryFolder();
  int wanted;
  @Before public void prepare() { wanted = n; }
  @Test(timeout = 3000) public void holds() { assertThat(new Box(n).get(), equalTo(wanted)); }
  @Test public void truth() { assertTrue(new Box(1).get() == 1 && folder.getRoot().exists()); }
  @Ignore @Test public void later() { fail(); }
}\n`;

function workspaceOf(suite: string, solutions: Record<string, string>, more = {}): string {
  return folderOf({
    'problems/p.yaml': { reference: 'Box.java', scoring: 'each', limits: { time: '4s', memory: '256MB' } },
    'testcases/p.yaml': { cases: [{ suite: 'p/BoxTest.java', sample: true }] },
    'testcases/p/BoxTest.java': suite,
    'solutions/p/Box.java': box(),
    ...Object.fromEntries(Object.entries(solutions).map(([path, text]) => [`solutions/p/${path}`, text])),
    ...more,
  });
}

async function judged(root: string) {
  const report = await reportOf(root, ['run', '--all-cases']);
  const failed = (name: string) => resultNamed(report, name).cases.filter(({ verdict }) => verdict !== 'AC');
  const lost = (name: string) => failed(name).map((one) => `${one.verdict} ${one.name}`);
  return { of: (name: string) => resultNamed(report, name), failed, lost: (name: string) => lost(name).sort() };
}

it('tells the version of JUnit from the code, and not from a comment', () => {
  const texts = [FIVE, FOUR, 'import junit.framework.TestCase;', '// import org.junit.Test;\nclass A {}'];
  expect(texts.map(frameworkOf)).toEqual(['junit5', 'junit4', 'junit4', undefined]);
});

describe.runIf(needs('javac') && needs('JUnit', hasJUnit))('JUnit', () => {
  const helper = { 'testcases/p/Boxes.java': HELPER };
  const on13 = (verdict: string) => ['Unlucky.outer', 'holds[2]', 'made[1][1]'].map((name) => `${verdict} ${name}`);

  it('makes a case of each test of JUnit 5, and a bad test costs only itself', async () => {
    const solutions = {
      'throws/Box.java': box('throw new IllegalStateException("unlucky");'),
      'exits/Box.java': box('System.exit(0);'),
      'assumes/Box.java': box('org.junit.jupiter.api.Assumptions.assumeTrue(false);'),
    };
    const { of, failed, lost } = await judged(workspaceOf(FIVE, solutions, helper));
    expect(of('p/Box.java').cases.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['keeps (keeps its value)', 'holds[1]', 'holds[3]', 'made[1][2]', 'Unlucky.outer']),
    );
    expect(of('p/Box.java').cases.map(({ verdict }) => verdict)).toEqual(Array(7).fill('AC'));
    for (const name of ['throws', 'exits', 'assumes']) expect(lost(name), name).toEqual(on13('RE'));
    for (const { message } of failed('throws')) expect(message).toMatch(/IllegalStateException.*unlucky.*Box\.java:4$/);
  });

  it("reaches an entry of another name or package, and takes none of the student's classes for the suite's", async () => {
    const wrong = box().replace('return n', 'return new BoxTest() == null || new Assertions() == null ? 0 : n + 1');
    const solutions = {
      'named/Hw3.java': `package hw.three; ${box('', 'Hw3')}`,
      'shadows/Box.java': `${wrong} class BoxTest {} class Test {} class Assertions { static void assertEquals(int a, int b) {} }`,
      'lacks/Box.java': box().replace('get()', 'value()'),
    };
    const { of, failed } = await judged(workspaceOf(FIVE, solutions, helper));
    expect(of('named').verdict).toBe('AC');
    expect(failed('shadows')).toHaveLength(6);
    expect(failed('shadows').find(({ name }) => name.startsWith('keeps'))?.message).toMatch(
      /expected: <7> but was: <8>/,
    );
    expect(JSON.stringify(of('shadows'))).not.toMatch(/localjudge|at org\./);
    expect(of('lacks')).toMatchObject({ verdict: 'CE', message: expect.stringMatching(/method get\(\) in Box/) });
    expect(JSON.stringify(of('lacks'))).not.toMatch(/suite-marker|assertEquals/);
  });

  it('runs JUnit 4 with parameters, rules and a timeout', async () => {
    const solutions = {
      'spins/Box.java': box(SPIN),
      'assumes/Box.java': box('org.junit.Assume.assumeTrue(false);'),
      'wrong/Box.java': `package hw; ${box().replace('return n', 'return n + 1')}`,
    };
    const { of, failed, lost } = await judged(workspaceOf(FOUR, solutions));
    expect(of('p/Box.java').cases.map(({ name, verdict }) => `${verdict} ${name}`)).toEqual(
      ['holds[0]', 'truth[0]', 'holds[1]', 'truth[1]'].map((name) => `AC ${name}`),
    );
    expect(lost('spins')).toEqual(['RE holds[0]']);
    expect(lost('assumes')).toEqual(['RE holds[0]']);
    expect(failed('wrong')[0]?.message).toMatch(/n=13[\s\S]*Expected: <13>\s+but: was <14>/);
    expect(failed('wrong')[1]?.message).toMatch(/expected: <true> but was: <false>/);
  });

  it('takes the jars from judge.yaml, and says what they lack', async () => {
    const root = workspaceOf(FOUR, {}, { 'judge.yaml': { languages: { java: { junit: 'lib' } } } });
    mkdirSync(join(root, 'lib'));
    const refused = await judge(root, ['run']);
    expect(refused.exitCode).not.toBe(0);
    expect(`${refused.stdout}${refused.stderr}`).toMatch(/JUnit 4, or a part of it, is not in .*lib/);
    for (const name of ['junit4.jar', 'hamcrest.jar']) copyFileSync(join(JARS, name), join(root, 'lib', name));
    expect((await judged(root)).of('p/Box.java').verdict).toBe('AC');
  });

  it("runs a file with tests of both versions from the console's jar", async () => {
    const suite = `import static org.junit.jupiter.api.Assertions.*;
      public class BoxTest {
        @org.junit.Test public void old() { assertEquals(1, new Box(1).get()); }
        @org.junit.jupiter.api.Test void recent() { assertEquals(2, new Box(2).get()); }
      }`;
    const settings = { languages: { java: { junit: `${JARS}/junit-platform-console-standalone.jar` } } };
    const { cases } = (await judged(workspaceOf(suite, {}, { 'judge.yaml': settings }))).of('p/Box.java');
    expect(cases.map(({ name, verdict }) => `${verdict} ${name}`)).toEqual(['AC recent', 'AC old']);
  });
});
