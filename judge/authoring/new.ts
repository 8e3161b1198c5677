import { stringify } from 'yaml';
import { contentOf } from '../files/content.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Callee } from '../model/problem.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import { type FirstSolution, findSkeletons, readTemplate, urlForSolutions } from './first-solution.ts';
import { type ImportOptions, idOf, installFiles, limitsOf } from './import/draft.ts';
import { SKELETONS } from './skeletons.ts';

export interface NewOptions extends ImportOptions {
  /** The problem asks for this function or class, and not for a program. */
  readonly callee?: Callee;
  /** The language of the example solution. */
  readonly language?: string;
}

const CASES = {
  program: (id: string): string => `cases:
  - name: sample
    sample: true # students may see this case
    input: |
      1 2
    output: |
      3
  - name: negative
    input: -5 3
    output: -2
  # - { name: large, inputFile: ${id}/large.in, outputFile: ${id}/large.out }
`,
  function: (): string => `cases:
  - name: sample
    sample: true # students may see this case
    args: [1, 2]
    returns: 3
  - { name: negative, args: [-5, 3], returns: -2 }
  # - { name: refused, args: [null, 1], throws: true }
`,
  class: (): string => `cases:
  - name: sample
    sample: true # students may see this case
    args: [1] # for the constructor
    steps:
      - { call: add, args: [2] } # with no "returns", the value is not checked
      - { call: total, returns: 3 }
  - name: untouched
    args: [-5]
    steps:
      - { call: total, returns: -5 }
`,
};

const PROGRAM_STATEMENT = `Add two integers.

## Input

One line with the integers A and B.

## Output

A + B.
`;

/** Writes a small example problem. It adds a solution only if none exists. */
export function createProblem(
  workspace: OpenedWorkspace,
  typedId: string,
  options: NewOptions,
): { paths: string[]; notes: readonly string[] } {
  const id = idOf(typedId);
  const { callee } = options;
  const first = (callee ? undefined : readTemplate(workspace, options.language)) ?? writeExample(options);
  const texts = Object.entries({
    [`problems/${id}/statement.md`]: `# ${id}\n\n${writeStatement(callee)}`,
    [`testcases/${id}.yaml`]: CASES[callee?.kind ?? 'program'](id),
    [`problems/${id}.yaml`]: specOf(id, first.name, options, urlForSolutions(workspace, id, callee !== undefined)),
  });
  const files = new Map(texts.map(([path, text]) => [path, contentOf(text)]));
  const solution = installFiles(workspace, id, files, options.force, first);
  const paths = [...files.keys()].reverse();
  return solution ? { paths: [...paths, solution], notes: first.notes ?? [] } : { paths, notes: [] };
}

export function writeExample({ callee, language = 'typescript' }: NewOptions): FirstSolution {
  const skeletons = findSkeletons(language);
  if (!callee) return { name: skeletons.file(), text: skeletons.program };
  const { kind, name } = callee;
  if (!/^[\p{L}_][\p{L}\p{Nd}_]*$/u.test(name)) {
    throw new InputError(`${JSON.stringify(name)} cannot be the name of a ${kind}. Use only letters, digits and _.`);
  }
  const text = skeletons[kind]?.(name);
  if (text !== undefined) return { name: skeletons.file(callee), text };
  const able = [...SKELETONS].flatMap(([id, one]) => (one[kind] ? [id] : [])).join(', ');
  throw new InputError(
    `A ${kind} in ${language} needs a "driver" that you write. For a skeleton, choose from ${able}.`,
  );
}

function writeStatement(callee: Callee | undefined): string {
  if (!callee) return PROGRAM_STATEMENT;
  if (callee.kind === 'function')
    return `Write a function \`${callee.name}(a, b)\` that returns the sum of two integers.\n`;
  return `Write a class \`${callee.name}\` that keeps a total.

- The constructor takes the integer to start from.
- \`add(amount)\` adds an integer to the total.
- \`total()\` returns the total.
`;
}

function specOf(id: string, solutionFile: string, options: NewOptions, url: string | undefined): string {
  const { callee } = options;
  const keys = { title: id, url, statement: `${id}/statement.md`, ...(callee && { [callee.kind]: callee.name }) };
  const others = callee
    ? '{ float: 1e-6 }, for the numbers in a returned value'
    : `tokens, exact, { float: 1e-6 }, { program: ${id}/checker.cpp, protocol: testlib }`;
  const { time, memory } = limitsOf(options.time, options.memory, options);
  return `# Only the two limits are required. Paths are relative to this file.
${stringify(keys, { lineWidth: 0 })}limits:
  time: ${time} # CPU time for one case
  memory: ${memory} # peak resident memory

# Or: ${others}
checker: lines

# Without groups, the problem is worth 100 points. With them, each case names its group.
# groups:
#   - { name: small, points: 30 }
#   - { name: large, points: 70, scoring: each }

# A solution in solutions/${id}/ is expected to get AC, unless it is listed here.
# expect:
#   slow.ts: TLE

# For generated cases, \`judge verify\` and \`judge stress\`:
# reference: ${solutionFile}
# generator: ${id}/generator.ts
# validator: ${id}/validator.ts
`;
}
