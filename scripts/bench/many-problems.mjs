// Rows for the work on one problem, which must not grow with the number of other problems.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, JUDGE, medians, run } from './measure.mjs';

const GIT = ['git', '-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
const FIRST = 1000;
const LIMITS = 'limits:\n  time: 2s\n  memory: 128MB\n';
const CASES = 'cases:\n  - { input: 1 2, output: 3, sample: true }\n  - { input: 4 5, output: 9 }\n';
const sumOf = (id) => `import sys\na, b = map(int, sys.stdin.readline().split())\nprint(a + b)  # ${id}\n`;
const problemOf = (id) => ({ [`problems/${id}.yaml`]: `title: Sum ${id}\n${LIMITS}`, [`testcases/${id}.yaml`]: CASES });

/** For each layout: the files that the problems share, each problem's files, and the path of its solution. */
export const LAYOUTS = {
  own: { solution: (id) => `solutions/${id}/a.py`, files: problemOf },
  listed: {
    shared: { 'judge.yaml': 'solutions: [백준]\n' },
    solution: (id) => `백준/Bronze/${id}. 덧셈/덧셈.py`,
    files: (id) => ({ ...problemOf(id), [`백준/Bronze/${id}. 덧셈/README.md`]: `# ${id}\n` }),
  },
  authored: {
    shared: {
      'judge.yaml': 'libraries: [lib]\n',
      'lib/heap.py': 'HEAP = []\n',
      'tsconfig.json': { extends: './base.json' },
      'base.json': { compilerOptions: { baseUrl: '.', paths: { '@lib/*': ['lib/*'] } } },
    },
    solution: (id) => `solutions/${id}/a.py`,
    files: (id) => ({
      [`problems/${id}.yaml`]: `${LIMITS}generator: ${id}/generate.py\nreference: ${id}/right.py\n`,
      [`problems/${id}/generate.py`]: 'import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(1, 9), 2)\n',
      [`problems/${id}/right.py`]: sumOf(`reference of ${id}`),
      [`testcases/${id}.yaml`]: `${CASES}  - { generate: 1 }\n  - { inputFile: ${id}/1.in, outputFile: ${id}/1.out }\n`,
      [`testcases/${id}/1.in`]: `${id} 0\n`,
      [`testcases/${id}/1.out`]: `${id}\n`,
    }),
  },
};

/** A repository of `count` solved problems, which is pushed to a remote on this machine. */
export function repositoryOf({ shared, files, solution }, count) {
  const ids = Array.from({ length: count }, (_, n) => FIRST + n);
  const root = folderOf(Object.assign({}, shared, ...ids.map((id) => ({ ...files(id), [solution(id)]: sumOf(id) }))));
  const remote = folderOf({});
  const steps = ['init -b main', `init --bare ${remote}`, `remote add origin ${remote}`, 'add .', 'commit -m start'];
  for (const step of [...steps, 'push -u origin main']) run(root, [...GIT, ...step.split(' ')]);
  return root;
}

function editSolution(root, { solution }) {
  appendFileSync(join(root, solution(FIRST)), '# edited\n');
}

function growthRow(work, layout, args) {
  const measure = () => {
    const timers = [1000, 100].map((count) => {
      const root = repositoryOf(layout, count);
      editSolution(root, layout);
      run(root, [...JUDGE, ...args]);
      return () => run(root, [...JUDGE, ...args]).ms;
    });
    return medians(7, ...timers);
  };
  return { work: `${work} among 1,000 problems`, against: 'among 100', most: 2.5, measure };
}

function push() {
  const timers = [2000, 1].map((count) => {
    const root = repositoryOf(LAYOUTS.listed, count);
    run(root, [...JUDGE, 'hook', 'install']);
    return () => {
      editSolution(root, LAYOUTS.listed);
      run(root, [...GIT, 'commit', '-am', 'edit']);
      return run(root, [...GIT, 'push']).ms;
    };
  });
  return medians(7, ...timers);
}

export const MANY_PROBLEMS = {
  'many-check': growthRow('a check of one solution', LAYOUTS.authored, ['check']),
  'many-run': growthRow('a run of one problem', LAYOUTS.listed, ['run', `${FIRST}`]),
  'many-handout': growthRow('a handout of one problem', LAYOUTS.authored, ['handout', `${FIRST}`, '--out', 'out']),
  'many-push': { work: 'a push of one solution among 2,000 problems', against: 'alone', most: 2.5, measure: push },
};
