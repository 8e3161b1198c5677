import { expect, it } from 'vitest';
import { createProblem } from '../../judge/authoring/new.ts';
import { limitsFor } from '../../judge/grading/limits.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { MB } from '../../judge/model/units.ts';
import { loadProblems, openWorkspace } from '../../judge/workspace/workspace.ts';
import { workspaceOf } from '../workspace/selected.ts';

const SETTINGS = { 'judge.yaml': 'allowances: boj\ntimeScale: 2\n' };

function limitsIn(root: string, id: string, language = 'python') {
  const workspace = openWorkspace(root);
  const [problem] = loadProblems(workspace, [id], languagesOf(workspace.settings));
  return limitsFor(problem.limits, language, workspace.settings);
}

it.each([
  ['1 초', '128 MB', 'python', 10_000, 288],
  ['1 초 (하단 참고)', '128 MB', 'python', 10_000, 288],
  ['1 초 (추가 시간 없음)', '128 MB', 'python', 2000, 288],
  ['1s', '128 MB (no extra memory)', 'python', 10_000, 128],
  ['1s', '128 MB', 'c', 2000, 128],
])('turns %s and %s for %s into %d ms and %d MB', (time, memory, language, cpuMs, megabytes) => {
  const root = workspaceOf({ ...SETTINGS, 'problems/1000.yaml': { limits: { time, memory } } });
  expect(limitsIn(root, '1000', language)).toStrictEqual({ cpuMs, memoryBytes: megabytes * MB, outputBytes: 64 * MB });
});

it('keeps the notes in the limits that it writes for a new problem', () => {
  const root = workspaceOf(SETTINGS);
  createProblem(openWorkspace(root), 'strict', { time: 1000, memory: 64 * MB, noExtraTime: true, noExtraMemory: true });
  expect(limitsIn(root, 'strict')).toMatchObject({ cpuMs: 2000, memoryBytes: 64 * MB });
});
