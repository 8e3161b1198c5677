import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { contentOf } from '../../judge/files/content.ts';
import { java } from '../../judge/languages/java/java.ts';
import { type Command, OUTPUT_FOLDER, type Toolchain } from '../../judge/languages/language.ts';
import { RESULT_MARK } from '../../judge/model/calls.ts';
import type { Callee } from '../../judge/model/problem.ts';
import { MB } from '../../judge/model/units.ts';
import { lastingFolderOf } from '../support/folder.ts';
import { needs } from '../support/requirements.ts';
import { worded } from '../support/words.ts';

const KIT = `package hw; import java.util.*; import java.math.*;
class Base<T> { String kind(T item) { return item.getClass().getSimpleName(); } }
public class Outer { class Kit extends Base<Long> {
  int fail() { return new ArrayList<Integer>().get(0); }
  enum Suit { BIG_HEART } record Point(int x, long y) {}
  Kit(List<Integer> sizes) { System.out.print("noise"); System.out.close(); }
  String pick(int x) { return "int"; } String pick(long x) { return "long"; } String pick(double x) { return "double"; }
  String pick(String x) { return "String"; } String pick(char x) { return "char"; }
  private static byte small(byte x) { return x; }
  BigInteger next(BigInteger x) { return x.add(BigInteger.ONE); }
  Object nested(Map<Integer, List<long[]>> x) { return x.get(1).get(0); }
  Object same(Object x) { return x; }
  int count(String first, int... rest) { return rest.length; }
  Object typed(Suit suit, Point point, Set<Character> letters) { return List.of(suit, point, letters, Optional.empty()); }
  Object odd() { return new Object[] {0.1f, 0 / 0.0, -1 / 0.0, new char[] {'a'}, new TreeSet<>(Set.of(2, 1))}; }
  Object cycle() { List<Object> list = new ArrayList<>(); list.add(list); return list; }
  Object deep() { Object value = 1; for (int i = 0; i < 9999; i++) value = List.of(value); return value; }
  Object self() { return this; }
  Object set() { return new HashSet<>(List.of(1)); }
  static class Item { int a, b; Item(int b, int a) { this.a = a; this.b = b; } } int first(Item item) { return item.a; }
  Suit suit(Suit suit) { return suit; }
  int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
  void fill() { long[] all = new long[100_000_000]; }
} }`;

/** Each step is a method, its arguments as JSON, and the line that it gives. */
const STEPS: [string, string, string | RegExp][] = [
  ['fail', '', /^throws \{.*"file":"my work.java","line":4,.*"names":\["IndexOutOfBoundsException","RuntimeException"/],
  ['kind', '1', '"Long"'],
  ['pick', '1', '"int"'],
  ['pick', '5000000000', '"long"'],
  ['pick', '1.5', '"double"'],
  ['pick', '"a"', '"String"'],
  ['small', '2.0', '2'],
  ['small', '128', /^error .*Argument 1 of small\(byte\) does not fit: the type byte cannot hold 128/],
  ['small', 'null', /^error .*cannot hold null/],
  ['small', '1, 2', /^error .*has 2 arguments, but the solution has only small\(byte\)/],
  ['next', '99999999999999999999', '100000000000000000000'],
  ['nested', '{"1": [[9007199254740993]]}', '[9007199254740993]'],
  ['same', '{"a": [true, null, "똠😀\\"\\u001e\\ud800"]}', '{"a":[true,null,"똠😀\\"\\u001e\\ud800"]}'],
  ['nested', '{1:((7))}', '[7]'],
  ['same', `{1:(2),'2':{true:null},"a":()}`, `{1:[2],'2':{true:null},"a":[]}`],
  ['same', '{"1":2}', "{'1':2}"],
  ['count', '"a", 1, 2, 3', '3'],
  ['count', '"a", [1, 2]', '2'],
  ['typed', '"bigHeart", {"y": 2, "x": 1}, ["b", "a"]', '["BIG_HEART",{"x":1,"y":2},["b","a"],null]'],
  ['first', '{"a": 1, "b": 2}', '1'],
  ['first', '{"a": 1, "c": 2}', /^error .*Item cannot hold .*names of a constructor's parameters: \(b, a\)"/],
  ['suit', '"big heart"', '"BIG_HEART"'],
  ['suit', '"Big-Heart"', '"BIG_HEART"'],
  ['suit', '"big heart-"', /^error .*Suit cannot hold .*; its constants are BIG_HEART"/],
  ['suit', '0', /^error .*Suit cannot hold 0; its constants are BIG_HEART"/],
  ['odd', '', '[0.1,NaN,-Infinity,["a"],[1,2]]'],
  ['cycle', '', 'invalid "a list that contains itself"'],
  ['deep', '', /^invalid .*nested more than/],
  ['self', '', 'invalid "an object of the class Kit"'],
  ['set', '', /^invalid "a set/],
  ['depth', '300000', '300000'],
  ['absent', '', /^error .*has no method absent. It has: count, cycle/],
];

describe.runIf(needs('javac'))('the Java harness', () => {
  let toolchain: Toolchain;
  const removals: (() => void)[] = [];
  beforeAll(async () => {
    toolchain = await java.locate({});
  });
  afterAll(() => {
    for (const remove of removals) remove();
  });

  /** Builds the files, of which the first is the entry, and gives a function that runs the program. */
  async function build(callee: Callee, texts: Record<string, string>, provided: string[] = []) {
    const { root, remove } = lastingFolderOf({});
    removals.push(remove);
    const folder = join(root, OUTPUT_FOLDER);
    mkdirSync(folder);
    const spawn = ({ argv: [tool = '', ...args] }: Command, input = '') =>
      spawnSync(tool, args, { cwd: root, input, encoding: 'utf8' });
    const files = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, contentOf(text)]));
    const source = { language: 'java', entry: Object.keys(texts)[0] ?? '', files, libraries: [], callee, provided };
    const run = async (command: Command) => {
      const { status, stderr } = spawn(command);
      return { ok: status === 0, output: stderr };
    };
    const context = { source, typecheck: false, folder: root, texts: new Map(Object.entries(texts)), run };
    const program = { ...source, hash: '', main: await toolchain.build(context), marksResults: true };
    return (input: string) => {
      const { stdout, stderr } = spawn(toolchain.command({ program, folder, memoryBytes: 256 * MB }), input);
      const [, ...lines] = stdout.split(RESULT_MARK).map((line) => line.trimEnd());
      return { lines: lines.map(worded), crash: toolchain.explain(stderr, program, {} as never).crash, stderr };
    };
  }

  it('converts arguments and results, and lets a full heap end the run', async () => {
    const run = await build({ kind: 'class', name: 'Kit' }, { 'my work.java': KIT });
    const steps = [...STEPS, ['fill', '']].map(([call, args]) => `{"call":"${call}","args":[${args}]}`);
    const { lines, crash, stderr } = run(`{"args":[[1]],"steps":[${steps}]}\n`);
    const wanted = STEPS.map(([, , line]) => (typeof line === 'string' ? line : expect.stringMatching(line)));
    expect(lines).toEqual(['null', ...wanted]);
    expect(crash.outOfHeap).toBe(true);
    expect(stderr).not.toContain('localjudge');
  });

  it('finds a function by another spelling, in a file that the entry does not use, and runs no main', async () => {
    const run = await build(
      { kind: 'function', name: 'keep_even' },
      {
        'Main.java': 'class Main { public static void main(String[] a) { System.exit(1); } }',
        'Work.java':
          'class Work { Work() { new Thread(() -> { try { Thread.sleep(99_000); } catch (Exception e) {} }).start(); } int keepEven(int x) { return x; } }',
      },
    );
    expect(run('[2]\n').lines).toEqual(['2']);
  });

  it('lists what it found, and never takes a provided method for the function', async () => {
    const files = {
      'a.java': 'class A { Course course; void keepEvens() {} }',
      'Course.java': 'class Course { static void keepEven() {} }',
    };
    const run = await build({ kind: 'function', name: 'keepEven' }, files, ['Course.java']);
    expect(run('[]\n').lines).toEqual([expect.stringMatching(/^error .*no method keepEven. It has: keepEvens"/)]);
  });
});
