import { expect, it } from 'vitest';
import { languagesOf } from '../../judge/languages/registry.ts';
import { factsOf, findSolutions } from '../../judge/workspace/solutions/solutions.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf } from '../support/folder.ts';

const LIMITS = 'limits: { time: 5s, memory: 256MB }\n';
const DRIVER = 'from solution import add\nprint(add(1, 2))\n';

function search(keys: string) {
  const workspace = openWorkspace(
    folderOf({
      'problems/p.yaml': keys.startsWith('{') ? keys : keys + LIMITS,
      'testcases/p.yaml': 'cases: [{ input: 1 2, output: 3 }]',
      'problems/p/run.py': DRIVER,
      'problems/p/my run.py': DRIVER,
      'problems/p/kit.py': 'SIZE = 1\n',
      'solutions/p/copy.py': DRIVER.replaceAll('\n', '\r\n'),
      'solutions/p/kit.py': 'SIZE = 2\n',
      'solutions/p/solution.py': 'def add(a, b): return a + b\n',
    }),
  );
  const kinds = languagesOf(workspace.settings);
  const { mayBeGiven } = factsOf(workspace, kinds);
  return {
    found: findSolutions(workspace, kinds).solutions.map(({ path }) => path),
    isLoaded: mayBeGiven('p', `${workspace.root}/solutions/p/solution.py`),
  };
}

it.each([
  ['driver: { python: p/run.py }\nprovide: [p/kit.py]\n', false],
  ['driver:\n\n  python: "p/run.py"\nprovide:\n- p/kit.py\n', false],
  ['driver:\n# Python only\n  python: p/run.py\nprovide: p\\kit.py\n', true],
  ['driver: { python: p/my run.py }\nprovide: [p/kit.py]\n', true],
  ['starter: &kit [p/kit.py]\ndriver: { python: p/run.py }\nprovide: *kit\n', true],
  ['{"driver":{"python":"p/run.py"},"provide":["p/kit.py"],"limits":{"time":"5s","memory":"256MB"}}', true],
])("sets aside the problem's own files, and loads it for a solution only when in doubt: %j", (keys, isLoaded) => {
  expect(search(keys)).toEqual({ found: ['solutions/p/solution.py'], isLoaded });
});
