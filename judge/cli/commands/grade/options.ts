import { defineCommand, type FlagsOf } from '../../command.ts';
import {
  ALLOW_UNCONFINED_OPTION,
  outputOptions,
  QUEUE_OPTION,
  RUNNER_OPTIONS,
  repeatable,
  shardOption,
} from '../../shared-options.ts';

/** Each option is also a key of the assignment file: see flag-keys.ts. */
export const gradeCommand = defineCommand({
  usage: 'grade <download-or-assignment>',
  summary: "grade a class from the course site's download, or from an assignment file",
  options: {
    '-p, --problem <id>': { help: 'a problem of the assignment; may be repeated', parse: repeatable },
    '--dry-run': { help: 'show who is matched, late, missing, empty or ambiguous, and run nothing' },
    '--pattern <pattern>': { help: "how the download's names give a student's id, such as '{id}_{name}_*'" },
    '--roster <csv>': { help: 'who is in the class' },
    '--roster-id <column>': { help: "the roster's column that holds the download's ids" },
    '--policy <yaml>': { help: 'the late penalty, extensions and overrides' },
    '--gradebook <csv>': { help: "the course site's export, of which a filled-in copy is written" },
    '--column <name>': { help: "the gradebook's column to fill in" },
    '--similarity': { help: 'list solutions that are alike, for review' },
    '--template <path>': { help: 'starter code, which --similarity discounts; may be repeated', parse: repeatable },
    '--student <id>': { help: "show one student's verdicts in full, and write nothing" },
    '--all-cases': { help: 'also run the cases that can no longer change a score' },
    '--reveal': { help: 'show each student the hidden cases that they failed; --redact outranks it' },
    ...shardOption('students', 'student'),
    ...ALLOW_UNCONFINED_OPTION,
    ...RUNNER_OPTIONS,
    ...QUEUE_OPTION,
    ...outputOptions('reports/<download>-<problems>/'),
  },
  examples: [
    'judge grade hw1.yaml',
    'judge grade submissions.zip --problem 9663 --problem 1799 --dry-run',
    'judge grade submissions.zip --problem 9663 --gradebook canvas.csv --column HW1',
    'judge grade submissions.zip --problem 9663 --student 20260001',
  ],
});

export type GradeFlags = FlagsOf<typeof gradeCommand.options>;
