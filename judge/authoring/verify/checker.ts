import pLimit from 'p-limit';
import { bytesOf, contentOf } from '../../files/content.ts';
import { word } from '../../messages/words.ts';
import { checkOf, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import type { Content } from '../../model/content.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { type Case, type CheckerProgram, isProgram, type Problem } from '../../model/problem.ts';
import { worthOf } from '../../model/score.ts';
import { counted, MB } from '../../model/units.ts';
import { collectFindings, type VerifyContext } from './context.ts';

/** One kind of output that a checker should reject. */
interface Probe {
  readonly name: string;
  /**
   * `sure`: the output is wrong wherever the case has an answer. `likely`: it is almost always wrong.
   * `unsure`: it may be right for a case, so only a checker that accepts it for every case is suspect.
   */
  readonly wrongness: 'sure' | 'likely' | 'unsure';
  /** Returns undefined if the probe does not apply. `other` is the answer of another case. */
  outputFor(answer: string, other: string | undefined): string | undefined;
}

interface ProbeRun {
  readonly testCase: Case;
  readonly isAccepted: boolean;
  readonly failure?: string;
}

const GARBAGE = 'xq#zv ?! kw@j\n';
const NUMBER = /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i;
const MAX_PROBED_CASES = 5;

const PROBES: readonly Probe[] = [
  { name: 'an empty output', wrongness: 'sure', outputFor: () => '' },
  { name: `the garbage "${GARBAGE.trim()}"`, wrongness: 'sure', outputFor: () => GARBAGE },
  { name: 'the answer with "nan" for its last number', wrongness: 'likely', outputFor: withNan },
  { name: 'the answer without its last token', wrongness: 'unsure', outputFor: withoutLastToken },
  { name: "another case's answer", wrongness: 'unsure', outputFor: (_answer, other) => other },
];

/** Checks that a checker program accepts each answer and rejects wrong outputs. An interactor's files are no outputs. */
export async function checkChecker(context: VerifyContext): Promise<VerifyCheck | undefined> {
  const { problem, tools, cases } = context;
  const { checker } = problem;
  if (!isProgram(checker) || problem.interactor) return undefined;
  const answered = cases.filter(({ answer }) => answer.sizeBytes > 0);
  const all = counted(answered.length, 'answer');
  const rejected = await collectFindings(context, answered, async (testCase) => {
    const { verdict, message } = await tools.check(checker, testCase, testCase.answer);
    return verdict === 'AC' ? undefined : `${checker.path} gives the case's own answer ${verdict}: ${word(message)}`;
  });
  if (rejected.length > 0) return checkOf('checker', `fails on ${rejected.length} of ${all}`, rejected);

  const probed = chooseCases(problem, cases);
  if (answered.length + probed.length === 0) return undefined;
  const findings: VerifyFinding[] = [];
  for (const probe of PROBES) {
    findings.push(...judgeRuns(context, checker, probe, await runProbe(context, checker, probe, probed)));
  }
  const summary = [
    answered.length > 0 && `accepts ${all}`,
    probed.length > 0 && (findings.length > 0 ? 'mishandles other outputs' : 'rejects wrong outputs'),
  ];
  return checkOf('checker', summary.filter(Boolean).join(', '), findings);
}

/** Chooses a few cases with different answers, from the shortest answer to the longest. */
function chooseCases(problem: Problem, cases: readonly Case[]): Case[] {
  // The judge itself prints what a function returns, so a solution cannot make such an output malformed.
  if (problem.callee) return [];
  const printing = cases.filter(({ answer, ignoresStdout }) => !ignoresStdout && answer.sizeBytes <= MB);
  // A case that is worth nothing passes even with a Kattis score of 0.
  const scored = printing.filter((testCase) => worthOf(problem, testCase) > 0);
  const byAnswer = new Map((scored.length > 0 ? scored : printing).map((one) => [one.answer.hash, one]));
  const sorted = [...byAnswer.values()].sort((a, b) => a.answer.sizeBytes - b.answer.sizeBytes);
  const step = Math.max(1, (sorted.length - 1) / (MAX_PROBED_CASES - 1));
  return Array.from({ length: MAX_PROBED_CASES }, (_, index) => sorted[Math.round(index * step)] ?? []).flat();
}

async function runProbe(
  { session, tools }: VerifyContext,
  checker: CheckerProgram,
  probe: Probe,
  cases: readonly Case[],
): Promise<ProbeRun[]> {
  const runs = await pLimit(session.executor.slots).map(cases, async (testCase, index): Promise<ProbeRun[]> => {
    const answer = textOf(testCase.answer);
    const other = textOf((cases[(index + 1) % cases.length] ?? testCase).answer);
    const output = probe.outputFor(answer, other.trim() && other.trim() !== answer.trim() ? other : undefined);
    if (output === undefined || session.signal.aborted) return [];
    try {
      const { verdict } = await tools.check(checker, testCase, contentOf(Buffer.from(output, 'latin1')));
      return [{ testCase, isAccepted: verdict === 'AC' && output.trim() !== answer.trim() }];
    } catch (error) {
      return [{ testCase, isAccepted: false, failure: messageOf(error) }];
    }
  });
  return runs.flat();
}

function judgeRuns(
  { classifyFailure }: VerifyContext,
  { path }: CheckerProgram,
  { name, wrongness }: Probe,
  runs: readonly ProbeRun[],
): VerifyFinding[] {
  const isSuspect = wrongness !== 'unsure' || runs.every(({ isAccepted }) => isAccepted);
  return runs.flatMap(({ testCase, isAccepted, failure }): VerifyFinding[] => {
    const cases = [testCase.name];
    if (failure !== undefined) {
      const { state, message } = classifyFailure(`${name} would get JE, not WA. ${failure}`);
      return [{ state: state === 'fault' && wrongness !== 'sure' ? 'warning' : state, message, cases }];
    }
    if (!isAccepted || !isSuspect) return [];
    const isFault = wrongness === 'sure' && textOf(testCase.answer).trim() !== '';
    return [{ state: isFault ? 'fault' : 'warning', message: `${path} accepts ${name}`, cases }];
  });
}

/** Latin-1 keeps every byte, so an output that is made from an answer differs only where it was changed. */
function textOf(content: Content): string {
  return bytesOf(content).toString('latin1');
}

function withNan(answer: string): string | undefined {
  const parts = answer.split(/([ \t\r\n]+)/);
  const last = parts.findLastIndex((part) => NUMBER.test(part));
  return last < 0 ? undefined : parts.with(last, 'nan').join('');
}

function withoutLastToken(answer: string): string | undefined {
  const parts = answer.trimEnd().split(/([ \t\r\n]+)/);
  const kept = parts.slice(0, -2).join('');
  return kept === '' ? undefined : `${kept}\n`;
}
