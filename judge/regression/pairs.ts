import { codeKeyOf } from '../executor/keys.ts';
import type { Message } from '../messages/message.ts';
import { CHECKING } from '../messages/runs.ts';
import { word } from '../messages/words.ts';
import { type Diagnostic, formatDiagnostic, InputError } from '../model/diagnostic.ts';
import type { Solution } from '../model/problem.ts';
import { fingerprintOf, type WorkspaceVersion } from './version.ts';

export interface SolutionPair {
  readonly after: Solution;
  /** The solution at the base. It is absent if the base has no such solution, or cannot judge it. */
  readonly before?: Solution;
}

interface Pairing {
  readonly changed: readonly SolutionPair[];
  readonly unchanged: number;
  readonly removed: readonly Solution[];
  readonly warnings: readonly Message[];
}

/** Finds what to judge. A broken problem throws, unless the base has the same errors and no solution changed. */
export function pairSolutions(
  version: WorkspaceVersion,
  base: WorkspaceVersion | undefined,
  isChosen: (solution: Solution) => boolean,
): Pairing {
  const present = new Set(version.solutions.map(({ path }) => path));
  const baseSolutions = new Map(base?.solutions.map((solution) => [solution.path, solution]));
  const gone = new Set([...baseSolutions.values()].filter(({ path }) => !present.has(path)));
  // macOS and Linux may spell one Korean name with different code points.
  const takeRespelled = (after: Solution): Solution | undefined => {
    const before = [...gone].find(({ path }) => path.normalize() === after.path.normalize());
    if (before) gone.delete(before);
    return before;
  };
  const isLoadable = (id: string): boolean =>
    version.workspace.specFiles.has(id.normalize()) && !version.faults.has(id);
  const takeRenamed = (after: Solution): Solution | undefined => {
    const candidates = [...gone].filter(({ problem }) => problem === after.problem || !isLoadable(problem));
    const key = candidates.length > 0 && codeKeyOf(after);
    const before = candidates.find((solution) => codeKeyOf(solution) === key);
    if (before) gone.delete(before);
    return before;
  };
  const changed = version.solutions.flatMap((after): SolutionPair[] => {
    const before = baseSolutions.get(after.path) ?? takeRespelled(after) ?? takeRenamed(after);
    if (!isChosen(after)) return [];
    if (!base || !before) return [{ after }];
    if (before.path === after.path && fingerprintOf(base, before) === fingerprintOf(version, after)) return [];
    return [base.problems.has(before.problem) ? { after, before } : { after }];
  });

  const touched = new Set(changed.map(({ after }) => after.problem));
  const broken = [...version.faults];
  const fatal = broken.filter(([id, faults]) => touched.has(id) || !areAlike(faults, base?.faults.get(id)));
  if (fatal.length > 0) {
    // The warnings may explain why a file is missing.
    const warnings = version.warnings.map((message) => ({ message: word(message) }));
    throw new InputError([...fatal.flatMap(([, faults]) => faults), ...warnings]);
  }
  const noBase = (id: string): Message => CHECKING.problemNotAtBase({ id });
  const warnings = [
    ...[...version.faults.values()].flat().map((fault) => CHECKING.asAtBase({ fault: formatDiagnostic(fault) })),
    ...[...touched].filter((id) => base?.faults.has(id)).map(noBase),
  ];
  const unchanged = version.solutions.filter(isChosen).length - changed.length;
  return { changed, unchanged, removed: [...gone].filter(isChosen), warnings };
}

function areAlike(faults: readonly Diagnostic[], others: readonly Diagnostic[] = []): boolean {
  // The advice after the first sentence may suggest a nearby file, which only one version has on disk.
  const causeOf = ({ file, message }: Diagnostic): string => `${file}: ${message.split(/(?<=["/]\.) /)[0]}`;
  return faults.every((fault) => others.map(causeOf).includes(causeOf(fault)));
}
