import { ENDINGS } from '../../messages/cases.ts';
import { MessageError } from '../../messages/error.ts';
import { PROBLEM_FAULTS } from '../../messages/problems.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { type CheckerProtocol, type ProgramExit, shareOf, verdictWith, verdictWithCredit } from './protocol.ts';

/** The file from which a checker reads the solution's output. An interactor writes the same file. */
export const TESTLIB_OUTPUT = 'output';

export const testlib: CheckerProtocol = { args: ['input', TESTLIB_OUTPUT, 'answer'], collect: [], read };

const VERDICTS = ['AC', 'WA', 'PE'] as const;
const FAILED = 3;
const POINTS = 7;
/** What builds of testlib add to a percentage to make its exit code. */
const PARTIAL_BASES = [0, 16, 50];

/** Most runtimes end a crash with a message and the exit code 1 or 2, which also mean WA and PE. */
export function mayBeCrash({ exitCode, stderr }: ProgramExit): boolean {
  return (exitCode === 1 || exitCode === 2) && !/^\s*($|wrong |partially correct )/i.test(stderr);
}

function read({ exitCode, stderr }: ProgramExit): CaseVerdict {
  // Here the exit code is the percentage, so it can equal an exit code with another meaning.
  const [, percent, remark = ''] = /^partially correct \((\d+)\)(.*)/s.exec(stderr) ?? [];
  if (percent && PARTIAL_BASES.some((base) => base + Number(percent) === exitCode)) {
    return verdictWithCredit(shareOf(percent, 100), remark);
  }
  if (exitCode === POINTS) {
    const [, points, rest = ''] = /^points (\S+)(.*)/s.exec(stderr) ?? [];
    if (!points) throw new MessageError(PROBLEM_FAULTS.noPoints({ code: POINTS }));
    return verdictWithCredit(shareOf(points, 1), rest);
  }
  const verdict = VERDICTS[exitCode ?? FAILED];
  if (verdict) return verdictWith(verdict, stderr.replace(/^(wrong answer|wrong output format) (?=\S)/, ''));
  throw new MessageError(
    (exitCode === FAILED ? ENDINGS.exitCode : PROBLEM_FAULTS.testlibExit)({ code: String(exitCode) }),
  );
}
