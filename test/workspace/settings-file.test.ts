import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MB } from '../../judge/model/units.ts';
import { type OpenedWorkspace, openWorkspace } from '../../judge/workspace/workspace.ts';
import { faultsOf, folderOf } from '../support/folder.ts';

function open(yaml: string | undefined): OpenedWorkspace {
  return openWorkspace(folderOf({ 'judge.yaml': yaml, 'lib/a.ts': '' }));
}

test.each([undefined, '', '# nothing yet\n', '---\n', 'languages:\n  # none\n'])('%j gives the defaults', (yaml) => {
  expect(open(yaml).settings).toEqual({
    timeScale: 1,
    languages: {},
    libraries: [],
    solutions: [],
    allowances: {},
    typecheck: false,
  });
});

test('every key', () => {
  const { root, settings } = open(`
jobs: 2
timeScale: 0.7
typecheck: yes
libraries: [./lib/]
allowances:
  ruby: { time: x3 + 2s, memory: +32MB }
languages:
  python: { command: venv/bin/python, flags: [] }
  ruby:
    extensions: RB
    run: ruby -e 'load "a b"' {source}
    version: [ruby, --version]
    readable: [~/.gem, vendor]
    env: { LEVEL: 007 }
`);
  expect(settings).toEqual({
    jobs: 2,
    timeScale: 0.7,
    typecheck: true,
    libraries: ['lib'],
    solutions: [],
    allowances: { ruby: { timeFactor: 3, extraMs: 2000, memoryFactor: 1, extraBytes: 32 * MB } },
    languages: {
      python: { command: join(root, 'venv/bin/python'), flags: [] },
      ruby: {
        extensions: ['.rb'],
        run: ['ruby', '-e', 'load "a b"', '{source}'],
        version: ['ruby', '--version'],
        readable: [join(homedir(), '.gem'), join(root, 'vendor')],
        env: { LEVEL: '007' },
      },
    },
  });
});

test('allowances: boj', () => {
  const { allowances } = open('allowances: boj').settings;
  expect(Object.keys(allowances)).toEqual(['typescript', 'javascript', 'python', 'pypy', 'java', 'rust']);
  expect(allowances.java).toEqual({ timeFactor: 2, extraMs: 1000, memoryFactor: 2, extraBytes: 16 * MB });
  expect(allowances.constructor).toBeUndefined();
});

test.each([
  ['jobs: 1.5', /^judge.yaml:1: .*whole number/],
  ['timeScale: 0', /0.01 to 100/],
  ['time_scale: 2', /Did you mean "timeScale"/],
  ['libraries: [libs]', /Did you mean "lib"/],
  ['libraries: lib/a.ts', /not a folder/],
  ['allowances: BOJ', /Did you mean "boj"/],
  ['allowances:\n  pyhton: { time: x3 }', /:2: .*Did you mean "python"/],
  ['allowances:\n  python: { time: 3 }', /:2: .*x2 \+ 2s/],
  ['languages:\n  pyhton: { command: pypy3 }', /:2: .*Did you mean "python"/],
  ['languages:\n  c:\n    run: a.out', /:3: .*built in/],
  ['languages:\n  go: { extensions: .go, run: go, flags: -x }', /only for built-in/],
  ['languages:\n  go: { extensions: .go, run: [] }', /no program/],
  ['languages:\n  go: { extensions: .go, run: a && b }', /shell/],
  ['languages:\n  go: { extensions: .go, run: a "b }', /never closed/],
  ['languages:\n  go:\n    extensions: .go\n    run: {program}', /:4: .*quotes/],
  ['languages:\n  ../go: { extensions: .go, run: go }', /language id/],
])('%j is one error', (yaml, error) => {
  expect(faultsOf(() => open(yaml))).toEqual([expect.stringMatching(error)]);
});
