import { join } from 'node:path';
import { bytesOf } from '../../../files/content.ts';
import { providesNodes, RESULT_MARK, resultTypeOf } from '../../../model/calls.ts';
import { driverTextsOf } from '../../driver-files.ts';
import type { BuildContext } from '../../language.ts';
import callScript from '../judge_call.py?text';
import driverScript from '../judge_driver.py?text';
import entryScript from '../judge_entry.py?text';
import nodesScript from '../judge_nodes.py?text';
import sortedScript from '../judge_sorted.py?text';
import valuesScript from '../judge_values.py?text';
import { planSuite, SUITE_START } from '../suite/files.ts';
import type { FileData, Prepare } from './prepare.ts';

/** This subfolder of a program holds what is not the solution's. */
const HARNESS_FOLDER = '.judge';
const TESTS_FOLDER = join(HARNESS_FOLDER, 'tests');
const SORTED_CLASS = /\bSorted(List|KeyList|Set|Dict)\b/;
export const PLAN_FILE = join(HARNESS_FOLDER, 'plan');
export const SUITE_MAIN = join(HARNESS_FOLDER, `${SUITE_START}c`);

/** The program that calls the entry, or starts the driver or the suite. Each path is one in the program. */
export interface Harness {
  readonly main: string;
  /** The judge's scripts, which still need compiling. */
  readonly scripts: FileData;
  /** The driver's or the suite's files. */
  readonly files: FileData;
  /** The JSON that pack.py completes. */
  readonly plan: string;
  /** Further paths that need a copy of the entry. */
  readonly copies: readonly string[];
}

/** `main` is the entry's copy. */
export async function planHarness(context: BuildContext, prepare: Prepare, main: string): Promise<Harness> {
  const { entry, callee, driver, provided = [] } = context.source;
  const suite = context.source.suite && planSuite(context.source, context.source.suite, TESTS_FOLDER);
  const starter: Record<string, string> = driver
    ? { 'start.py': driverScript }
    : { 'start.py': callScript, 'judge_values.py': valuesScript };
  const usesSorted = callee?.siteNames && [...context.texts.values()].some((text) => SORTED_CLASS.test(text));
  const scripts = {
    ...(suite?.scripts ?? starter),
    'judge_entry.py': entryScript,
    ...(providesNodes(callee) && { 'judge_nodes.py': nodesScript }),
    ...(usesSorted && { 'judge_sorted.py': sortedScript }),
  };
  const { '.callers': callers, ...driverFiles } = await prepareCallers(context, prepare, suite?.plan.modules);
  const own = [...context.texts.keys()].filter((path) => !provided.includes(path));
  const plan = {
    entry,
    main,
    callee,
    usesSorted,
    providesNodes: providesNodes(callee),
    resultType: callee && resultTypeOf(callee),
    suite: suite?.plan,
    mark: RESULT_MARK,
    own: Object.fromEntries(own.map((path) => [path === entry ? main : path, path])),
    driver: driver?.entry,
    callers: callers?.toString('hex'),
  };
  return {
    main: suite ? SUITE_MAIN : join(HARNESS_FOLDER, 'start.pyc'),
    scripts: within(HARNESS_FOLDER, scripts),
    files: { ...within(join(HARNESS_FOLDER, 'driver'), driverFiles), ...within(TESTS_FOLDER, suite?.files) },
    plan: JSON.stringify(plan),
    copies: suite ? [suite.solutionCopy] : [],
  };
}

function within(folder: string, files: FileData = {}): FileData {
  return Object.fromEntries(Object.entries(files).map(([path, data]) => [join(folder, path), data]));
}

/** Gives the driver's files, with bytecode in place of each module, and what the driver or the tests use of the entry. */
async function prepareCallers(context: BuildContext, prepare: Prepare, modules?: readonly string[]): Promise<FileData> {
  const { driver, suite } = context.source;
  if (driver) {
    const texts = [...driverTextsOf(context.source)];
    const code = texts.filter(([path]) => path === driver.entry || path.endsWith('.py'));
    const job = { compile: code.map(([path]) => path), label: '<driver>', driver: true } as const;
    const data = texts.filter((one) => !code.includes(one));
    return { ...Object.fromEntries(data), ...(await prepare(context, Object.fromEntries(code), job)) };
  }
  const tests = suite?.files[suite.entry];
  return tests ? prepare(context, { tests: bytesOf(tests) }, { compile: [], tests: 'tests', modules }) : {};
}
