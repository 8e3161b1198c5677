import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { type Files, folderOf } from '../../support/folder.ts';
import { judge } from '../../support/judge.ts';
import { sumProblem } from '../../support/sum.ts';

export const ASSIGNMENT = `# Keep this comment.
title: Homework
submissions: class
problems: { sum: 90 }
manual: { style: 10 }
marks: marks.csv
rubric:
  magic: { mark: style, points: -1, text: Give this number a name. }
`;

/** Starts `judge mark` on these files. `end` presses Ctrl-C. */
export async function serve(files: Files, ...flags: string[]) {
  const root = folderOf({ ...sumProblem(), 'hw.yaml': ASSIGNMENT, ...files });
  const running = judge(root, ['mark', 'hw.yaml', '--no-open', '--out', 'out', '--jobs', '1', ...flags]);
  const end = (signal: NodeJS.Signals = 'SIGINT') => {
    running.kill(signal);
    return running;
  };
  onTestFinished(async () => void (await end()));
  const ended = running.then(({ stderr }) => `It ended: ${stderr}`);
  const printed = await Promise.race([once(running.stdout, 'data').then(String), ended]);
  const address = /http:\S+/.exec(printed)?.[0];
  if (!address) throw new Error(printed);
  return { root, address, end };
}
