import { feedbackMessages } from '../../messages/pages/feedback.ts';
import { type Fault, VERDICT_ADVICE } from '../../messages/pages/verdict-advice.ts';
import type { Mark } from '../../model/class/class.ts';
import type { CaseResult, Result } from '../../model/report/report.ts';
import { type Expectation, hasFailed } from '../../model/report/result.ts';
import { firstErrorLine } from './compile-error.ts';
import { causeOf } from './outline.ts';
import type { View } from './view.ts';

interface Summary {
  readonly tone: Expectation;
  readonly sentence: string;
  /** The first line of the judge's or the compiler's own message, where the student may see one. */
  readonly cause?: string;
}

/** Says in one sentence how a problem went. `result` must be the student's copy. */
export function summaryOf(mark: Mark, result: Result | undefined, view: View): Summary {
  const messages = feedbackMessages(view);
  if (mark.lookedFor) return { tone: 'undecided', sentence: messages.notDefined(mark.lookedFor) };
  if (!result) {
    const isOpen = mark.state === 'ambiguous' || mark.state === 'error';
    return { tone: isOpen ? 'error' : 'undecided', sentence: messages.whyNoResult[mark.state] };
  }
  if (result.verdict === 'JE') return { tone: 'error', sentence: messages.judgeFailed };
  if (!result.finished) return { tone: 'error', sentence: messages.unfinished };
  if (result.verdict === 'AC') return { tone: 'expected', sentence: messages.allPassed(result.cases.length) };
  const [first] = failuresOf(result);
  const notCompiled = result.cases.length > 0 ? messages.partlyCompiled : messages.notCompiled;
  const sentence = result.verdict === 'CE' ? notCompiled : failureSentence(result, view);
  const message = firstErrorLine(result) ?? result.message ?? first?.message ?? '';
  return { tone: 'unexpected', sentence, cause: causeOf({ message }) };
}

export function isJudged({ verdict, finished }: Result): boolean {
  return finished && verdict !== 'JE';
}

/** The samples come first, because a student can run them. */
export function failuresOf({ cases }: Result): CaseResult[] {
  return cases.filter(hasFailed).sort((a, b) => Number(b.sample) - Number(a.sample));
}

export function faultsOf(failures: readonly Pick<CaseResult, 'verdict'>[]): Fault[] {
  const verdicts = [...new Set(failures.map(({ verdict }) => verdict))];
  return verdicts.filter((verdict) => verdict !== 'AC' && verdict !== 'JE' && verdict !== 'SKIP');
}

function failureSentence(result: Result, view: View): string {
  const messages = feedbackMessages(view);
  const phrasesOf = (failures: readonly CaseResult[]): string[] =>
    faultsOf(failures).map((fault) => VERDICT_ADVICE[view.lang ?? 'en'][fault].phrase);
  const samples = result.cases.filter(({ sample }) => sample);
  const failedSamples = samples.filter(hasFailed);
  if (failedSamples.length > 0)
    return messages.samplesFailed(failedSamples.length, samples.length, phrasesOf(failedSamples));
  const failures = failuresOf(result);
  return messages.hiddenFailed({
    samples: samples.length,
    failed: failures.length,
    isLowerBound: result.cases.some(({ verdict }) => verdict === 'SKIP'),
    groups: result.groups.length > 1 ? [...new Set(failures.flatMap(({ group }) => group ?? []))] : [],
    phrases: phrasesOf(failures),
  });
}
