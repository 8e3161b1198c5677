import { join } from 'node:path';
import { bytesOf } from '../../../files/content.ts';
import { providesNodes, RESULT_MARK, resultTypeOf } from '../../../model/calls.ts';
import { driverTextsOf, writeFiles } from '../../driver-files.ts';
import { type BuildContext, OUTPUT_FOLDER } from '../../language.ts';
import callScript from '../judge_call.py?text';
import driverScript from '../judge_driver.py?text';
import entryScript from '../judge_entry.py?text';
import nodesScript from '../judge_nodes.py?text';
import sortedScript from '../judge_sorted.py?text';
import valuesScript from '../judge_values.py?text';
import { addSuite, SUITE_START } from '../suite/files.ts';
import packScript from './pack.py?text';
import type { FileData, Prepare } from './prepare.ts';
import siteScript from './site_names.py?text';
import syntaxScript from './syntax.py?text';

/** This subfolder of a program holds what is not the solution's. */
const HARNESS_FOLDER = '.judge';
/** This subfolder of a build holds pack.py and what it reads. */
export const PACK_FOLDER = '.pack';
const SORTED_CLASS = /\bSorted(List|KeyList|Set|Dict)\b/;
export const SUITE_MAIN = join(HARNESS_FOLDER, `${SUITE_START}c`);

/** The program that calls the entry, or starts the driver or the suite. */
export interface Harness {
  readonly main: string;
  /** The judge's scripts that need compiling, by their paths in the build's folder. */
  readonly scripts: Readonly<Record<string, string>>;
  /** Further paths in the program that need a copy of the entry. */
  readonly copies: readonly string[];
}

/** Writes all that pack.py needs, except for the scripts. `main` is the entry's copy. */
export async function addHarness(context: BuildContext, prepare: Prepare, main: string): Promise<Harness> {
  const { entry, callee, driver, provided = [] } = context.source;
  const folder = join(OUTPUT_FOLDER, HARNESS_FOLDER);
  const suite = context.source.suite && addSuite(context, context.source.suite, join(HARNESS_FOLDER, 'tests'));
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
  const packing = {
    'pack.py': packScript,
    'syntax.py': syntaxScript,
    ...(callee?.siteNames && { 'site_names.py': siteScript }),
  };
  const own = [...context.texts.keys()].filter((path) => !provided.includes(path));
  const plan = {
    root: OUTPUT_FOLDER,
    folder,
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
  };
  const { '.callers': callers = '', ...driverFiles } = await prepareCallers(context, prepare, suite?.plan.modules);
  writeFiles(join(context.folder, folder, 'driver'), Object.entries(driverFiles));
  writeFiles(join(context.folder, PACK_FOLDER), Object.entries({ plan: JSON.stringify(plan), '.callers': callers }));
  const within = (parent: string, files: Record<string, string>): string[][] =>
    Object.entries(files).map(([path, text]) => [join(parent, path), text]);
  return {
    main: suite ? SUITE_MAIN : join(HARNESS_FOLDER, 'start.pyc'),
    scripts: Object.fromEntries([...within(folder, scripts), ...within(PACK_FOLDER, packing)]),
    copies: suite ? [suite.solutionCopy] : [],
  };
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
