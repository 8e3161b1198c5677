import { bytesOf } from '../../files/content.ts';
import { MessageError } from '../../messages/error.ts';
import { PROBLEM_FAULTS } from '../../messages/problems.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { KB } from '../../model/units.ts';
import {
  type CheckerProtocol,
  oneLine,
  type ProgramExit,
  shareOf,
  verdictWith,
  verdictWithCredit,
} from './protocol.ts';

const FOLDER = 'feedback/';
const FEEDBACK = ['judgemessage', 'teammessage', 'judgeerror', 'score', 'score_multiplier'] as const;
const ACCEPTED = 42;
const REJECTED = 43;
const READ_BYTES = 4 * KB;

export const kattis: CheckerProtocol = { args: ['input', 'answer', FOLDER], collect: FEEDBACK.map(pathOf), read };

function read({ exitCode, stderr, files = {} }: ProgramExit, worth: number | null): CaseVerdict {
  const textOf = (name: (typeof FEEDBACK)[number]): string => {
    const file = files[pathOf(name)];
    return file ? bytesOf(file, 0, READ_BYTES).toString().trim() : '';
  };
  const message = textOf('judgemessage') || textOf('teammessage');
  if (exitCode === REJECTED) return verdictWith('WA', message || stderr);
  if (exitCode !== ACCEPTED) {
    const said = oneLine(textOf('judgeerror') || message);
    throw new MessageError(
      PROBLEM_FAULTS.kattisExit({
        code: String(exitCode),
        accepted: ACCEPTED,
        rejected: REJECTED,
        said: said && ` (${said})`,
      }),
    );
  }
  if (worth === null) return verdictWith('AC', message);
  if (files[pathOf('score_multiplier')]) return verdictWithCredit(shareOf(textOf('score_multiplier'), 1), message);
  const isScored = files[pathOf('score')] && worth > 0;
  return isScored ? verdictWithCredit(shareOf(textOf('score'), worth), message) : verdictWith('AC', message);
}

function pathOf(name: string): string {
  return `${FOLDER}${name}.txt`;
}
