// Kattis has its own exit codes and runs few languages. An export puts a problem's programs behind an adapter, and an
// import takes them out again.

import * as z from 'zod';
import { hashOf } from '../../files/hash.ts';
import { PROTOCOLS } from '../../model/problem.ts';
import adapter from './adapter.py?text';

/** The built-in `lines` checker, as a Kattis output validator. */
export { default as LINES_VALIDATOR } from './lines.py?text';

const ADAPTER_SETTINGS = 'adapter.json';
export const ADAPTER_FILES: readonly string[] = [ADAPTER_SETTINGS, 'adapter.py', 'run', 'build'];
/** Packages that were exported earlier have an adapter.py with this hash. Their `forGroups: true` waits for "check". */
const EARLIER_ADAPTER = '995366b977453a9cb45a63c1403e0de8d009f774279411af4a58aa6cbd979b12';

const RUN_SCRIPT = '#!/bin/sh\nexec python3 "$(dirname "$0")/adapter.py" "$@"\n';

const programSchema = z.object({
  /** The source file or folder, relative to the adapter. */
  path: z.string().refine((path) => !path.split('/').includes('..')),
  /** A shell command that runs in the adapter's folder. */
  build: z.string().optional(),
  /** `{here}` stands for the adapter's folder. */
  command: z.array(z.string()),
  args: z.array(z.string()),
  protocol: z.enum(PROTOCOLS).optional(),
  /** The validator checks only the groups that give it this argument. */
  forGroups: z.union([z.string(), z.boolean().transform((waits) => waits && 'check')]).optional(),
  /** Where partial credit is written. Without this, partial credit is a judge error. */
  scoreFile: z.enum(['score.txt', 'score_multiplier.txt']).optional(),
});

const settingsSchema = z.partialRecord(z.enum(['validator', 'interactor', 'checker']), programSchema);

export type AdaptedProgram = z.infer<typeof programSchema>;
export type AdaptedPrograms = z.infer<typeof settingsSchema>;

/** Returns the texts of the adapter's own files, by name. */
export function writeAdapter(programs: AdaptedPrograms): Record<string, string> {
  const builds = Object.values(programs).flatMap(({ build }) => build ?? []);
  return {
    [ADAPTER_SETTINGS]: `${JSON.stringify(programs, null, 2)}\n`,
    'adapter.py': adapter,
    run: RUN_SCRIPT,
    build: ['#!/bin/sh', 'set -e', 'cd "$(dirname "$0")"', ...builds, ''].join('\n'),
  };
}

/** Returns the programs behind an adapter, or undefined if these files are no adapter or its scripts were edited. */
export function readAdapter(textOf: (name: string) => string): AdaptedPrograms | undefined {
  try {
    const programs = settingsSchema.parse(JSON.parse(textOf(ADAPTER_SETTINGS)));
    const scripts = Object.entries(writeAdapter(programs)).filter(([name]) => name !== ADAPTER_SETTINGS);
    const isUnedited = ([name, text]: [string, string]): boolean =>
      textOf(name) === text || hashOf(textOf(name)) === EARLIER_ADAPTER;
    return scripts.every(isUnedited) ? programs : undefined;
  } catch {
    return undefined;
  }
}
