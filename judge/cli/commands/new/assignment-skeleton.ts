import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { stringify } from 'yaml';
import { writeChecked } from '../../../authoring/checked-write.ts';
import { contentOf } from '../../../files/content.ts';
import { isWithin } from '../../../files/paths.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';

/** Writes a commented assignment file into the workspace, and returns its path. */
export function createAssignmentFile({ root, problemIds }: OpenedWorkspace, typed: string, force = false): string {
  const path = resolve(root, /\.ya?ml$/i.test(typed) ? typed : `${typed}.yaml`);
  const name = basename(path).replace(/\.ya?ml$/i, '');
  const isReserved =
    dirname(path) === root
      ? name === 'judge'
      : ['problems', 'testcases'].some((folder) => dirname(path) === resolve(root, folder));
  if (name.trim() === '' || isReserved) {
    throw new InputError(`${JSON.stringify(typed)} cannot name an assignment file. Choose a name such as hw1.`);
  }
  if (existsSync(path) && !force)
    throw new InputError({ file: basename(path), message: 'It exists already. Choose another name, or give --force.' });
  const file = isWithin(path, root) ? relative(root, path) : undefined;
  const content = contentOf(writeSkeleton(name, problemIds));
  writeChecked(file ? root : dirname(path), new Map([[file ?? basename(path), content]]), () => {});
  return path;
}

function writeSkeleton(name: string, problemIds: readonly string[]): string {
  const scalar = (text: string): string => stringify(text, { lineWidth: 0 }).trim();
  const problems = problemIds.length > 0 ? problemIds : ['two-sum'];
  return `# An assignment, for \`judge grade\`. Paths are relative to this file.
# Any flag of \`judge grade\` can be a key here, in camelCase. A typed flag outranks its key.
title: ${scalar(name)}
# The course site's download, or a folder that has a folder for each student.
submissions: ${scalar(`${name}.zip`)}

# The problems, each with what it is worth. Remove those that are not part of the assignment.
problems:
${problems.map((id) => `  ${scalar(id)}: 100`).join('\n')}

# Who is in the class, and the roster's column whose members share one hand-in.
# roster: roster.csv
# teams: Group

# The course site's export, of which a filled-in copy is written.
# gradebook: gradebook.csv
# column: ${scalar(name)}

# The deadline needs a time zone. A day that has begun counts. A flat penalty is written as 20%.
# due: 2026-03-01 23:59 Asia/Seoul
# latePenalty: { perDay: 10%, max: 50% }

# Marks that you give, each with its maximum. The first run writes the sheet for you to fill in.
# manual: { style: 10 }
# marks: ${scalar(`${name}-marks.csv`)}

# Your decisions, by any id of a student. The student reads the comment, but not the reason.
# students:
#   20260001: { late: 2 }
#   20260002: { late: false, reason: extension }
#   20260003: { adjust: -5, comment: Name your variables. }
`;
}
