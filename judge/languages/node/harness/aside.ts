// While the entry loads under a driver, its trials print to stderr and find no input. driver.ts embeds this script.
import type { Holder } from './names.ts';

type Callable = (...args: unknown[]) => unknown;

const STDIN: readonly unknown[] = [0, '/dev/stdin', 'dev/stdin', './dev/stdin'];
const LATER_WORK = ['PROMISE', 'Timeout', 'Immediate'];

/** Follows the promises and timers that the entry starts while it loads, since a trial may print after an `await`. */
function followTrials(load: NodeJS.Require): { isInTrial(): boolean; endLoading(): boolean } {
  const { AsyncLocalStorage, createHook } = load('node:async_hooks') as typeof import('node:async_hooks');
  const trial = new AsyncLocalStorage<boolean>();
  let goesOn = false;
  const init = (_: number, type: string): void => {
    goesOn ||= LATER_WORK.includes(type);
  };
  const hook = createHook({ init }).enable();
  trial.enterWith(true);
  return {
    isInTrial: () => trial.getStore() === true,
    endLoading() {
      hook.disable();
      trial.enterWith(false);
      // Following makes every promise slower, so it ends here unless a trial may go on.
      if (!goesOn) trial.disable();
      return goesOn;
    },
  };
}

/** Returns the function that gives the streams back. `load` is Node's `require`. */
function setAside(load: NodeJS.Require, hidesInput: boolean): () => void {
  const fs = load('node:fs');
  const undo: (() => void)[] = [];
  const trials = followTrials(load);
  let isLoading = true;
  // The entry may keep a replaced function, so each one turns into the real one outside the trials.
  const replace = (holder: Holder, name: string, aside: (real: Callable, args: unknown[]) => unknown): void => {
    const original = holder[name] as Callable;
    const real = original.bind(holder);
    const replacement: Callable = (...args) => (isLoading || trials.isInTrial() ? aside(real, args) : real(...args));
    holder[name] = replacement;
    undo.push(() => {
      if (holder[name] === replacement) holder[name] = original;
    });
  };
  replace(process.stdout as unknown as Holder, 'write', (_, args) => (process.stderr.write as Callable)(...args));
  for (const name of ['writeSync', 'writeFileSync']) {
    replace(fs, name, (real, [file, ...rest]) => real(file === 1 ? 2 : file, ...rest));
  }
  const outputSteps = undo.length;
  if (hidesInput) {
    replace(fs, 'readFileSync', (real, [file, ...rest]) => real(STDIN.includes(file) ? '/dev/null' : file, ...rest));
    replace(fs, 'readSync', (real, args) => (args[0] === 0 ? 0 : real(...args)));
    const silent = (): unknown => new (load('node:stream').PassThrough)();
    for (const readline of [load('node:readline'), load('node:readline/promises')]) {
      replace(readline, 'createInterface', (real) => real({ input: silent() }));
    }
    const stdin = Object.getOwnPropertyDescriptor(process, 'stdin') as PropertyDescriptor;
    const empty = Object.assign(silent() as object, { fd: 0 });
    Object.defineProperty(process, 'stdin', { configurable: true, get: () => empty });
    undo.push(() => Object.defineProperty(process, 'stdin', stdin));
  }
  const { syncBuiltinESMExports } = load('node:module');
  syncBuiltinESMExports();
  return () => {
    isLoading = false;
    const goesOn = trials.endLoading();
    for (const step of undo.slice(goesOn ? outputSteps : 0)) step();
    syncBuiltinESMExports();
  };
}

(globalThis as { judgeSetAside?: typeof setAside }).judgeSetAside = setAside;
