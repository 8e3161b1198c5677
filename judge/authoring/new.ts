import { join } from 'node:path';
import { stringify } from 'yaml';
import { contentOf } from '../files/content.ts';
import { filesWithin } from '../workspace/solutions/source-tree.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import { type ImportOptions, idOf, installFiles, limitsOf } from './import/draft.ts';

const CASES = `cases:
  - name: sample
    sample: true # students may see this case
    input: |
      1 2
    output: |
      3
  - name: negative
    input: -5 3
    output: -2
`;

const SOLUTION = `import { readFileSync } from 'node:fs';

const numbers = readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
console.log(numbers.reduce((sum, number) => sum + number, 0));
`;

const STATEMENT = `Add two integers.

## Input

One line with the integers A and B.

## Output

A + B.
`;

/** Writes a small example problem and returns its paths. It adds an example solution only if none exists. */
export function createProblem(workspace: OpenedWorkspace, typedId: string, options: ImportOptions): string[] {
  const id = idOf(typedId);
  const hasSolutions = filesWithin(join(workspace.root, 'solutions', id)).length > 0;
  const large = `  # - { name: large, inputFile: ${id}/large.in, outputFile: ${id}/large.out }\n`;
  const texts = Object.entries({
    [`problems/${id}/statement.md`]: `# ${id}\n\n${STATEMENT}`,
    ...(!hasSolutions && { [`solutions/${id}/solution.ts`]: SOLUTION }),
    [`testcases/${id}.yaml`]: CASES + large,
    [`problems/${id}.yaml`]: specOf(id, options),
  });
  installFiles(workspace, id, new Map(texts.map(([path, text]) => [path, contentOf(text)])), options.force);
  return texts.map(([path]) => path).reverse();
}

function specOf(id: string, options: ImportOptions): string {
  const { time, memory } = limitsOf(options.time, options.memory, options);
  return `# Only the two limits are required. Paths are relative to this file.
${stringify({ title: id, statement: `${id}/statement.md` }, { lineWidth: 0 })}limits:
  time: ${time} # CPU time for one case
  memory: ${memory} # peak resident memory

# Or: tokens, exact, { float: 1e-6 }, { program: ${id}/checker.cpp, protocol: testlib }
checker: lines

# Without groups, the problem is worth 100 points. With them, each case names its group.
# groups:
#   - { name: small, points: 30 }
#   - { name: large, points: 70, scoring: each }

# A solution in solutions/${id}/ is expected to get AC, unless it is listed here.
# expect:
#   slow.ts: TLE

# For generated cases, \`judge verify\` and \`judge stress\`:
# reference: solution.ts
# generator: ${id}/generator.ts
# validator: ${id}/validator.ts
`;
}
