export const SUM_C =
  '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';
export const SUM_TS = `const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n`;

export const LIMITS = { time: '10s', memory: '256MB' };

/** "Print a + b", with its cases as people type them. */
export function sumProblem(caseCount) {
  const cases = Array.from({ length: caseCount }, (_, n) => `  - input: ${n} 7\n    output: ${n + 7}\n`);
  return { 'problems/sum.yaml': { limits: LIMITS }, 'testcases/sum.yaml': `cases:\n${cases.join('')}` };
}

/** No two students have the same program, and one in five is wrong on the last case. */
export function classOf(students, caseCount, language) {
  const sourceOf = (n) => {
    const sum = `a + b + (a == ${n % 5 === 0 ? caseCount - 1 : -1 - n} ? ${n + 1} : 0)`;
    return (language === 'c' ? SUM_C : SUM_TS).replace('a + b', sum);
  };
  const files = Array.from({ length: students }, (_, n) => [`class/s${n}/sum.${language}`, sourceOf(n)]);
  return { ...sumProblem(caseCount), ...Object.fromEntries(files) };
}
