export const SUM_C =
  '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';
export const SUM_TS = `const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n`;

const SUM_CPP =
  '#include <bits/stdc++.h>\nusing namespace std;\nint main() { int a, b; cin >> a >> b; cout << (a + b) << endl; }\n';
const SUM_JAVA = `import java.util.Scanner;\nclass Main { public static void main(String[] args) {
  Scanner in = new Scanner(System.in); int a = in.nextInt(), b = in.nextInt(); System.out.println(a + b); } }\n`;
const SUMS = { c: SUM_C, cpp: SUM_CPP, java: SUM_JAVA, ts: SUM_TS };

export const LIMITS = { time: '10s', memory: '256MB' };

/** "Print a + b", with its cases as people type them. */
export function sumProblem(caseCount) {
  const cases = Array.from({ length: caseCount }, (_, n) => `  - input: ${n} 7\n    output: ${n + 7}\n`);
  return { 'problems/sum.yaml': { limits: LIMITS }, 'testcases/sum.yaml': `cases:\n${cases.join('')}` };
}

/** For each language that needs no driver: a file's name, a program that adds, and a function that adds. */
export const ADDERS = {
  ts: { file: 'a.ts', program: SUM_TS, add: 'export const add = (a: number, b: number) => a + b;\n' },
  py: {
    file: 'a.py',
    program: 'a, b = map(int, input().split())\nprint(a + b)\n',
    add: 'def add(a, b):\n    return a + b\n',
  },
  java: {
    file: 'Main.java',
    program: `public class Main { public static void main(String[] args) {
      var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }\n`,
    add: 'public class Main { static int add(int a, int b) { return a + b; } }\n',
  },
};

/** The cases of `sumProblem`, as calls. */
export function addProblem(caseCount) {
  const cases = Array.from({ length: caseCount }, (_, n) => `  - { args: [${n}, 7], returns: ${n + 7} }\n`);
  return {
    'problems/sum.yaml': { limits: LIMITS, function: 'add' },
    'testcases/sum.yaml': `cases:\n${cases.join('')}`,
  };
}

/** No two students have the same program, and one in five is wrong on the last case. */
export function classOf(students, caseCount, language) {
  const sourceOf = (n) => {
    const sum = `a + b + (a == ${n % 5 === 0 ? caseCount - 1 : -1 - n} ? ${n + 1} : 0)`;
    return SUMS[language].replace('a + b', sum);
  };
  const files = Array.from({ length: students }, (_, n) => [`class/s${n}/sum.${language}`, sourceOf(n)]);
  return { ...sumProblem(caseCount), ...Object.fromEntries(files) };
}

/** Like testlib.h, this header defines many functions that are not inline, of which a program calls few. */
function heavyHeader() {
  const includes = 'algorithm fstream functional iostream map set sstream string vector'.split(' ');
  const functions = Array.from(
    { length: 100 },
    (_, n) => `std::string describe${n}(const std::vector<std::string>& words) {
      std::map<std::string, int> counts; std::ostringstream out;
      for (const auto& word : words) counts[word + "${n}"] += word.size() % ${n + 2};
      for (const auto& [word, count] : counts) out << word.substr(${n % 3}) + ": " + std::to_string(count * ${n});
      return out.str(); }`,
  );
  const lines = [...includes.map((name) => `#include <${name}>`), ...functions];
  return `#ifndef HEAVY_H\n#define HEAVY_H\n${lines.join('\n')}\n#endif\n`;
}

/** "Print a + b", with ten generated cases, a validator and a checker. */
export function testlibProblem() {
  const programOf = (body) => `#include "testlib.h"\nint main(int, char** argv) { ${body} }\n`;
  return {
    'problems/sum.yaml': {
      limits: LIMITS,
      generator: 'sum/generator.cpp',
      validator: 'sum/validator.cpp',
      checker: { program: 'sum/checker.cpp', protocol: 'testlib' },
      reference: 'a.cpp',
    },
    'problems/sum/testlib.h': heavyHeader(),
    'problems/sum/generator.cpp': programOf('std::cout << argv[1] << " " << describe1({argv[1]}).size() << "\\n";'),
    'problems/sum/validator.cpp': programOf('std::string a, b; std::cin >> a >> b; return describe2({a, b}).empty();'),
    'problems/sum/checker.cpp': programOf(
      'std::string a, b; std::ifstream(argv[2]) >> a; std::ifstream(argv[3]) >> b; return describe3({a}) != describe3({b}) || a != b;',
    ),
    'testcases/sum.yaml': { cases: Array.from({ length: 10 }, (_, n) => ({ name: `seed-${n}`, generate: `${n}` })) },
    'solutions/sum/a.cpp': SUM_CPP,
  };
}
