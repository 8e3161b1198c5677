import { join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { CONTROL_TEST, SUITE_EVENTS, type SuiteSource } from '../../model/suites.ts';
import { writeFiles } from '../driver-files.ts';
import { type BuildContext, OUTPUT_FOLDER } from '../language.ts';
import { compileUnits, writeUnits } from './build.ts';
import Failures from './harness/Failures.java?text';
import JUnit4 from './harness/JUnit4.java?text';
import JUnit5 from './harness/JUnit5.java?text';
import Suite from './harness/Suite.java?text';
import { type AddClasses, HARNESS_PACKAGE } from './harness.ts';
import type { RunJavac } from './javac.ts';
import type { Jars } from './junit.ts';
import { listSuiteUnits } from './suite-units.ts';
import { mainTypeOf } from './units.ts';

export const SUITE_MAIN = `${HARNESS_PACKAGE}.Suite`;
/** A file of JUnit 5 may keep some tests of JUnit 4. */
const JUNIT4_TESTS = /\borg\.junit\.(Test\b|\*)|\bjunit\.framework\.(TestCase|\*)/;

/** What the build tells the harness. */
interface SuitePlan {
  /** The harness's classes that run the tests. */
  readonly frameworks: readonly string[];
  /** The classes of the file of tests. */
  readonly classes: readonly string[];
  /** The simple name of the class that the tests' names leave out. */
  readonly ownClass: string;
  /** The source's path, by class of the student's. */
  readonly files: Readonly<Record<string, string>>;
  readonly events: string;
  readonly control: string;
}

interface Tools {
  readonly javac: RunJavac;
  readonly addClasses: AddClasses;
  readonly jars: Jars;
}

export async function compileSuite(context: BuildContext, suite: SuiteSource, tools: Tools): Promise<string> {
  const { javac, addClasses, jars } = tools;
  const units = listSuiteUnits(context, suite);
  const tests = units.filter(({ owner }) => owner === 'suite');
  const code = tests.map(({ text }) => codeOf(text)).join('\n');
  const hasJUnit5 = suite.framework === 'junit5';
  const hasJUnit4 = !hasJUnit5 || JUNIT4_TESTS.test(code);
  // A missing library must not pass for the student's compile error.
  if (hasJUnit5) jars.require('JUnit 5');
  if (hasJUnit4) jars.require('JUnit 4');
  if (code.includes('org.assertj.')) jars.require('AssertJ');
  if (code.includes('org.hamcrest.')) jars.require('Hamcrest');

  writeUnits(context, units);
  const withJars: RunJavac = (inner, options) => javac(inner, ['-cp', jars.paths.join(':'), ...options]);
  const roots = units.filter(({ owner }, index) => index === 0 || owner === 'suite');
  const classes = await compileUnits(context, withJars, roots, units);
  const frameworks = { ...(hasJUnit5 && { JUnit5 }), ...(hasJUnit4 && { JUnit4 }) };
  await addClasses(context, { Suite, Failures, ...frameworks }, jars.paths);

  const own = classes.filter(({ owner }) => owner === 'student');
  const plan: SuitePlan = {
    frameworks: Object.keys(frameworks),
    classes: classes
      .filter(({ owner, path, name }) => owner === 'suite' && path === suite.entry && !/\$\d/.test(name))
      .map(({ name }) => name),
    ownClass: (tests[0] && mainTypeOf(tests[0])) ?? '',
    files: Object.fromEntries(own.map(({ name, path }) => [name, path])),
    events: SUITE_EVENTS,
    control: CONTROL_TEST,
  };
  writeFiles(join(context.folder, OUTPUT_FOLDER), [[join(HARNESS_PACKAGE, 'suite.json'), JSON.stringify(plan)]]);
  return SUITE_MAIN;
}
