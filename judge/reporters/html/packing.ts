// A class repeats the same inputs, answers and messages hundreds of times. The page holds each once.

import type { Mark, Student } from '../../model/class/class.ts';
import type { Similarity } from '../../model/class/similarity.ts';
import type { CaseResult, ReportSample, Result } from '../../model/report/report.ts';
import type { Section } from '../shared/outline.ts';
import type { View } from '../shared/view.ts';

/** What a student gets for a problem: after its weight, a late penalty or an override. */
export type FinalScore = Pick<Mark, 'score' | 'maxScore'> & Partial<Pick<Mark, 'overridden'>>;

/** A student's result comes with the score that the student gets for it. */
export type PageResult = Result & { readonly final?: FinalScore };

/** The three figures are followed by indexes into `pool`, which holds the other parts of the case. */
type PackedCase = [cpuMs: number, wallMs: number, memoryBytes: number, ...parts: number[]];
type PackedResult = Omit<PageResult, 'cases' | 'sources'> & { readonly cases: PackedCase[]; readonly sources: number };

export interface PageData {
  readonly view: View;
  readonly similarity?: Similarity;
  /** The id and title of each section's problem, for the filter. */
  readonly titles: readonly string[];
  readonly pool: readonly object[];
  readonly sections: readonly (readonly PackedResult[])[];
}

/** Gives each student's result the score that the student gets for it. */
export function withFinalScores(sections: readonly Section[], students: readonly Student[] = []): Section[] {
  const marksByStudent = new Map(
    students.map(({ id, marks }) => [id, new Map(marks.map((mark) => [mark.problem, mark]))]),
  );
  const withFinalScore = (result: Result): PageResult => {
    const mark = marksByStudent.get(result.student ?? '')?.get(result.problem);
    if (!mark) return result;
    return { ...result, final: { score: mark.score, maxScore: mark.maxScore, overridden: mark.overridden } };
  };
  return sections.map((section) => ({ ...section, results: section.results.map(withFinalScore) }));
}

/** Gives each sample that passed its data, which a report holds once for the problem. */
export function withSampleData<One extends Result>(result: One, samples: readonly ReportSample[] = []): One {
  const withData = (run: CaseResult): CaseResult => {
    if (!run.sample || run.verdict !== 'AC') return run;
    const sample = samples.find(({ name, inputHash }) => name === run.name && inputHash === run.inputHash);
    // `isCall` knows by the hash that an input such as "f(x)" is no call.
    return sample
      ? { ...run, input: sample.input, answer: sample.answer, ...(!sample.calls && { outputHash: '' }) }
      : run;
  };
  return { ...result, cases: result.cases.map(withData) };
}

export function pack(sections: readonly Section[], view: View): PageData {
  const pool: object[] = [];
  const positions = new Map<string, number>();
  const share = (part: object): number => {
    const key = JSON.stringify(part);
    const position = positions.get(key) ?? pool.push(part) - 1;
    positions.set(key, position);
    return position;
  };
  const packCase = (run: CaseResult): PackedCase => {
    const { cpuMs, wallMs, memoryBytes, name, group, sample, inputHash, ...evidence } = run;
    const {
      input,
      answer,
      hint,
      difference,
      stderr,
      inputBytes: _size,
      messageData: _data,
      wholeAnswer: _whole,
      ...rest
    } = evidence;
    const parts = [
      { name, group, sample, inputHash },
      rest,
      input && { input },
      answer && { answer },
      hint && { hint },
      stderr && { stderr },
      difference && { expected: difference.expected },
      difference && { actual: difference.actual },
    ];
    return [cpuMs, wallMs, memoryBytes, ...parts.flatMap((part) => (part ? share(part) : []))];
  };
  const packResult = ({ cases, sources, messageData: _data, ...rest }: PageResult): PackedResult => ({
    ...rest,
    sources: share({ sources }),
    cases: cases.map(packCase),
  });
  return {
    view: { lang: view.lang },
    titles: sections.map(({ problem }) => `${problem.id} ${problem.title}`),
    sections: sections.map(({ problem, results }) =>
      results.map((result) => packResult(withSampleData(result, problem.samples))),
    ),
    pool,
  };
}

export function unpack({ pool, sections }: PageData): PageResult[][] {
  const unpackCase = ([cpuMs, wallMs, memoryBytes, ...parts]: PackedCase): CaseResult => {
    const { expected, actual, ...rest } = Object.assign({}, ...parts.map((part) => pool[part]));
    return { ...rest, cpuMs, wallMs, memoryBytes, difference: expected && { expected, actual } };
  };
  return sections.map((results) =>
    results.map(({ cases, sources, ...rest }) => ({ ...rest, ...pool[sources], cases: cases.map(unpackCase) })),
  );
}
