import { expect, it } from 'vitest';
import { renderFeedbackText } from '../../../judge/reporters/text/feedback.ts';
import { folderOf } from '../../support/folder.ts';
import { reportOf } from '../../support/judge.ts';

it('tells a student the score, the cause, the marks and the comment, and nothing of a hidden case', async () => {
  const root = folderOf({
    'problems/p.yaml': '{ limits: { time: 5s, memory: 256MB }, scoring: each }',
    'testcases/p.yaml':
      'cases: [{ input: a, output: right, sample: true }, { name: secret1, input: secret2, output: secret3, hint: Try zero. }]',
    'class/ann.js': 'console.log("wrong");',
    'hw.yaml': 'submissions: class\nmanual: { style: 10 }\nmarks: m.csv\n',
    'm.csv': 'id,style,comment\nann,7,a < b\n',
  });
  const { students = [], results, problems } = await reportOf(root, ['grade', 'hw.yaml']);
  const [english, korean] = (['en', 'ko'] as const).map((lang) =>
    renderFeedbackText(students[0], results, problems, { lang }),
  );
  expect(english).toMatch(/Total: 7 \/ 110.*style: 7 \/ 10.*a < b.*Expected:\s+right\s+Output:\s+wrong.*Try zero\./s);
  expect(korean).toMatch(/합계: 7 \/ 110.*1번째 줄/s);
  expect(english + korean).not.toContain('secret');
});
