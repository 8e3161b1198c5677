import { expect, it, vi } from 'vitest';
import * as keys from '../../judge/executor/keys.ts';
import { contentOf } from '../../judge/files/content.ts';

const sourceOf = (language: string, text: string) => {
  return { language, entry: 'a', files: { a: contentOf(text), b: contentOf('b') }, libraries: [] };
};
const programOf = (language: string, text: string, rest = {}) => {
  return { path: 'p', args: [], readSource: () => sourceOf(language, text), ...rest };
};
const checkerOf = (text: string, protocol = 'testlib') => programOf('c', text, { kind: 'program', protocol });
const fail = (message: string) => () => {
  throw new Error(message);
};

function createWorld(): World {
  const limits = { cpuMs: 1000, memoryBytes: 2000, outputBytes: 3000 };
  const testCase = { name: 'c', group: 'g', sample: false, input: contentOf('1'), answer: contentOf('2') };
  const python = { command: '/a/bin/python', readable: ['/a/helper'] };
  const problem = {
    id: 'p',
    title: 'P',
    limits: { ...limits },
    checker: checkerOf('check'),
    groups: [{ name: 'g', points: 100, scoring: 'all' }],
    cases: [testCase],
    expect: new Map(),
  };
  return {
    toolchain: 't',
    version: '1',
    files: {},
    settings: { timeScale: 1, languages: { python }, libraries: [], allowances: {}, typecheck: false },
    source: sourceOf('python', 'code'),
    solution: { problem: 'p', path: 'a.py', language: 'python', expected: ['AC'], student: 'ann' },
    job: { program: { hash: 'h' } },
    rules: {},
    limits,
    testCase,
    problem,
  };
}
// biome-ignore lint/suspicious/noExplicitAny: the edits add fields that no type has yet
type World = Record<string, any>;

function keysOf(world: World): Record<string, string> {
  const { toolchain, settings, source, limits, testCase, problem, job } = world;
  const setup = { settings, filesKeyOf: (language: string) => world.files[language] ?? '' };
  const solution = { ...world.solution, readSource: () => source };
  return {
    build: keys.buildKeyOf(toolchain, { source, typecheck: settings.typecheck }),
    run:
      keys.programKeyOf(toolchain, job.program.hash) +
      keys.runKeyOf({ ...job, limits, input: testCase.input }, world.interactorKey),
    outcome: keys.submissionKeyOf(setup, solution.student, source, limits) + keys.caseKeysFor(setup, problem)(testCase),
    check: keys.resultKeyOf(settings, problem, solution),
    code: keys.codeKeyOf(solution),
    shard: keys.shardKeyOf(world.version, [problem, solution], { ...world.rules, settings }),
    queue: keys.languageKeyOf(settings, 'python'),
  };
}

function worldWith(...edits: World[]): World {
  const world = createWorld();
  for (const [path, value] of edits.flatMap(Object.entries)) {
    const names = path.split('.');
    names.slice(0, -1).reduce((inner, name) => inner[name], world)[names.at(-1) ?? ''] = value;
  }
  return world;
}

const PYTHON = 'settings.languages.python';
const GENERATED = { 'problem.cases.1': { name: 'made', generate: ['1'] } };
const INTERACTOR = { 'job.interactor': { program: { hash: 'i' }, limits: {} }, interactorKey: 'i' };

/** An edit, the keys that it changes, and what was edited beforehand. */
const TABLE: [World, string, World?][] = [
  [{ toolchain: 'u' }, 'build run'],
  [{ version: '2' }, 'shard'],
  [{ 'source.files.a': contentOf('other') }, 'build outcome check code shard'],
  [{ 'source.files': { b: contentOf('b'), a: contentOf('code') } }, ''],
  [{ 'source.files': { x: contentOf('b'), y: contentOf('code') } }, 'build outcome check shard'],
  [{ 'source.later': 1 }, 'build outcome check shard'],
  [{ 'solution.student': 'bob' }, 'outcome check shard'],
  [{ 'solution.path': 'b.py' }, 'shard'],
  [{ 'solution.language': 'pypy' }, 'check code shard'],
  [{ 'solution.expected': ['WA'] }, 'check shard'],
  [{ 'limits.cpuMs': 1 }, 'outcome'],
  [{ 'limits.memoryBytes': 1 }, 'run outcome'],
  [{ 'limits.outputBytes': 1 }, 'run outcome'],
  [{ 'limits.later': 1 }, 'run outcome'],
  [{ 'job.program.hash': 'other' }, 'run'],
  [{ 'job.program.files': {}, 'job.alone': true, 'job.fresh': true }, ''],
  [{ 'job.args': ['x'] }, 'run'],
  [{ 'job.later': 1 }, 'run'],
  [INTERACTOR, 'run'],
  [{ interactorKey: 'j' }, 'run', INTERACTOR],
  [{ 'job.interactor': { program: { hash: 'i' }, limits: { cpuMs: 1 } } }, 'run', INTERACTOR],
  [{ 'job.interactor': { program: { hash: 'i', files: {} }, limits: {} } }, '', INTERACTOR],
  [{ 'testCase.input': contentOf('other') }, 'run outcome check shard'],
  [{ 'testCase.answer': contentOf('other') }, 'outcome check shard'],
  [{ 'testCase.name': 'd', 'testCase.group': null, 'testCase.sample': true }, 'check shard'],
  [{ 'testCase.hint': 'Try 0' }, 'check shard'],
  [{ 'testCase.later': ['x'] }, 'outcome check shard'],
  [{ 'testCase.later': undefined, 'problem.later': undefined, 'job.later': undefined }, ''],
  [{ 'problem.title': 'Q', 'problem.url': 'u', 'problem.expect': new Map([['a', ['WA']]]) }, 'shard'],
  [{ 'problem.statement': {}, 'problem.starter': {}, 'problem.expectedScores': new Map([['a', 5]]) }, 'shard'],
  [{ 'problem.title': 'Q' }, 'shard', GENERATED],
  [{ 'problem.id': 'q' }, 'outcome check shard'],
  [{ 'problem.limits.cpuMs': 1, 'problem.groups.0.points': 5, 'problem.reference': 'r' }, 'check shard'],
  [{ 'problem.checker': checkerOf('other') }, 'outcome check shard'],
  [{ 'problem.checker.readSource': fail('lost') }, 'outcome check shard'],
  [{ 'problem.interactor': programOf('c', 'talk') }, 'outcome check shard'],
  [{ 'problem.later': null }, 'outcome check shard'],
  [GENERATED, 'check shard'],
  ...['generators', 'referenceProgram', 'validators'].flatMap((name): [World, string, World?][] => [
    [{ [`problem.${name}`]: programOf('c', 'make') }, 'shard'],
    [{ [`problem.${name}`]: programOf('c', 'make') }, 'check shard', GENERATED],
  ]),
  [{ 'problem.referenceProgram': programOf('c', 'make') }, 'check shard', { 'testCase.needsAnswer': { raw: false } }],
  [{ 'settings.jobs': 3 }, ''],
  [{ 'settings.timeScale': 2 }, 'check'],
  [{ 'settings.typecheck': true }, 'build outcome check shard'],
  [{ 'settings.libraries': ['lib'], 'settings.allowances.c': { timeFactor: 2 } }, 'check shard'],
  [{ 'settings.later': 1 }, 'outcome check shard'],
  [{ [`${PYTHON}.flags`]: [] }, 'outcome check shard queue'],
  [{ [`${PYTHON}.env`]: {} }, 'check'],
  [{ [`${PYTHON}.env`]: { A: '1' } }, 'outcome check shard queue'],
  [{ [`${PYTHON}.later`]: 1 }, 'outcome check shard queue'],
  [{ [`${PYTHON}.extensions`]: ['.p'] }, 'check shard'],
  [{ [`${PYTHON}.echo`]: 'x' }, 'check'],
  [{ [`${PYTHON}.command`]: '/a/bin/pypy' }, 'outcome check shard queue'],
  [{ [`${PYTHON}.readable`]: ['/a/other'] }, 'outcome check shard queue'],
  [{ [`${PYTHON}.command`]: '/b/bin/python', [`${PYTHON}.readable`]: ['/b/helper'] }, 'check'],
  [{ 'settings.languages.c': { flags: ['-DEPS=1'] } }, 'outcome check shard'],
  [{ 'settings.languages.java': { flags: ['-g'] } }, 'check shard'],
  [{ 'files.java': 'fixed' }, 'outcome', { 'problem.later': [{ program: programOf('java', 'x') }] }],
  [{ 'files.python': 'fixed' }, 'outcome'],
  [{ 'files.c': 'fixed' }, 'outcome'],
  [{ 'files.java': 'fixed' }, ''],
  [{ 'rules.cases': ['a'] }, 'shard'],
  [{ 'rules.cases': ['b', 'a'] }, '', { 'rules.cases': ['a', 'b'] }],
  [{ 'rules.allCases': true }, 'shard'],
  [{ 'rules.cases': [], 'rules.allCases': false }, ''],
];

it.each(TABLE.map(([edit, changed, first = {}]) => ({ names: Object.keys(edit).join(), edit, changed, first })))(
  'an edit of $names changes $changed',
  ({ edit, changed, first }) => {
    const before = keysOf(worldWith(first));
    const after = keysOf(worldWith(first, edit));
    expect(Object.keys(before).filter((name) => before[name] !== after[name])).toEqual(
      changed.split(' ').filter(Boolean),
    );
  },
);

it.each([
  ['kattis', 50, { verdict: 'WA', credit: 0.5 }, 50],
  ['kattis', 0, { verdict: 'AC' }, 0],
  ['kattis', 50, { verdict: 'AC' }, undefined],
  ['kattis', 0, { verdict: 'TLE' }, undefined],
  ['testlib', 50, { verdict: 'WA', credit: 0.5 }, undefined],
] as const)('ties an outcome from %s, at %d points, of %j to the worth %s', (protocol, points, outcome, worth) => {
  const { problem, testCase } = worldWith({
    'problem.checker': checkerOf('', protocol),
    'problem.interactor': checkerOf(''),
    'problem.groups.0.points': points,
  });
  expect(keys.worthBehind(problem, testCase, outcome)).toBe(worth);
});

it('finds no language for a checker that cannot be read', () => {
  expect(keys.judgingLanguagesOf(worldWith({ 'problem.checker.readSource': fail('lost') }).problem)).toEqual([]);
});

it('keys a problem whose data cannot be read by the fault', () => {
  const keyWith = (fault: string) => {
    const { settings, problem, solution } = worldWith({ 'testCase.input': { toJSON: fail(fault) } });
    return keys.resultKeyOf(settings, problem, solution);
  };
  expect(keyWith('a')).not.toBe(keyWith('b'));
});

it('keeps the keys that graded folders have stored', () => {
  expect(keysOf(createWorld()).outcome).toMatchInlineSnapshot(
    `"3d4776f751fb5d41fc876a66a792adc0e5e4346e97e63fdbb156f4c0253e14e88aa7a27ff7e7f4871bc5844be6cf65edd3ff244861788e40def288c8bed72f80"`,
  );
});

it("reads a problem's programs once, however many solutions it has", () => {
  const readSource = vi.fn(() => sourceOf('c', 'check'));
  const { settings, problem, solution } = worldWith({ 'problem.checker.readSource': readSource });
  for (const student of ['ann', 'bob']) keys.resultKeyOf(settings, problem, { ...solution, student });
  expect(readSource).toHaveBeenCalledOnce();
});
