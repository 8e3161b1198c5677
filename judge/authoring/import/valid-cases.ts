import { join } from 'node:path';
import pLimit from 'p-limit';
import { type SessionOptions, withSession } from '../../executor/session.ts';
import { normaliseCaseData } from '../../files/case-data.ts';
import { validatorsFor } from '../../grading/problem-programs/generation.ts';
import { withProblemTools } from '../../grading/problem-programs/tools.ts';
import { languagesOf } from '../../languages/registry.ts';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import type { Problem } from '../../model/problem.ts';
import { readGroups } from '../../workspace/config/groups.ts';
import { checkPrograms, programOf } from '../../workspace/config/problem-programs.ts';
import { DEFAULT_OUTPUT_BYTES, problemSchema } from '../../workspace/config/problem-schema.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import { readYamlFile } from '../../workspace/yaml/file.ts';
import type { NewCase } from '../case-writer.ts';

export interface ValidationOptions extends SessionOptions {
  readonly signal?: AbortSignal;
}

/** Leaves out the cases that a validator of the problem rejects, and names them. `spec` is the problem's file. */
export async function keepValidCases(
  workspace: OpenedWorkspace,
  { id, spec }: { readonly id: string; readonly spec: string },
  cases: readonly NewCase[],
  options: ValidationOptions,
): Promise<{ valid: readonly NewCase[]; rejections: string[] }> {
  const problem = readValidators(workspace, id, spec);
  if (cases.every(({ group = null }) => validatorsFor(problem, group).length === 0)) {
    return { valid: cases, rejections: [] };
  }
  const reasons = await withSession(workspace, options, (session) =>
    withProblemTools(problem, { ...session, signal: options.signal }, async (tools) => {
      const limit = pLimit(session.executor.slots);
      const validate = ({ input, raw, group }: NewCase): Promise<string | undefined> =>
        tools.validate(raw ? input : normaliseCaseData(input), { group, fresh: true });
      const results = await Promise.allSettled(cases.map((one) => limit(validate, one)));
      return results.map((result) => {
        if (result.status === 'fulfilled') return result.value;
        throw new InputError(`No case was added, because the inputs could not be checked. ${messageOf(result.reason)}`);
      });
    }),
  );
  options.signal?.throwIfAborted();
  return {
    valid: cases.filter((_, index) => reasons[index] === undefined),
    rejections: cases.flatMap(({ name }, index) =>
      reasons[index] === undefined ? [] : [`Left out ${name}: it is invalid. ${reasons[index]}`],
    ),
  };
}

/** Reads only what validation needs. The whole problem may not load yet, because it has no cases or an empty group. */
function readValidators(workspace: OpenedWorkspace, id: string, spec: string): Problem {
  const { root, settings } = workspace;
  const { libraries, solutions } = settings;
  const layout = { ...workspace, kinds: languagesOf(settings), libraries, solutions };
  const file = readYamlFile(join(root, spec), spec, problemSchema);
  const diagnostics = [...file.diagnostics, ...checkPrograms(file, layout)];
  if (!file.value || diagnostics.length > 0) throw new InputError(diagnostics);
  const { limits, validator = [] } = file.value;
  return {
    id,
    title: id,
    limits: { cpuMs: limits.time, memoryBytes: limits.memory, outputBytes: limits.output ?? DEFAULT_OUTPUT_BYTES },
    checker: { kind: 'lines' },
    validators: validator.map((one) => programOf(one, layout)),
    groups: readGroups(file.value, layout),
    cases: [],
    expect: new Map(),
  };
}
