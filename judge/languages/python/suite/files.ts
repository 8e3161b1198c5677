import { join, parse } from 'node:path';
import { bytesOf } from '../../../files/content.ts';
import type { Source } from '../../../model/problem.ts';
import { CONTROL_TEST, SUITE_EVENTS, type SuiteSource } from '../../../model/suites.ts';
import { PYTHON_IMPORTS } from '../imports.ts';
import valuesScript from '../judge_values.py?text';
import gradescopeScript from './gradescope_decorators.py?text';
import eventsScript from './judge_events.py?text';
import pytestScript from './judge_pytest.py?text';
import solutionScript from './judge_solution.py?text';
import startScript from './judge_suite.py?text';
import unittestScript from './judge_unittest.py?text';

export const SUITE_START = 'judge_suite.py';

/** Gives the files of `folder`, the harness's scripts, and what those must be told. */
export function planSuite(source: Source, suite: SuiteSource, folder: string) {
  const { framework, entry, solutionName } = suite;
  const files = new Map(Object.entries(suite.files).map(([path, content]) => [path, bytesOf(content)]));
  const usesGradescope = [...files.values()].some((bytes) => bytes.includes('gradescope_utils'));
  const modules = modulesFor(parse(solutionName).name, files);
  const data = Object.entries(source.dataFiles ?? {}).map(([path, file]) => [path, bytesOf(file)] as const);
  return {
    files: Object.fromEntries([...data, ...files].filter(([path]) => path !== solutionName)),
    // A test may read or start the solution's file, which it expects beside itself.
    solutionCopy: join(folder, solutionName),
    scripts: {
      [SUITE_START]: startScript,
      'judge_values.py': valuesScript,
      'judge_events.py': eventsScript,
      'judge_solution.py': solutionScript,
      'judge_unittest.py': unittestScript,
      ...(framework === 'pytest' && { 'judge_pytest.py': pytestScript }),
      // This is a namespace package, so an installed one outranks it.
      ...(usesGradescope && { 'gradescope_utils/autograder_utils/decorators.py': gradescopeScript }),
    },
    plan: {
      framework,
      entry,
      modules,
      folder,
      files: [...new Set([...files.keys(), solutionName])],
      beside: Object.keys(source.files).filter((path) => path !== source.entry),
      libraries: source.libraries,
      events: SUITE_EVENTS,
      control: CONTROL_TEST,
    },
  };
}

/** Lists the names under which the tests import the entry: `stack`, and then any such as `src.stack`. */
function modulesFor(name: string, files: ReadonlyMap<string, Buffer>): string[] {
  const imports = [...files].flatMap(([path, bytes]) => PYTHON_IMPORTS.importsIn(bytes.toString(), path));
  const dotted = imports.map((one) => one.name.split('.')).filter((parts) => parts[0] && parts.includes(name));
  return [...new Set([name, ...dotted.map((parts) => parts.slice(0, parts.indexOf(name) + 1).join('.'))])];
}
