import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { withSession } from '../../judge/executor/session.ts';
import { grade } from '../../judge/grading/grade.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { selectWork } from '../../judge/workspace/selection.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf } from '../support/folder.ts';

it("builds a problem's programs side by side, and holds only those of the problem in work", async () => {
  const files = ['a', 'b', 'c'].flatMap((id) => [
    [`problems/${id}.yaml`, { limits: { time: '5s', memory: '256MB' }, generator: 'gen.js', reference: 'one.js' }],
    [`testcases/${id}.yaml`, { cases: [{ name: 'first', generate: '1' }] }],
    [`solutions/${id}/one.js`, `console.log('${id}');`],
  ]);
  const workspace = openWorkspace(folderOf({ ...Object.fromEntries(files), 'problems/gen.js': 'console.log(1);' }));
  const held = new Set();
  const seen = { building: 0, mostBuilding: 0, mostHeld: 0 };
  const report = await withSession(workspace, { jobs: 1, cache: false }, async ({ executor: inner, settings }) => {
    const build = async (job, signal) => {
      seen.mostBuilding = Math.max(seen.mostBuilding, ++seen.building);
      await delay(1);
      const built = await inner.build(job, signal);
      seen.building -= 1;
      seen.mostHeld = Math.max(seen.mostHeld, held.add(built.program).size);
      return built;
    };
    const release = (program) => held.delete(program) && inner.release(program);
    return grade(selectWork(workspace, languagesOf(settings), {}), {
      executor: { ...inner, build, release },
      settings,
    });
  });
  expect(report.results.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC']);
  expect(seen).toEqual({ building: 0, mostBuilding: 3, mostHeld: 3 });
  expect(held.size).toBe(0);
});
