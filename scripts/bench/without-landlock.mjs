// Usage: node scripts/bench/without-landlock.mjs, after a build. It needs cc, Landlock, user namespaces and a quiet machine.
// It prints what a private root adds to a case, beside Landlock. The aim is at most 1 ms.
import { folderOf, JUDGE, medians, run } from './measure.mjs';

const CASES = 500;
const ROUNDS = 5;
const echo = (first = '') =>
  `#include <stdio.h>\nint main() { ${first} int n; scanf("%d", &n); printf("%d\\n", n); }\n`;
const KINDS = {
  'a trivial C program': echo(),
  'one that writes a scratch file': echo('fclose(fopen("note", "w"));'),
};

/** The wall time and the CPU time of the judge and all that it starts, in ms. */
function timeJudge(root, flags) {
  const judge = [...JUDGE, 'run', '--jobs', '1', '--no-cache', '--require-isolation', ...flags];
  const { ms, stdout } = run(root, ['bash', '-c', '"$@" > /dev/null && times', 'bash', ...judge]);
  const times = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].map(([, minutes, seconds]) => minutes * 60 + Number(seconds));
  return { wall: ms, CPU: 1000 * times.reduce((total, time) => total + time) };
}

console.log('| Cases | Time | Landlock | Private root | Ratio | Added to a case |\n|---|---|--:|--:|--:|--:|');
for (const [kind, source] of Object.entries(KINDS)) {
  const root = folderOf({
    'problems/p.yaml': { limits: { time: '2s', memory: '256MB' } },
    'testcases/p.yaml': { cases: Array.from({ length: CASES }, (_, n) => ({ input: `${n}`, output: `${n}` })) },
    'solutions/p/a.c': source,
  });
  const measures = [[], ['--without', 'landlock']].flatMap((flags) => {
    let latest = timeJudge(root, flags);
    const measureWall = () => {
      latest = timeJudge(root, flags);
      return latest.wall;
    };
    return [measureWall, () => latest.CPU];
  });
  const figures = medians(ROUNDS, ...measures);
  for (const [index, time] of ['wall', 'CPU'].entries()) {
    const landlock = figures[index];
    const privateRoot = figures[index + 2];
    const added = `${((privateRoot - landlock) / CASES).toFixed(2)} ms`;
    const cells = [`${landlock.toFixed(0)} ms`, `${privateRoot.toFixed(0)} ms`, (privateRoot / landlock).toFixed(2)];
    console.log(`| ${[`${CASES} of ${kind}`, time, ...cells, added].join(' | ')} |`);
  }
}
