import { codeOf } from '../../../files/code.ts';
import { MessageError } from '../../../messages/error.ts';
import { TOOLCHAINS } from '../../../messages/machine.ts';
import type { Framework } from '../../../model/suites.ts';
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

export async function locateFramework(framework: Framework, environment: Environment): Promise<string> {
  const { version, launcher, pytestVersion } = environment;
  if (framework === 'unittest') return `unittest of ${version}`;
  if (!pytestVersion) throw new MessageError(TOOLCHAINS.installPytest({ python: launcher }));
  return `pytest ${pytestVersion}`;
}
