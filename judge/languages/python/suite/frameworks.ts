import { codeOf } from '../../../files/code.ts';
import { MessageError } from '../../../messages/error.ts';
import { TOOLCHAINS } from '../../../messages/machine.ts';
import type { Framework } from '../../../model/suites.ts';
import { ask } from '../../probe.ts';
import type { Environment } from '../environment.ts';

/** unittest's own files may have a `test_suite` or a `test_main`, which is no test. */
const ONLY_PYTEST = /^[ \t]*(import|from) pytest\b|^import .*, *pytest\b|^(async )?def test(?!_suite\b|_main\b)/m;
const PLAIN_CLASS = /^class (Test\w*)(?:\((?:object)?\))?:/gm;
const UNITTEST = /TestCase\b|\bself\.assert[A-Z]|^def load_tests\b/m;

export function frameworkOf(text: string): Framework | undefined {
  const code = codeOf(text, 'python');
  const bases = new Set([...code.matchAll(/^class \w+\(([^()]*)\)/gm)].flatMap(([, list = '']) => list.split(/\W+/)));
  // unittest would pass over such a class, unless it is mixed into a TestCase.
  const hasPlainClass = [...code.matchAll(PLAIN_CLASS)].some(([, name = '']) => !bases.has(name));
  if (ONLY_PYTEST.test(code)) return 'pytest';
  if (UNITTEST.test(code) && !(hasPlainClass && /^\s+assert\b/m.test(code))) return 'unittest';
  if (/^[ \t]*(async )?def test/m.test(code)) return 'pytest';
  return /^(import|from) unittest\b/m.test(code) ? 'unittest' : undefined;
}

// The working folder leaves sys.path first, because it may hold a submission that is named like a module.
const PYTEST_VERSION = `import sys
sys.path[:] = [p for p in sys.path if p]
try: import _pytest; print("\\n\\0" + _pytest.__version__)
except ImportError: pass`;

export async function locateFramework(framework: Framework, environment: Environment): Promise<string> {
  const { version, launcher, userBase } = environment;
  if (framework === 'unittest') return `unittest of ${version}`;
  const hint = TOOLCHAINS.installPytest({ python: launcher });
  const { stdout } = await ask([launcher, '-E', '-B', ...(userBase ? [] : ['-s']), '-c', PYTEST_VERSION], hint);
  const found = stdout.split('\0')[1]?.trim();
  if (!found) throw new MessageError(hint);
  return `pytest ${found}`;
}
