import XmlBuilder from 'fast-xml-builder';
import type { Student } from '../../model/class/class.ts';
import { namedResults, studentLabel } from '../../model/class/named.ts';
import type { CaseResult, Report, Result } from '../../model/report/report.ts';
import { decidingCase, expectationOf, hasFailed, missesScore } from '../../model/report/result.ts';
import { sum } from '../../model/score.ts';
import { causeOf, headlineOf, nameOf } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import { type View, verdictLabel } from '../shared/view.ts';
import { caseLines, evidenceLines } from '../terminal/failure.ts';
import { blockStyle } from '../terminal/style.ts';

interface Test {
  readonly name: string;
  readonly cpuMs: number;
  /** The XML element that says how the test ended. `system-out` holds an expected failure, which passes. */
  readonly ending?: 'failure' | 'error' | 'skipped' | 'system-out';
  readonly verdict: CaseResult['verdict'] | Student['status'];
  readonly message: string;
  readonly details: readonly string[];
}

const builder = new XmlBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  suppressBooleanAttributes: false,
  format: true,
  suppressEmptyNode: true,
});

/** Renders a test suite for each solution, and a test for each case. */
export function renderJunit(report: Report, view: View = {}): string {
  const results = namedResults(report);
  const suites = [
    ...results.map((result) => ({
      title: `${result.problem}/${nameOf(result)}`,
      file: result.solution,
      tests: testsOf(result, view),
    })),
    ...(report.students ?? []).filter(({ status }) => status !== 'graded').map(ungradedSuite),
  ];
  const testsuite = suites.map(({ title, file, tests }) => {
    const name = plainText(title);
    return { '@name': name, ...totalsOf(tests), testcase: tests.map((test) => testElement(test, name, file)) };
  });
  const testsuites = { '@name': 'judge', ...totalsOf(suites.flatMap(({ tests }) => tests)), testsuite };
  return builder.build({ '?xml': { '@version': '1.0', '@encoding': 'UTF-8' }, testsuites });
}

/** A student without a grade gets a suite too, so that every student appears in the file. */
function ungradedSuite(student: Student): { title: string; file: string; tests: Test[] } {
  const { status, marks } = student;
  const ending = status === 'missing' || status === 'empty' ? 'skipped' : 'error';
  const message = causeOf(marks.find((mark) => mark.message) ?? { message: status });
  const test: Test = { name: `(${status})`, cpuMs: 0, verdict: status, message, details: [], ending };
  return { title: studentLabel(student), file: '', tests: [test] };
}

function testsOf(result: Result, view: View): Test[] {
  const expectation = expectationOf(result);
  const tests = result.cases.map((run): Test => {
    const { name, cpuMs, verdict } = run;
    const message = [verdictLabel(verdict, view), causeOf(run)].filter(Boolean).join(': ');
    const details = hasFailed(run) ? caseLines(run, result.sources, blockStyle(view)) : [];
    return { name, cpuMs, verdict, message, details, ending: endingOf(verdict, expectation === 'expected') };
  });
  const isExplained = expectation === 'expected' || (decidingCase(result.cases) && !missesScore(result));
  if (tests.length > 0 && isExplained) return tests;

  // No case explains the result: the solution did not build, was interrupted, missed its score, or should have failed.
  const ending = ({ expected: 'system-out', unexpected: 'failure', error: 'error', undecided: 'skipped' } as const)[
    expectation
  ];
  const details = expectation === 'undecided' ? [] : evidenceLines(result, blockStyle(view));
  const name = tests.length === 0 ? '(build)' : '(verdict)';
  return [...tests, { name, cpuMs: 0, verdict: result.verdict, message: headlineOf(result, view), details, ending }];
}

function endingOf(verdict: CaseResult['verdict'], isExpected: boolean): Test['ending'] {
  if (verdict === 'AC') return undefined;
  if (verdict === 'SKIP') return 'skipped';
  if (verdict === 'JE') return 'error';
  return isExpected ? 'system-out' : 'failure';
}

function testElement({ name, cpuMs, ending, verdict, message, details }: Test, suite: string, file: string): object {
  const element = {
    '@name': plainText(name),
    '@classname': suite,
    ...(file !== '' && { '@file': plainText(file) }),
    '@time': seconds(cpuMs),
  };
  if (!ending) return element;
  if (ending === 'skipped') return { ...element, skipped: '' };
  if (ending === 'system-out') return { ...element, [ending]: `As expected: ${plainText(message)}` };
  const text = details.join('\n') || plainText(message);
  return { ...element, [ending]: { '@type': verdict, '@message': plainText(message), '#text': text } };
}

function totalsOf(tests: readonly Test[]): object {
  const count = (wanted: Test['ending']): number => tests.filter(({ ending }) => ending === wanted).length;
  return {
    '@tests': tests.length,
    '@failures': count('failure'),
    '@errors': count('error'),
    '@skipped': count('skipped'),
    '@time': seconds(sum(tests.map(({ cpuMs }) => cpuMs))),
  };
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}
