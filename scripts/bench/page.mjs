// Usage: node scripts/bench/page.mjs. Prints how long Chromium takes to open a large class's report. Build first.
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { folderOf, JUDGE, median, run } from './measure.mjs';

const STUDENTS = 300;
const CASES = 40;
const ROUNDS = 5;
const PROBLEMS = ['first', 'second'];
const SEEDS = ['a + b', 'a + b', 'a + b + (a % 7 === 6)', 'a > 30 ? 0 : a + b'];

const root = gradeSeeds();
const seeds = JSON.parse(readFileSync(join(root, 'out/report.json'), 'utf8'));
const folder = folderOf({ 'class.json': multiply(seeds) });
run(folder, [...JUDGE, 'report', 'class.json', '--format', 'html', '--out', 'out']);
const path = join(folder, 'out/report.html');

const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, chromiumSandbox: false });
const times = [];
for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path).href);
  // The second frame begins when the first one after loading has been drawn.
  const drawn =
    'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now()))))';
  times.push(await page.evaluate(drawn));
  await page.close();
}
await browser.close();
const size = `${(statSync(path).size / 2 ** 20).toFixed(1)} MB`;
console.log(`${STUDENTS} students, ${PROBLEMS.length} problems of ${CASES} cases, ${size}`);
console.log(`The page opens in ${Math.round(median(times))} ms (median of ${ROUNDS}). The aim is under 1000 ms.`);

/** Grades a few real students, so that the large class has the shape of a real report. */
function gradeSeeds() {
  const cases = Array.from({ length: CASES }, (_, a) => ({ name: `n${a}`, input: `${a} 1`, output: `${a + 1}` }));
  const files = PROBLEMS.flatMap((id) => [
    [`problems/${id}.yaml`, { title: id, statement: `${id}.md`, limits: { time: '2s', memory: '256MB' } }],
    [`problems/${id}.md`, 'Print $a + b$, where $0 \\le a, b \\le 10^9$.\n\n'.repeat(60)],
    [`testcases/${id}.yaml`, { cases }],
    ...SEEDS.map((answer, index) => [
      `class/s${index}/${id}.js`,
      `const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(${answer});\n`,
    ]),
  ]);
  const workspace = folderOf(Object.fromEntries(files));
  const problems = PROBLEMS.flatMap((id) => ['--problem', id]);
  run(workspace, [...JUDGE, 'grade', 'class', ...problems, '--all-cases', '--out', 'out']);
  return workspace;
}

/** Gives every student a source of their own, of 80 lines. */
function multiply(report) {
  const ids = Array.from({ length: STUDENTS }, (_, index) => String(20260001 + index));
  const seedOf = (index) => report.students[index % report.students.length];
  const results = PROBLEMS.flatMap((problem) =>
    ids.map((student, index) => {
      const result = report.results.find((one) => one.problem === problem && one.student === seedOf(index).id);
      const text = `// ${student} ${problem}\n${result.sources[0].text.repeat(40)}`;
      const sources = [{ ...result.sources[0], text }];
      return { ...result, student, solution: `class/${student}/${problem}.js`, sources };
    }),
  );
  const students = ids.map((id, index) => ({ ...seedOf(index), id }));
  return { ...report, students, results, mistakes: [], similarity: undefined };
}
