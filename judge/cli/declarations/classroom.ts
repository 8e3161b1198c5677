import { type Command, Option } from 'commander';
import { allowUnconfinedOption, outputOptions, queueOption, repeatable, runnerOptions, shardOption } from '../flags.ts';
import { declare } from './declare.ts';

export function declareClassroom(program: Command): void {
  declare(program, {
    usage: 'grade <zip-or-folder>',
    summary: "grade a class from the course site's download",
    options: [
      new Option('-p, --problem <id>', 'a problem of the assignment; may be repeated').argParser(repeatable),
      new Option('--dry-run', 'show who is matched, late, missing, empty or ambiguous, and run nothing'),
      new Option('--pattern <pattern>', "how the download's names give a student's id, such as '{id}_{name}_*'"),
      new Option('--roster <csv>', 'who is in the class'),
      new Option('--roster-id <column>', "the roster's column that holds the download's ids"),
      new Option('--policy <yaml>', 'the late penalty, extensions and overrides'),
      new Option('--gradebook <csv>', "the course site's export, of which a filled-in copy is written"),
      new Option('--column <name>', "the gradebook's column to fill in"),
      new Option('--similarity', 'list solutions that are alike, for review'),
      new Option('--template <path>', 'starter code, which --similarity discounts; may be repeated').argParser(
        repeatable,
      ),
      new Option('--student <id>', "show one student's verdicts in full, and write nothing"),
      new Option('--all-cases', 'also run the cases that can no longer change a score'),
      shardOption('students').conflicts('student'),
      allowUnconfinedOption(),
      ...runnerOptions(),
      queueOption(),
      ...outputOptions('reports/<download>-<problems>/'),
    ],
    examples: [
      'judge grade submissions.zip --problem 9663 --problem 1799 --dry-run',
      'judge grade submissions.zip --problem 9663 --gradebook canvas.csv --column HW1',
      'judge grade submissions.zip --problem 9663 --student 20260001',
    ],
    load: async () => (await import('../commands/grade.ts')).grade,
  });
}
