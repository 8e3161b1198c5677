import { expect, it } from 'vitest';
import { folderOf, readText } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

it("says what to hand in, under the policy's terms, beside a problem named index", async () => {
  const limits = { time: '2s', memory: '256MB' };
  const cases = { cases: [{ sample: true, input: '1', output: '1' }] };
  const root = folderOf({
    'problems/index.yaml': { limits },
    'problems/echo.yaml': { limits, starter: 'echo/main.py' },
    'problems/echo/main.py': 'pass',
    'testcases/index.yaml': cases,
    'testcases/echo.yaml': cases,
    'hw.yaml':
      'title: A <b>\nproblems: { index: 30, echo: 7.5 }\nmanual: { style: 10 }\nlatePenalty: 5%\npolicy: late.yaml',
    'late.yaml': 'latePenalty: { perDay: 7%, max: 50% }',
  });
  expect((await judge(root, ['handout', 'hw.yaml', '--lang', 'en'])).exitCode).toBe(0);
  expect(readText(root, 'handout/index.html')).toMatch(
    /<h1>A &(lt|#60);b.*loses 7%.*up to 50%.*href="index-problem.html".*>30<.*index\.py.*>7\.5<.*echo\/main\.py.*style.*>47\.5</s,
  );
  expect(readText(root, 'handout/index-problem.html')).toContain('sample-check');
});
