import { expect, it } from 'vitest';
import { withCheckedProblems } from '../../judge/classroom/preflight.ts';
import { withSession } from '../../judge/executor/session.ts';
import { grade } from '../../judge/grading/grade.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { selectWork } from '../../judge/workspace/selection.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf } from '../support/folder.ts';
import { RIGHT, sumProblem } from '../support/sum.ts';

/** Gives the entry of each program that ran, in order, with no cache. */
async function runsOf(files, use) {
  const workspace = openWorkspace(folderOf(files));
  const runs: string[] = [];
  await withSession(workspace, { cache: false, jobs: 1 }, ({ executor, settings }) => {
    const execute = (job, signal) => {
      runs.push(job.program.entry);
      return executor.execute(job, signal);
    };
    return use(
      selectWork(workspace, languagesOf(workspace.settings), {}),
      { executor: { ...executor, execute }, settings },
      runs,
    );
  });
  return runs;
}

it('grades with the cases that the checks have made', async () => {
  const files = {
    ...sumProblem({ reference: 'ref.js', generator: 'sum/g.js' }, [{ generate: '1' }, { generate: '2' }]),
    ...{ 'solutions/sum/ref.js': RIGHT, 'problems/sum/g.js': 'console.log(1, process.argv[2])' },
  };
  const runs = await runsOf(files, (work, session) =>
    withCheckedProblems(work, session, false, async (prepared) => {
      expect((await grade(work, { ...session, prepared })).results[0].verdict).toBe('AC');
    }),
  );
  // The third run shows that the generator gives the same input again.
  expect(runs.filter((entry) => entry === 'g.js')).toHaveLength(3);
});

it("judges a problem's solutions before it lists the next problem's tests", async () => {
  const problemOf = (id) => ({
    [`problems/${id}.yaml`]: { reference: `${id}.js`, limits: { time: '10s', memory: '256MB' } },
    [`testcases/${id}.yaml`]: { cases: [{ suite: `${id}/${id}.test.js` }] },
    [`testcases/${id}/${id}.test.js`]: `test('is one', () => expect(require('./${id}').one).toBe(1));`,
    [`solutions/${id}/${id}.js`]: 'exports.one = 1;',
  });
  const runs = await runsOf({ ...problemOf('a'), ...problemOf('b') }, async (work, session, seen) => {
    const onEvent = ({ type, result }) => type === 'finished' && seen.push(result.verdict);
    expect((await grade(work, { ...session, onEvent })).complete).toBe(true);
  });
  expect(runs).toEqual(['a.js', 'a.js', 'AC', 'b.js', 'b.js', 'AC']);
});
