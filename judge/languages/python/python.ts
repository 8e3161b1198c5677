import { join } from 'node:path';
import type { LanguageSettings } from '../../model/settings.ts';
import { MB } from '../../model/units.ts';
import type { BuiltInLanguage, Toolchain } from '../language.ts';
import { tryFlags } from '../probe.ts';
import { isPythonTest } from '../test-files.ts';
import { createBuild } from './build/build.ts';
import { SUITE_MAIN } from './build/harness.ts';
import { explainPythonCrash } from './crash.ts';
import { findEnvironment } from './environment.ts';
import { PYTHON_IMPORTS } from './imports.ts';
import { planStartUp, START_UP_FOLDER } from './start-up/start-up.ts';
import { frameworkOf, locateFramework } from './suite/frameworks.ts';

export const python: BuiltInLanguage = {
  id: 'python',
  extensions: ['.py'],
  companions: [],
  imports: PYTHON_IMPORTS,
  callsFunctions: true,
  frameworkOf,
  mainPattern: /\bmain\s*\(|__main__/,
  isTest: isPythonTest,
  syntax: 'python',
  grammar: 'python',
  bojAllowances: {
    python: { timeFactor: 3, extraMs: 2000, memoryFactor: 2, extraBytes: 32 * MB },
    pypy: { timeFactor: 3, extraMs: 2000, memoryFactor: 2, extraBytes: 128 * MB },
  },
  kattisExtensions: ['.py3'],
  echo: 'print(input())\n',
  locate,
};

async function locate(settings: LanguageSettings): Promise<Toolchain> {
  const environment = await findEnvironment(settings);
  const { version, executable, launcher, userBase, readable, editable, projectModules, startUpFiles } = environment;
  await tryFlags(executable, settings.flags, ['-I', '-S', '-c', '0']);
  const startUp = planStartUp(environment, settings);
  const flags = [...(userBase ? [] : ['-s']), '-B', ...startUp.flags, ...(settings.flags ?? [])];
  return {
    version,
    identity: [executable, launcher, flags, projectModules, startUpFiles],
    readable: { build: readable, run: readable },
    editable,
    locateFramework: (framework) => locateFramework(framework, environment),
    build: createBuild(environment, settings, startUp),
    prepareRuns: startUp.observe,
    command: ({ folder, program }) => ({
      argv: [launcher, ...flags, join(folder, program.main)],
      env: {
        ...startUp.env(),
        ...(userBase && { PYTHONUSERBASE: userBase }),
        // NumPy otherwise starts a thread for each core, and their time would count.
        OMP_NUM_THREADS: '1',
        PYTHONUTF8: '1',
        PYTHONHASHSEED: '0',
        // Python 3.11 began to refuse integers of more than 4300 digits.
        PYTHONINTMAXSTRDIGITS: '0',
        // A suite's harness adds the solution's folders itself, once the framework has loaded.
        PYTHONPATH: [START_UP_FOLDER, ...(program.main === SUITE_MAIN ? [] : ['', ...program.libraries])]
          .map((part) => join(folder, part))
          .join(':'),
      },
    }),
    explain: explainPythonCrash,
  };
}
