import { afterAll, describe, test } from 'vitest';
import { type Session, withSession } from './executor/session.ts';
import { grade } from './grading/grade.ts';
import type { JudgeOptions } from './index.ts';
import { openWork } from './library.ts';
import type { Result } from './model/report/report.ts';
import { expectationOf } from './model/report/result.ts';
import { headlineOf } from './reporters/shared/outline.ts';
import { plainText } from './reporters/shared/plain-text.ts';
import { evidenceLines } from './reporters/terminal/failure.ts';
import { blockStyle } from './reporters/terminal/style.ts';
import { findWorkspaceRoot } from './workspace/workspace.ts';

export interface JudgeTestsOptions
  extends Pick<JudgeOptions, 'paths' | 'problems' | 'jobs' | 'timeScale' | 'requireIsolation' | 'cache'> {
  /** The workspace's folder. The default is the nearest workspace at or above the current folder. */
  readonly workspace?: string;
}

/** Each run has the judge's own limits, so vitest's timeout is turned off. */
const NO_TIMEOUT = 0;

/** Makes a test of each solution, which is judged only if vitest runs it. It rejects if the workspace has errors. */
export async function judgeTests(options: JudgeTestsOptions = {}): Promise<void> {
  const { workspace, work, sessionOptions } = openWork(findWorkspaceRoot(options.workspace, process.cwd()), options);
  const warned = new Set<string>();
  const shared = shareSession((use) => withSession(workspace, sessionOptions, use));
  afterAll(shared.close, NO_TIMEOUT);
  for (const problem of work.problems) {
    describe(plainText(problem.id), () => {
      for (const solution of work.solutions.filter((one) => one.problem === problem.id)) {
        // Solutions that were judged at once would slow each other.
        test(plainText(solution.path), { timeout: NO_TIMEOUT, concurrent: false }, async ({ signal, expect }) => {
          const one = { ...work, problems: [problem], solutions: [solution] };
          const { results, warnings } = await grade(one, { ...(await shared.open()), signal });
          for (const text of warnings.filter((warning) => !warned.has(warning))) {
            warned.add(text);
            console.warn(plainText(text));
          }
          for (const result of results) if (expectationOf(result) !== 'expected') throw failureOf(result);
          expect(results).toHaveLength(1);
        });
      }
    });
  }
}

/** Opens one session for the first test that runs, and keeps it for the others. */
function shareSession(within: (use: (session: Session) => Promise<void>) => Promise<void>) {
  let opened: Promise<Session> | undefined;
  let closed: Promise<void> | undefined;
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  return {
    open(): Promise<Session> {
      opened ??= new Promise((resolve, reject) => {
        closed = within((session) => {
          resolve(session);
          return released;
        }).catch(reject);
      });
      return opened;
    },
    async close(): Promise<void> {
      release();
      await closed;
    },
  };
}

/** The error has no stack frames, because vitest would show the judge's code as the place of the failure. */
function failureOf(result: Result): Error {
  const error = new Error([plainText(headlineOf(result)), ...evidenceLines(result, blockStyle({}))].join('\n'));
  error.stack = `Error: ${error.message}`;
  return error;
}
