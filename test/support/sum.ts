export const READ = "const [a, b] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);\n";
export const RIGHT = `${READ}console.log(a + b);\n`;
export const WRONG = `${READ}console.log(a + b + 1);\n`;

export const SUM_CASES = [
  { name: 'sample', sample: true, input: '1 2\n', output: '3\n' },
  { name: 'negative', input: '-5 2\n', output: '-3\n' },
  { name: 'large', input: '7654321 1111111\n', output: '8765432\n' },
];

/** The files of the problem `sum`, "print a + b". Its time limit is too wide for any machine's speed to matter. */
export function sumProblem(spec: object = {}, cases: object[] = SUM_CASES) {
  return {
    'problems/sum.yaml': { limits: { time: '10s', memory: '256MB' }, ...spec },
    'testcases/sum.yaml': { cases },
  };
}
