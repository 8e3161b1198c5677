import type { Gap, MutantTally } from '../../model/commands/mutants.ts';
import { type VerifyCheck, type VerifyFinding, worstOf } from '../../model/commands/verify.ts';
import type { Problem } from '../../model/problem.ts';
import { seededGeneratorsOf } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';

interface MutantsOutcome {
  readonly problem: Problem;
  readonly tally: MutantTally;
  readonly gaps: readonly Gap[];
  /** Every case has arguments or files, so no other input was tried. */
  readonly needsExtras: boolean;
  readonly ranOutOfTime: boolean;
  readonly generatorError?: string;
  readonly judgeError?: VerifyFinding;
}

/** Turns the outcome into a line of the checklist. Only a gap is a fault. What was not checked is a warning. */
export function summariseMutants(outcome: MutantsOutcome): VerifyCheck {
  const { problem, tally, gaps, judgeError } = outcome;
  const findings = [
    ...gaps.map((gap): VerifyFinding => {
      const { length } = gap.mutations;
      const verbs = length === 1 ? 'passes every case, but fails' : 'pass every case, but fail';
      const message = `${counted(length, 'mutant')} ${verbs} on this input.`;
      return { state: 'fault', solution: problem.referenceProgram?.path, message, gap };
    }),
    ...warningsOf(outcome).map((message): VerifyFinding => ({ state: 'warning', message })),
  ];
  if (hasOnlyTests(outcome) && tally.survivors.length > 0) {
    const lead = `${counted(tally.survivors.length, 'mutant')} passed every test`;
    const message = `${lead}. A change may be harmless. For each that is wrong, add a test that fails it.`;
    findings.push({ state: 'warning', message, unnoticed: tally.survivors });
  }
  if (judgeError) {
    const message = `${counted(tally.notJudged, 'mutant')} could not be judged. ${judgeError.message}`;
    findings.push({ state: judgeError.state === 'error' ? 'error' : 'warning', message });
  }
  return { name: 'mutants', state: worstOf(findings), summary: summaryOf(tally), findings, mutants: tally };
}

/** No input can prove a mutant wrong, so the teacher has to read each survivor. */
function hasOnlyTests({ problem, needsExtras }: MutantsOutcome): boolean {
  return needsExtras && problem.suites !== undefined;
}

function summaryOf({ total, caught, tooSlow, wrong, survivors, notBuilt, notJudged, notTried }: MutantTally): string {
  const counts = {
    'wrong but accepted': wrong,
    caught,
    'too slow': tooSlow,
    'not shown to be wrong': survivors.length,
    'not built': notBuilt,
    'not judged': notJudged,
    'not tried': notTried,
  };
  const parts = Object.entries(counts).flatMap(([words, count]) => (count > 0 ? [`${count} ${words}`] : []));
  return `${total} made: ${parts.join(', ')}`;
}

function warningsOf(outcome: MutantsOutcome): string[] {
  const { problem, tally, needsExtras, generatorError } = outcome;
  const { notTried, survivors } = tally;
  const warnings: string[] = [];
  if (notTried > 0)
    warnings.push(`The time ran out with ${counted(notTried, 'mutant')} not tried. Give a longer --time.`);
  if (generatorError) warnings.push(`Some generated inputs were left out. ${generatorError}`);
  if (survivors.length === 0 || hasOnlyTests(outcome)) return warnings;
  const lead = `${counted(survivors.length, 'mutant')} passed every case`;
  const untested = survivors.filter(({ inputs }) => inputs === 0).length;
  if (needsExtras) {
    warnings.push(`${lead}. No other input was tried, because a generator cannot make a case's arguments or files.`);
  } else if (seededGeneratorsOf(problem).length === 0) {
    const tried = untested < survivors.length ? 'only edited cases were tried' : 'no other input was tried';
    warnings.push(`${lead}. The problem has no generator, so ${tried}. Add "generator:" to its spec.`);
  } else if (untested > 0) {
    warnings.push(`${counted(untested, 'mutant')} passed every case. ${explainNoInputs(outcome)}`);
  }
  return warnings;
}

function explainNoInputs({ ranOutOfTime, generatorError }: MutantsOutcome): string {
  if (ranOutOfTime) return 'The time ran out before they had another input. Give a longer --time.';
  if (generatorError) return 'The generator gave no valid new input, so no other input was tried.';
  return 'Each generated input is a case already. If the cases are all the possible inputs, nothing is missing. Otherwise, make the generator print more inputs.';
}
