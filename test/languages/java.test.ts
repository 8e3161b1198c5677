import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { itJudges } from '../support/programs.ts';
import { needs } from '../support/requirements.ts';
import { inCp949, rowsIn } from './rows.ts';

const java = rowsIn('a.java', 'javac');
const limits = { memory: '128MB' };
const main = (body: string, head = 'public class Main') =>
  `${head} { static int f(int n) { return n == 0 ? 3 : f(n - 1); }\npublic static void main(String[] a) { ${body} } }\n`;

describe('Java', () =>
  itJudges({
    'any class and package, in CP949, beside another main': java(
      inCp949(
        main('System.out.print("똠방각".length());', 'package 백준.gold; public class 문제') + main('', 'class A'),
      ),
    ),
    'deep recursion, also in a thread, after a BOM': java(
      `\ufeff${main('f(300000); new Thread(null, () -> System.out.print(f(300000)), "", 1 << 28).start();')}`,
      { limits },
    ),
    "an IDE's project": java(main('System.out.print(Three.f(1));', 'package app; public class Main'), {
      file: 'app/Main.java',
      beside: {
        'app/Three.java': main('', 'package app; class Three'),
        'app/module-info.java': 'module a { requires b; }',
      },
    }),
    'sibling packages': java(main('System.out.print(U.N);', 'package app; import util.U; public class Main'), {
      file: 'src/app/Main.java',
      beside: { 'src/util/U.java': 'package util; public class U { public static int N = 3; }' },
    }),
    'an array of 20 million': java(main('int[] all = new int[20_000_000]; System.out.print(all[9] + 3);'), { limits }),
    'a queue that fits a heap of 64 MB': java(
      main(`java.util.ArrayDeque<int[]> q = new java.util.ArrayDeque<>();
        for (int i = 0; i < 6_000_000; i++) { q.add(new int[] {i, i, i}); if (q.size() > 1_200_000) q.poll(); }
        System.out.printf("%d", new java.util.Scanner(System.in).nextInt() + 2);`),
      { limits },
    ),
    'a queue that keeps too much': java(
      main('java.util.List<int[]> q = new java.util.ArrayList<>(); while (q.size() < 40_000) q.add(new int[999]);'),
      { verdict: 'MLE', limits },
    ),
    'temporary files': java(
      main(`try { java.io.File.createTempFile("abc", null); java.nio.file.Files.createTempDirectory("abc");
        System.out.print(3); } catch (java.io.IOException e) { e.printStackTrace(); }`),
    ),
    OutOfMemoryError: java(main('long[] all = new long[100_000_000];'), { verdict: 'MLE', limits }),
    'an exception': java(main('Integer.parseInt("x");', 'class Solution'), {
      ...{ file: 'try (1).java', verdict: 'RE' },
      message: /NumberFormatException.* at try \(1\)\.java:2$/,
    }),
    'a syntax error': java(main('int x = ;'), { verdict: 'CE', message: /^a\.java:2: error/ }),
  }));

it.runIf(needs('javac'))('names a temporary folder that no class path can hold', async () => {
  const root = folderOf({
    'problems/p.yaml': { limits: { time: '5s', ...limits } },
    'testcases/p.yaml': { cases: [{ input: '', output: '3' }] },
    'solutions/p/a.java': main('System.out.print(3);'),
    'a:b/keep': '',
  });
  const { exitCode, stdout } = await judge(root, ['run'], { env: { TMPDIR: join(root, 'a:b') } });
  expect([exitCode, stdout]).toEqual([3, expect.stringMatching(/JE.*Set\s+TMPDIR/s)]);
});
