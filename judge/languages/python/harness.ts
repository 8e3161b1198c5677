import { join } from 'node:path';
import { BUILD_FAULTS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import { providesNodes, RESULT_MARK, resultTypeOf } from '../../model/calls.ts';
import { driverTextsOf, writeFiles } from '../driver-files.ts';
import { type BuildContext, OUTPUT_FOLDER } from '../language.ts';
import callScript from './judge_call.py?text';
import driverScript from './judge_driver.py?text';
import entryScript from './judge_entry.py?text';
import nodesScript from './judge_nodes.py?text';
import sortedScript from './judge_sorted.py?text';
import valuesScript from './judge_values.py?text';
import packScript from './pack.py?text';
import siteScript from './site_names.py?text';
import { addSuite, SUITE_START } from './suite/files.ts';

/** This subfolder of a program holds what is not the solution's. */
const HARNESS_FOLDER = '.judge';
const SORTED_CLASS = /\bSorted(List|KeyList|Set|Dict)\b/;
export const SUITE_MAIN = join(HARNESS_FOLDER, `${SUITE_START}c`);

/** Adds the program that calls the entry, or starts the driver or the suite, and returns its path. `main` is the entry's copy. */
export async function addHarness(context: BuildContext, python: readonly string[], main: string): Promise<string> {
  const { entry, callee, driver, provided = [] } = context.source;
  const folder = join(OUTPUT_FOLDER, HARNESS_FOLDER);
  const suite = context.source.suite && addSuite(context, context.source.suite, join(HARNESS_FOLDER, 'tests'), main);
  const starter = driver ? { 'start.py': driverScript } : { 'start.py': callScript, 'judge_values.py': valuesScript };
  const usesSorted = callee?.siteNames && [...context.texts.values()].some((text) => SORTED_CLASS.test(text));
  const scripts = {
    ...(suite?.scripts ?? starter),
    'judge_entry.py': entryScript,
    ...(providesNodes(callee) && { 'judge_nodes.py': nodesScript }),
    ...(usesSorted && { 'judge_sorted.py': sortedScript }),
  };
  const driverTexts = driverTextsOf(context.source);
  const own = [...context.texts.keys()].filter((path) => !provided.includes(path));
  const plan = {
    entry,
    main,
    callee,
    usesSorted,
    providesNodes: providesNodes(callee),
    resultType: callee && resultTypeOf(callee),
    siteScript: callee?.siteNames && siteScript,
    suite: suite?.plan,
    mark: RESULT_MARK,
    own: Object.fromEntries(own.map((path) => [path === entry ? main : path, path])),
    harness: Object.keys(scripts),
    driver: driver?.entry,
    driverModules: [...driverTexts.keys()].filter((path) => path === driver?.entry || path.endsWith('.py')),
  };
  writeFiles(join(context.folder, folder), Object.entries({ ...scripts, plan: JSON.stringify(plan) }));
  writeFiles(join(context.folder, folder, 'driver'), driverTexts);
  const { ok, output } = await context.run({ argv: [...python, '-c', packScript, OUTPUT_FOLDER, folder] });
  // The entry's syntax is already checked, so this failure is not the solution's.
  if (!ok)
    throw new MessageError(
      (driver ? BUILD_FAULTS.pythonDriver : BUILD_FAULTS.pythonHarness)({ output: output.trim() }),
    );
  return suite ? SUITE_MAIN : join(HARNESS_FOLDER, 'start.pyc');
}
