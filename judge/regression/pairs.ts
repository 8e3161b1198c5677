import { codeKeyOf } from '../executor/keys.ts';
import { type Diagnostic, formatDiagnostic, InputError } from '../model/diagnostic.ts';
import type { Solution } from '../model/problem.ts';
import { fingerprintOf, type Side } from './side.ts';

export interface Pair {
  readonly after: Solution;
  /** Absent where the base has no such solution, or cannot judge it. */
  readonly before?: Solution;
}

interface Pairing {
  readonly changed: readonly Pair[];
  readonly unchanged: number;
  readonly removed: readonly Solution[];
  readonly warnings: readonly string[];
}

/** Finds what must be judged. Throws for a problem that does not load, unless it is as broken at the base and left alone. */
export function pairSolutions(side: Side, base: Side | undefined, isChosen: (solution: Solution) => boolean): Pairing {
  const present = new Set(side.solutions.map(({ path }) => path));
  const olds = new Map(base?.solutions.map((solution) => [solution.path, solution]));
  const gone = new Set([...olds.values()].filter(({ path }) => !present.has(path)));
  const takeRenamed = (after: Solution): Solution | undefined => {
    const kin = [...gone].filter(({ problem }) => problem === after.problem || !side.problems.has(problem));
    const key = kin.length > 0 && codeKeyOf(after);
    const before = kin.find((solution) => codeKeyOf(solution) === key);
    if (before) gone.delete(before);
    return before;
  };
  const changed = side.solutions.flatMap((after): Pair[] => {
    const before = olds.get(after.path) ?? takeRenamed(after);
    if (!isChosen(after)) return [];
    if (!base || !before) return [{ after }];
    if (before.path === after.path && fingerprintOf(base, before) === fingerprintOf(side, after)) return [];
    return [base.problems.has(before.problem) ? { after, before } : { after }];
  });

  const touched = new Set(changed.map(({ after }) => after.problem));
  const fresh = [...side.faults].filter(([id, faults]) => touched.has(id) || !areAlike(faults, base?.faults.get(id)));
  if (fresh.length > 0) {
    // They may tell why a file is missing.
    const warnings = side.warnings.map((message) => ({ message }));
    throw new InputError([...fresh.flatMap(([, faults]) => faults), ...warnings]);
  }
  const warnings = [
    ...[...side.faults.values()].flat().map((fault) => `As at the base, ${formatDiagnostic(fault)}`),
    ...[...touched].filter((id) => base?.faults.has(id)).map(noBaseFor),
  ];
  const unchanged = side.solutions.filter(isChosen).length - changed.length;
  return { changed, unchanged, removed: [...gone].filter(isChosen), warnings };
}

function areAlike(faults: readonly Diagnostic[], others: readonly Diagnostic[] = []): boolean {
  return faults.every(({ file, message }) => others.some((other) => other.file === file && other.message === message));
}

function noBaseFor(id: string): string {
  return `Problem ${id} does not load at the base, so its solutions count as new.`;
}
