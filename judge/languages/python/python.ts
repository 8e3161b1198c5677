import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { bytesOf } from '../../files/content.ts';
import { TOOLCHAINS } from '../../messages/machine.ts';
import type { LanguageSettings } from '../../model/settings.ts';
import { MB } from '../../model/units.ts';
import { writeFiles } from '../driver-files.ts';
import { assertBuilt, type BuildContext, type BuiltInLanguage, OUTPUT_FOLDER, type Toolchain } from '../language.ts';
import { requireCommand, tryFlags } from '../probe.ts';
import { isPythonTest } from '../test-files.ts';
import { explainPythonCrash, NAMES_FILE } from './crash.ts';
import { describeEnvironment, type Environment } from './environment.ts';
import { addHarness, SUITE_MAIN } from './harness.ts';
import { PYTHON_IMPORTS } from './imports.ts';
import { START_UP_FOLDER, writeStartUp } from './start-up.ts';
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

const INSTALL_HINT = TOOLCHAINS.installPython();

/** Matches the line that declares a file's encoding (PEP 263). */
const CODING_LINE = /^((?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+/;

// This script takes the main file, its name for messages, and pairs of an original file and the copy to replace.
const CHECK_SYNTAX = `import sys
for original, copy in zip(sys.argv[3::2], sys.argv[4::2]):
    from importlib.util import decode_source
    data = open(original, "rb").read()
    try: decode_source(data)
    except (SyntaxError, ValueError, LookupError): continue
    with open(copy, "wb") as file: file.write(data)
try: compile(open(sys.argv[1], "rb").read(), sys.argv[2], "exec")
except (SyntaxError, ValueError) as e:
    sys.exit("%s:%s: %s: %s\\n%s" % (sys.argv[2], getattr(e, "lineno", 1) or 1, type(e).__name__, getattr(e, "msg", e), getattr(e, "text", "") or ""))`;

export async function findEnvironment({ command }: LanguageSettings): Promise<Environment> {
  return describeEnvironment(requireCommand(command ? [command] : ['python3', 'python'], INSTALL_HINT), INSTALL_HINT);
}

async function locate(settings: LanguageSettings): Promise<Toolchain> {
  const environment = await findEnvironment(settings);
  const { version, executable, launcher, userBase, readable, editable, projectModules } = environment;
  await tryFlags(executable, settings.flags, ['-c', '0']);
  const flags = [...(userBase ? [] : ['-s']), '-B', ...(settings.flags ?? [])];
  return {
    version,
    identity: [executable, launcher, flags, projectModules],
    readable: { build: readable, run: readable },
    editable,
    locateFramework: (framework) => locateFramework(framework, environment),
    build: (context) => build(context, [executable, ...(settings.flags ?? [])], environment),
    command: ({ folder, program }) => ({
      argv: [launcher, ...flags, join(folder, program.main)],
      env: {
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

async function build(context: BuildContext, command: readonly string[], environment: Environment): Promise<string> {
  const { entry, callee, driver, suite, provided = [] } = context.source;
  const { dir, name } = parse(entry);
  // An entry with a standard module's name is renamed, or a heapq.py that imports heapq would import itself.
  const main = environment.standardModules.includes(name) ? join(dir, `${name}-solution.py`) : entry;
  const declared: string[] = [];
  for (const [path, text] of context.texts) {
    const target = join(context.folder, OUTPUT_FOLDER, path === entry ? main : path);
    mkdirSync(dirname(target), { recursive: true });
    const file = context.source.files[path];
    if (file && provided.includes(path) && !path.endsWith('.py')) {
      writeFileSync(target, bytesOf(file));
      continue;
    }
    // This copy is UTF-8. CHECK_SYNTAX replaces it with the original if that is valid in its declared encoding.
    writeFileSync(target, text.replace(CODING_LINE, '$1utf-8'));
    if (!file || !CODING_LINE.test(bytesOf(file).toString('latin1'))) continue;
    writeFileSync(join(context.folder, path), bytesOf(file));
    declared.push(path, target);
  }
  writeStartUp(context, environment);
  const [executable = '', ...flags] = command;
  const isolated = [executable, '-I', '-S', '-Xutf8', '-Wignore'];
  assertBuilt(
    await context.run({ argv: [...isolated, '-c', CHECK_SYNTAX, join(OUTPUT_FOLDER, main), entry, ...declared] }),
  );
  const needsHarness = callee || driver || suite;
  if (!needsHarness && provided.length === 0) return main;
  writeFiles(join(context.folder, OUTPUT_FOLDER), [[NAMES_FILE, JSON.stringify({ main, provided })]]);
  // Of the user's flags, only -O changes what Python compiles.
  return needsHarness ? addHarness(context, [...isolated, ...flags.filter((flag) => /^-O+$/.test(flag))], main) : main;
}
