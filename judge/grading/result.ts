import { bytesOf } from '../files/content.ts';
import { keyOf } from '../files/hash.ts';
import { decodeText } from '../files/text.ts';
import type { Message } from '../messages/message.ts';
import { messageIn, store } from '../messages/stored.ts';
import {
  type Case,
  type CompilerWarning,
  type Limits,
  type Problem,
  type Solution,
  type Source,
  testOf,
} from '../model/problem.ts';
import type { CaseResult, Result } from '../model/report/report.ts';
import { decidingCase, hasFailed } from '../model/report/result.ts';
import { scoreOf } from '../model/score.ts';
import { KB } from '../model/units.ts';
import { hashInput } from './case-input.ts';
import { findForbidden } from './forbidden.ts';

/** The results of a solution's cases, or the reason why it has none. */
interface JudgedSolution {
  readonly source?: Source;
  readonly cases: readonly CaseResult[];
  readonly finished: boolean;
  readonly warnings?: readonly CompilerWarning[];
  readonly failure?: { readonly verdict: 'CE' | 'JE'; readonly message: Message };
}

/** How much of a solution's source a report holds, in all its files together. */
const SOURCE_LENGTH = 256 * KB;

export function buildResult(solution: Solution, problem: Problem, limits: Limits, judged: JudgedSolution): Result {
  const { source, cases, failure, warnings = [] } = judged;
  const verdict = failure?.verdict ?? decidingCase(cases)?.verdict ?? (judged.finished ? 'AC' : 'SKIP');
  const finished = judged.finished && (failure !== undefined || cases.length === problem.cases.length);
  const { score, maxScore, groups } = scoreOf(problem.groups, cases);
  const isScored = finished && verdict !== 'JE';
  const machine = [...new Set(cases.flatMap((one) => one.machine ?? []))].sort().join(', ');
  return {
    problem: problem.id,
    solution: solution.path,
    ...(solution.student !== undefined && { student: solution.student }),
    language: solution.language,
    verdict,
    expected: [...solution.expected],
    ...(solution.expectedScore !== undefined && { expectedScore: solution.expectedScore }),
    finished,
    score: isScored ? score : null,
    maxScore,
    cpuMs: cases.reduce((most, { cpuMs }) => Math.max(most, cpuMs), 0),
    memoryBytes: cases.reduce((most, { memoryBytes }) => Math.max(most, memoryBytes), 0),
    ...(failure
      ? store('message', failure.message)
      : verdict === 'CE' && store('message', messageIn(decidingCase(cases)))),
    limits,
    ...(machine && { machine }),
    sourceHash: source ? keyOf(source) : '',
    ...(source && { sources: sourcesOf(source, cases) }),
    ...(warnings.length > 0 && { compilerWarnings: [...warnings] }),
    ...(source && findForbidden(source, problem.forbid)),
    groups: isScored ? groups : groups.map((group) => ({ ...group, score: null })),
    cases: withAliases(withHints(cases, problem), problem),
  };
}

export function skippedCase(testCase: Case): CaseResult {
  const { name, group, sample } = testCase;
  const figures = { cpuMs: 0, wallMs: 0, memoryBytes: 0, cached: false };
  return { name, group, sample, inputHash: inputHashOf(testCase), verdict: 'SKIP', message: '', ...figures };
}

/** An input that cannot be read or generated has no hash, and is a JE of its own wherever it is run. */
function inputHashOf(testCase: Case): string {
  try {
    return testCase.fault === undefined ? hashInput(testCase) : '';
  } catch {
    return '';
  }
}

/** Hints are added last, so that a new or changed one also reaches stored outcomes. */
function withHints(cases: readonly CaseResult[], problem: Problem): CaseResult[] {
  const hints = new Map(problem.cases.flatMap(({ name, hint }) => (hint ? [[name, hint]] : [])));
  return cases.map((one) => {
    const hint = hasFailed(one) && one.verdict !== 'JE' && hints.get(one.name);
    return hint ? { ...one, hint } : one;
  });
}

/** A hidden unit test goes by its position among the cases. */
function withAliases(cases: CaseResult[], problem: Problem): CaseResult[] {
  if (!problem.suites) return cases;
  const aliases = new Map(problem.cases.map((one, index) => [one.name, !one.sample && testOf(one) && `#${index + 1}`]));
  return cases.map((one) => {
    const alias = aliases.get(one.name);
    return alias ? { ...one, alias } : one;
  });
}

function sourcesOf({ entry, files, libraries }: Source, cases: readonly CaseResult[]): Result['sources'] {
  const crashedIn = new Set(cases.flatMap(({ location }) => location?.file ?? []));
  const isOwn = (path: string): boolean =>
    path === entry || !libraries.some((library) => library === '.' || path.startsWith(`${library}/`));
  let left = SOURCE_LENGTH;
  return Object.entries(files)
    .filter(([path]) => isOwn(path) || crashedIn.has(path))
    .sort(([a], [b]) => Number(b === entry) - Number(a === entry))
    .map(([path, file]) => {
      const text = decodeText(bytesOf(file));
      const kept = text.length > left ? Buffer.from(text.slice(0, left)).toString() : text;
      left = Math.max(0, left - kept.length);
      return { path, text: kept, cut: kept.length < text.length, ...(path !== entry && isOwn(path) && { own: true }) };
    });
}
