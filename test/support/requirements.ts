import { findExecutable } from '../../judge/files/paths.ts';
import { LAYERS } from '../../judge/model/isolation.ts';

/** The requirements that only Linux can meet. */
const LINUX_ONLY = ['Linux', 'musl-gcc', '/dev/full', 'A user namespace that may mount a tmpfs', ...LAYERS];

/** The browsers of GitHub's images. Only CI uses them: a desktop's `firefox` may be a snap, which cannot read /tmp. */
const OTHER_COMMANDS = {
  chromium: ['google-chrome', '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  'firefox-esr': ['firefox', '/Applications/Firefox.app/Contents/MacOS/firefox'],
};

export function findCommand(name: string): string | undefined {
  const others = (process.env.CI && OTHER_COMMANDS[name]) || [];
  return [name, ...others].map(findExecutable).find(Boolean);
}

/**
 * For `it.runIf(needs('javac'))`: a test is skipped where something is missing. CI skips it only where the platform
 * cannot have that thing: see `LINUX_ONLY`, and `CI_UNAVAILABLE` in .ci/run.
 */
export function needs(name: string, present: boolean = findCommand(name) !== undefined): boolean {
  const isUnavailable = (!onLinux && LINUX_ONLY.includes(name)) || process.env.CI_UNAVAILABLE === name;
  if (!present && process.env.CI && !isUnavailable) {
    throw new Error(`${name} is missing, and CI may not skip the tests that need it.`);
  }
  return present;
}

export const onLinux = process.platform === 'linux';

/** The runners that this platform has. */
export const RUNNERS = onLinux ? ['supervisor', 'portable'] : ['portable'];
