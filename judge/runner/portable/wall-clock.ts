// The same figures and rule as measure_wall in supervisor/c/watch.c.
const PAUSE_MS = 250;
const MAX_WALL_LIMITS_QUEUED = 9;

/** A program's wall time: the time that it spent computing or asleep, and not what the machine or a peer took. */
export class WallClock {
  wallMs = 0;
  #tickedAt = performance.now();
  #elapsedMs = 0;
  #readyMs = 0;
  #queuedMs = 0;

  /** `isReady` says that the program or its peer is running, or would be if it had a processor. */
  tick(isReady: boolean, cpuMs: number, peerCpuMs: number): void {
    const now = performance.now();
    const gapMs = now - this.#tickedAt;
    this.#tickedAt = now;
    // A long gap between samples means that the judge was paused, and most likely the program with it.
    if (gapMs > PAUSE_MS) return;
    this.#elapsedMs += gapMs;
    if (isReady) this.#readyMs += gapMs;
    this.#queuedMs = Math.max(0, this.#readyMs - cpuMs - peerCpuMs);
    this.wallMs = Math.max(0, this.#elapsedMs - peerCpuMs - this.#queuedMs);
  }

  isStarved(wallLimitMs: number): boolean {
    return this.#queuedMs > wallLimitMs * MAX_WALL_LIMITS_QUEUED;
  }
}
