import { describe, expect, it } from 'vitest';
import { folderOf } from '../support/folder.ts';
import { reportOf, resultNamed } from '../support/judge.ts';
import { needs, onLinux } from '../support/requirements.ts';

const C = '#include <stdio.h>\n#include <unistd.h>\n#include <sys/ioctl.h>\n';
const TWO_LINES = [{ input: '3\n4', output: '7', sample: true }];

function run(spec, cases, solutions) {
  const files = Object.entries(solutions).map(([name, text]) => [`solutions/p/${name}`, text]);
  const workspace = folderOf({
    'problems/p.yaml': JSON.stringify({ limits: { time: '5s', memory: '256MB' }, ...spec }),
    'testcases/p.yaml': JSON.stringify({ cases }),
    ...Object.fromEntries(files),
  });
  return reportOf(workspace, ['run', '--jobs', '8']);
}
const failuresOf = ({ results }) =>
  results.filter(({ verdict }) => verdict !== 'AC').map(({ solution, cases }) => [solution, cases[0].message]);

describe.runIf(needs('Linux', onLinux) && needs('cc') && needs('python3'))('typed input', () => {
  it('sees each way to wait, and takes no pause for one', async () => {
    const report = await run({ ignorePrompts: true }, TWO_LINES, {
      'sleeps.c': `${C}int main() { int a, b; puts("Wait"); usleep(50000); printf("Go "); scanf("%d", &a); usleep(50000); printf("On "); scanf("%d", &b); printf("%d\\n", a + b); }`,
      'locked.c': `${C}int main() { int a, b; if (ioctl(0, TIOCSTI, "1") == 0 || isatty(1)) return 1; printf("Go "); scanf("%d%d", &a, &b); printf("%d\\n", a + b); }`,
      'unflushed.py': 'import sys\nprint("Go on")\nprint(int(sys.stdin.readline()) + int(sys.stdin.readline()))',
      'whole.js':
        'console.log("Go on"); console.log(eval(require("fs").readFileSync("/dev/stdin", "utf8").trim().replace("\\n", "+")));',
      'timer.js':
        'const lines = []; require("readline").createInterface({ input: process.stdin }).on("line", (n) => lines.push(+n)).on("close", () => console.log(lines[0] + lines[1])); setTimeout(() => lines.length < 2 && console.log("Go on"), 50); console.log("Wait");',
    });
    expect(failuresOf(report)).toEqual([]);
  });

  it.runIf(needs('javac'))('serves a Scanner for each line, as a terminal does', async () => {
    const read = 'new java.util.Scanner(System.in).nextInt()';
    const source = `class A { public static void main(String[] x) { System.out.print("Go "); System.out.println(${read} + ${read}); } }`;
    expect(failuresOf(await run({ ignorePrompts: true }, TWO_LINES, { 'A.java': source }))).toEqual([]);
  });

  it('passes on long lines, control bytes and more lines than it observes', async () => {
    const inputs = [`${'x'.repeat(9000)}\n`, 'a\x03\x04\x15\x16\x7fb\n', '1\n'.repeat(12_000)];
    const cases = inputs.map((input) => ({ input, output: String(input.length) }));
    const source = `${C}int main() { int n = 0; printf("Go "); while (getchar() != EOF) n++; printf("%d\\n", n); }`;
    expect(failuresOf(await run({ ignorePrompts: true }, cases, { 'a.c': source }))).toEqual([]);
  });

  it('gives a transcript with the first difference', async () => {
    const report = await run({ ignorePrompts: true }, TWO_LINES, {
      'a.py': 'print(int(input("A ")) * int(input("B ")))',
    });
    expect(resultNamed(report, 'a.py').cases[0].transcript).toEqual([
      { text: 'A ' },
      { text: '3\n', typed: true },
      { text: 'B ' },
      { text: '4\n', typed: true },
      { text: '12\n', differs: true },
    ]);
  });

  it('says that a program asked for more input only if it did', async () => {
    const report = await run({}, TWO_LINES, {
      'eof.py': 'while input(): pass',
      'asks.c': `${C}int main() { for (int n = 0, i = 0; n < 9; i++) { printf("Number %d: ", i); scanf("%d", &n); } }`,
      'prints.c': `${C}int main() { while (getchar() != EOF); for (;;) puts("again and again"); }`,
    });
    const messages = ['eof.py', 'asks.c', 'prints.c'].map((name) => resultNamed(report, name).cases[0].message);
    expect(messages.map((message) => message.startsWith('Your program asked for more input'))).toEqual([
      true,
      true,
      false,
    ]);
  });
});
