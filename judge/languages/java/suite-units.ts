// Fits a student's files to a file of tests, which expects one class name in one package.
import { basename } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import type { SuiteSource } from '../../model/suites.ts';
import { WORD } from '../imports.ts';
import type { BuildContext } from '../language.ts';
import { isJavaTest } from '../test-files.ts';
import { findTypes, JAVA_FILE, listUnits, mainTypeOf, moveTo, packageOf, pathIn, type Unit } from './units.ts';

const RESERVED_PACKAGE = /^(org\.(junit|hamcrest|assertj|opentest4j|apiguardian)|junit\.framework|localjudge)(\.|$)/;
const WHOLE_PACKAGE = /\bimport\s+(?!javax?\.)([\p{L}\p{N}_$.]+)\.\*/gu;
/** A class of the tests' own package would hide these, where the tests import them with `*`. */
const ASSERTIONS = ['Assert', 'Assertions', 'Assume', 'Assumptions', 'MatcherAssert', 'Matchers', 'CoreMatchers'];
const ANNOTATION = /(?<=@)(Test|Before\w*|After\w*|Nested|ParameterizedTest|TestFactory)\b/g;

/** Lists the student's entry first. The file of tests is the first of the suite's units. */
export function listSuiteUnits(context: BuildContext, suite: SuiteSource): Unit[] {
  // A starter file beside the tests must not stand in for the student's work.
  const helpers = Object.keys(suite.files).filter((one) => JAVA_FILE.test(one) && basename(one) !== suite.solutionName);
  const tests = [...new Set([suite.entry, ...helpers])].map((path): Unit => {
    const file = suite.files[path];
    return { owner: 'suite', path, filed: path, text: file ? decodeText(bytesOf(file)) : '' };
  });
  const code = tests.map(({ text }) => codeOf(text)).join('\n');
  const wanted = suite.solutionName.replace(JAVA_FILE, '');
  const theirs = new Set(tests.flatMap(typesOf));
  const kept = listUnits(context).filter((unit, index) => {
    const isReplaced = theirs.has(mainTypeOf(unit) ?? '') || RESERVED_PACKAGE.test(packageOf(unit.text));
    return index === 0 || !(isReplaced || (unit.owner === 'student' && isJavaTest(unit.path, () => unit.text)));
  });

  const taken = new Set([...theirs, ...ASSERTIONS, ...(code.match(ANNOTATION) ?? [])]);
  const declared = kept.filter(({ owner }) => owner === 'student').flatMap(typesOf);
  const names = new Map(declared.filter((one) => one !== wanted && taken.has(one)).map((one) => [one, `${one}$Own`]));
  const given = kept[0] && mainTypeOf(kept[0]);
  const words = new Set(code.match(WORD));
  const isMissing = words.has(wanted) && !kept.flatMap(typesOf).includes(wanted);
  if (given && isMissing && (!words.has(given) || taken.has(given))) names.set(given, wanted);
  const renamed = kept.map((unit) => (unit.owner === 'student' ? { ...unit, text: rename(unit.text, names) } : unit));

  const home = packageOf(kept[0]?.text ?? '');
  const expected = expectedPackage(code, wanted, home, [...tests, ...kept]);
  // Nothing can import from the unnamed package, so there the tests move, and the student's imports keep working.
  const units =
    expected === '' && !RESERVED_PACKAGE.test(home)
      ? [...renamed, ...tests.map((unit) => move(unit, '', home))]
      : [...renamed.map((unit) => move(unit, home, expected)), ...tests];
  return refile(units);
}

function typesOf({ text }: Unit): string[] {
  return findTypes(text).map(({ name }) => name);
}

/** The package in which the tests look for the class `wanted`. The file of tests is the first unit. */
function expectedPackage(code: string, wanted: string, home: string, units: readonly Unit[]): string {
  const imported = [...code.matchAll(/\bimport\s+(?:static\s+)?(?!javax?\.)([\p{L}\p{N}_$.]+)/gu)]
    .map(([, name = '']) => name.split('.'))
    .find((parts) => parts.indexOf(wanted) > 0 && !RESERVED_PACKAGE.test(parts.join('.')));
  if (imported) return imported.slice(0, imported.indexOf(wanted)).join('.');
  const whole = [...code.matchAll(WHOLE_PACKAGE)].map(([, name = '']) => name);
  const packages = units.map(({ text }) => packageOf(text));
  const own = packages[0] ?? '';
  const isAbsent = (name: string): boolean => !RESERVED_PACKAGE.test(name) && !packages.includes(name);
  return home === own || whole.includes(home) ? home : (whole.find(isAbsent) ?? own);
}

function rename(text: string, names: ReadonlyMap<string, string>): string {
  const code = codeOf(text);
  return text.replace(WORD, (word, index: number) => (code.startsWith(word, index) && names.get(word)) || word);
}

/** Moves a unit of the package `from`, and changes any unit's imports from there. */
function move(unit: Unit, from: string, to: string): Unit {
  if (from === to) return unit;
  const text = unit.text.replace(/(?<=\bimport\s+(?:static\s+)?)[\p{L}\p{N}_$.]+?(?=\.[\p{Lu}*])/gu, (name) =>
    name === from ? to : name,
  );
  return { ...unit, text: packageOf(text) === from ? moveTo(to, text) : text };
}

/** Names each copy after its class, as javac needs. */
function refile(units: readonly Unit[]): Unit[] {
  const used = new Set<string>();
  return units.flatMap((unit) => {
    const filed = pathIn(packageOf(unit.text), mainTypeOf(unit) ?? basename(unit.filed, '.java'));
    if (used.has(filed)) return [];
    used.add(filed);
    return [{ ...unit, filed }];
  });
}
