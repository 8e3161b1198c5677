import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MANY_PROBLEMS } from './many-problems.mjs';
import { folderOf, JUDGE, median, medians, run } from './measure.mjs';
import { PYTHON_ROWS } from './python.mjs';
import { SUITES, suiteRow } from './suites.mjs';
import { ADDERS, addProblem, classOf, LIMITS, SUM_C, SUM_TS, sumProblem, testlibProblem } from './workloads.mjs';

const UNCACHED = [...JUDGE, 'run', '--no-cache', '--jobs'];
const GRADE = [...JUDGE, 'grade', 'class', '--out', 'out'];
const ESBUILD = fileURLToPath(
  new URL(`../../node_modules/@esbuild/${process.platform}-${process.arch}/bin/esbuild`, import.meta.url),
);
const CLASS_CASES = 20;
const CLASS_STUDENTS = 10;
const FUNCTION_CASES = 100;

/** Each `measure` gives the judge's time and the baseline's time, in milliseconds, and perhaps a remark. */
export const ROWS = {
  c: { work: '2,000 trivial C cases', against: 'a sh loop', most: 2.5, measure: trivialC },
  ts: { work: '150 trivial TypeScript cases', against: 'a sh loop over node', most: 1.25, measure: trivialTypeScript },
  prompts: { work: '1,000 C cases with prompts', against: 'as many without', most: 2.2, measure: prompts },
  'function-ts': functionRow('TypeScript', ADDERS.ts),
  'function-py': functionRow('Python', ADDERS.py),
  'function-java': functionRow('Java', ADDERS.java),
  'class-cpp': classRow('C++', 'cpp', 0.45, 'g++ -O2 -std=gnu++17 -w -o built/sum $source -lm -pthread', 'built/sum'),
  'class-java': classRow('Java', 'java', 0.7, 'javac -d built $source', 'java -cp built Main'),
  'class-ts': classRow(
    'TypeScript',
    'ts',
    1.25,
    `'${ESBUILD}' $source >built/sum.cjs`,
    `'${process.execPath}' built/sum.cjs`,
  ),
  ...PYTHON_ROWS,
  ...Object.fromEntries(Object.entries(SUITES).map(([name, suite]) => [`suite-${name}`, suiteRow(name, suite)])),
  'first-verdict': {
    work: 'the first verdict on a testlib problem',
    against: 'g++ -O2 on its programs',
    most: 0.4,
    measure: firstVerdict,
  },
  unchanged: { work: 'an unchanged run of 10 cases', against: 'an empty Node script', most: 3, measure: unchangedRun },
  check: { work: 'a check with nothing changed', against: 'an empty Node script', most: 6, measure: unchangedCheck },
  ...MANY_PROBLEMS,
  workers: { work: '2 workers, CPU-bound', against: '1 worker', most: 0.55, measure: twoWorkers },
  regrade: { work: 'a regrade of 300 × 20, TypeScript', against: 'its first run', most: 0.02, measure: regrade },
  scale: { work: 'a tenth of grading 3,000 × 20, C', against: 'grading 300 × 20', most: 1.1, measure: largeClass },
  compare: { work: 'comparing 50 MB', against: 'cmp', most: 5, measure: largeOutput },
  clock: {
    work: 'the CPU time of a 1 s program',
    against: "GNU time's",
    least: 0.98,
    most: 1.02,
    measure: reportedTime,
  },
};

function againstLoop(root, count, command) {
  const loop = `i=0; while [ $i -lt ${count} ]; do ${command} <in >out; i=$((i+1)); done`;
  return medians(
    7,
    () => run(root, [...UNCACHED, '1']).ms,
    () => run(root, ['env', '-i', '/bin/sh', '-c', loop]).ms,
  );
}

function trivialC() {
  const root = folderOf({ ...sumProblem(2000), 'solutions/sum/a.c': SUM_C, in: '1 7\n' });
  run(root, ['cc', '-O2', '-w', '-o', 'sum', 'solutions/sum/a.c', '-lm', '-pthread']);
  return againstLoop(root, 2000, './sum');
}

function trivialTypeScript() {
  const root = folderOf({ ...sumProblem(150), 'solutions/sum/a.ts': SUM_TS, 'a.cjs': SUM_TS, in: '1 7\n' });
  return againstLoop(root, 150, `'${process.execPath}' a.cjs`);
}

/** Gives CPU time, that of the programs included, which other work on the machine changes little. */
function prompts() {
  const roots = [SUM_C.replace('scanf', 'printf("Two numbers, please "); scanf'), SUM_C].map((source) =>
    folderOf({
      ...sumProblem(1000),
      'problems/sum.yaml': { limits: LIMITS, ignorePrompts: true },
      'solutions/sum/a.c': source,
    }),
  );
  const cpuMs = (root) => {
    const { stderr } = run(root, ['time', '-f', '%U %S', ...UNCACHED, '1']);
    const [user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
    return (user + system) * 1000;
  };
  return medians(3, ...roots.map((root) => () => cpuMs(root)));
}

function functionRow(language, { file, program, add }) {
  const measure = () => {
    const roots = [
      folderOf({ ...addProblem(FUNCTION_CASES), [`solutions/sum/${file}`]: add }),
      folderOf({ ...sumProblem(FUNCTION_CASES), [`solutions/sum/${file}`]: program }),
    ];
    return medians(5, ...roots.map((root) => () => run(root, [...UNCACHED, '1']).ms));
  };
  return {
    work: `${FUNCTION_CASES} trivial function cases, ${language}`,
    against: 'as many stdin cases',
    most: 1.15,
    measure,
  };
}

function classRow(language, extension, most, compile, start) {
  const measure = () => {
    const root = folderOf({ ...classOf(CLASS_STUDENTS, CLASS_CASES, extension), 'built/in': '1 7\n' });
    // The row has a user cache of its own, which a class of one student fills.
    const env = ['env', `XDG_CACHE_HOME=${folderOf({})}`];
    run(folderOf(classOf(1, 1, extension)), [...env, 'JUDGE_PREPARE=always', ...GRADE]);
    const cases = `i=0; while [ $i -lt ${CLASS_CASES} ]; do ${start} <built/in >built/out; i=$((i+1)); done`;
    const loop = `set -e; for source in class/*/*; do ${compile}; ${cases}; done`;
    return medians(
      1,
      () => run(root, [...env, ...GRADE, '--no-cache', '--jobs', '1']).ms,
      () => run(root, ['/bin/sh', '-c', loop]).ms,
    );
  };
  const work = `${CLASS_STUDENTS} ${language} students × ${CLASS_CASES} cases`;
  return { work, against: 'a sh loop that compiles and runs them', most, measure };
}

function firstVerdict() {
  const root = folderOf(testlibProblem());
  const judge = ['env', `XDG_CACHE_HOME=${folderOf({})}`, 'JUDGE_PREPARE=always', ...JUDGE, 'run', '--no-cache'];
  const loop = 'set -e; for source in problems/sum/*.cpp solutions/sum/*.cpp; do g++ -O2 -w -o built $source; done';
  run(root, judge);
  return medians(
    3,
    () => run(root, judge).ms,
    () => run(root, ['/bin/sh', '-c', loop]).ms,
  );
}

function againstEmptyScript(root, args) {
  run(root, [...JUDGE, ...args]);
  return medians(
    31,
    () => run(root, [...JUDGE, ...args]).ms,
    () => run(root, [process.execPath, 'empty.cjs']).ms,
  );
}

function smallWorkspace() {
  return folderOf({ ...sumProblem(10), 'solutions/sum/a.ts': SUM_TS, 'empty.cjs': '' });
}

function unchangedRun() {
  return againstEmptyScript(smallWorkspace(), ['run']);
}

function unchangedCheck() {
  const root = smallWorkspace();
  const git = ['git', '-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
  for (const step of ['init', 'add .', 'commit -m start']) run(root, [...git, ...step.split(' ')]);
  return againstEmptyScript(root, ['check', '--base', 'HEAD']);
}

function twoWorkers() {
  const busy = SUM_C.replace('printf', 'for (volatile unsigned i = 0, x = 1; i < 1e8; i++) x = x * 31 + i; printf');
  const root = folderOf({
    ...sumProblem(12),
    'solutions/sum/a.c': busy,
    'solutions/sum/b.c': busy,
    'solutions/sum/c.c': busy,
  });
  return medians(3, ...['2', '1'].map((jobs) => () => run(root, [...UNCACHED, jobs]).ms));
}

function gradeAfresh(root, prefix = []) {
  for (const name of ['.judge', 'out']) rmSync(join(root, name), { recursive: true, force: true });
  return run(root, [...prefix, ...GRADE]);
}

function regrade() {
  const root = folderOf(classOf(300, CLASS_CASES, 'ts'));
  const again = () => median([1, 2, 3, 4, 5].map(() => run(root, GRADE).ms));
  return medians(1, () => gradeAfresh(root).ms, again).toReversed();
}

function largeClass() {
  const [small, large] = [300, 3000].map((students) => folderOf(classOf(students, CLASS_CASES, 'c')));
  const before = gradeAfresh(small).ms;
  const { ms, stderr } = gradeAfresh(large, ['time', '-f', '%M']);
  const peakMb = Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024);
  return [ms / 10, (before + gradeAfresh(small).ms) / 2, `peak memory ${peakMb} MB`];
}

/**
 * A program that exits with 1 is judged without a comparison, so the difference is the comparison. Both runs start with a
 * wrong answer, so that both report a failure, and neither has to test the machine with the echo program.
 */
function largeOutput() {
  const line = '123456789\n';
  const printer = (exitCode) => `#include <stdio.h>\n#include <string.h>\nchar block[100000];\nint main(void) {
    for (int i = 0; i < sizeof block; i += 10) memcpy(block + i, ${JSON.stringify(line)}, 10);
    for (int i = 0; i < 500; i++) fwrite(block, 1, sizeof block, stdout);
    return ${exitCode}; }`;
  const answer = line.repeat(5_000_000);
  const root = folderOf({
    'problems/big.yaml': { limits: LIMITS, expect: { 'failing.c': 'RE', 'empty.c': 'WA' } },
    'testcases/big.yaml': {
      cases: [{ input: '', outputFile: 'answer' }],
    },
    'testcases/answer': answer,
    copy: answer,
    'solutions/big/right.c': printer(0),
    'solutions/big/failing.c': printer(1),
    'solutions/big/empty.c': 'int main(void) { return 0; }',
  });
  const command = [...UNCACHED, '1', 'solutions/big/empty.c'];
  const [compared, uncompared, cmp] = medians(
    15,
    ...['right.c', 'failing.c'].map((name) => () => run(root, [...command, `solutions/big/${name}`]).ms),
    () => run(root, ['cmp', 'testcases/answer', 'copy']).ms,
  );
  return [compared - uncompared, cmp];
}

/** The program watches its own clock, so that the judge and GNU time measure the same second at any machine speed. */
function reportedTime() {
  const second = SUM_C.replace(
    'printf',
    'while (clock() < CLOCKS_PER_SEC) for (volatile int i = 0; i < 99999; i++); printf',
  );
  const root = folderOf({ ...sumProblem(1), 'solutions/sum/a.c': `#include <time.h>\n${second}` });
  run(root, ['cc', '-O2', '-w', '-o', 'second', 'solutions/sum/a.c']);
  const gnuTime = () => run(root, ['time', '-f', '%U %S', './second']).stderr.split(' ');
  return medians(
    3,
    () => JSON.parse(run(root, [...UNCACHED, '1', '--json']).stdout).results[0].cpuMs,
    () => 1000 * gnuTime().reduce((sum, seconds) => sum + Number(seconds), 0),
  );
}
