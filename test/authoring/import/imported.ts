import { bytesOf } from '../../../judge/files/content.ts';
import { languagesOf } from '../../../judge/languages/registry.ts';
import { isGenerated, type Problem } from '../../../judge/model/problem.ts';
import { loadProblems, openWorkspace } from '../../../judge/workspace/workspace.ts';

export const LIMITS = 'limits: { time: 1s, memory: 128MB }\n';

export function problemOf(root: string, id: string) {
  const workspace = openWorkspace(root);
  return loadProblems(workspace, [id], languagesOf(workspace.settings))[0] as Problem;
}

/** With their data as text. */
export function casesOf(root: string, id: string) {
  return problemOf(root, id).cases.flatMap((one) =>
    isGenerated(one) ? [] : [{ ...one, input: String(bytesOf(one.input)), answer: String(bytesOf(one.answer)) }],
  );
}
