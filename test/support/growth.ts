/** Ten times the size costs ten times as much where the work is linear, and a hundred where it is quadratic. */
export const LINEAR_GROWTH = 40;

/** Below this, a time is noise. */
const FLOOR_MS = 2;
const TRIES = 3;

/**
 * How many times more CPU time the work takes at ten times the size. `prepare` makes the input, and returns the work.
 * Noise only ever adds time, so a ratio that is too high is measured again.
 */
export function growthOf(size: number, prepare: (size: number) => () => unknown): number {
  const small = prepare(size);
  const large = prepare(10 * size);
  small();
  let least = Number.POSITIVE_INFINITY;
  for (let tries = 0; tries < TRIES && least >= LINEAR_GROWTH; tries++) {
    least = Math.min(least, cpuMsOf(large) / Math.max(FLOOR_MS, cpuMsOf(small)));
  }
  return least;
}

function cpuMsOf(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
