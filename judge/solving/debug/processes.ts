import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import type { DebugPlan } from '../../languages/debugger.ts';
import { RESULT_MARK } from '../../model/calls.ts';

interface Setting {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly inputPath: string;
  readonly marksResults?: boolean;
}

/** A judged program has a deep stack, and Node's flags count on it. */
const WITH_DEEP_STACK = ['-c', 'ulimit -s "$(ulimit -H -s)" 2>/dev/null; exec "$@"', 'sh'];

/** Runs the program and its debugger, and tells whether the one that the user works with ended well. */
export async function runDebugger(plan: DebugPlan, { cwd, env, inputPath, marksResults }: Setting): Promise<boolean> {
  const { attach } = plan;
  const children: ChildProcess[] = [];
  const start = (argv: readonly string[], stdin: 'pipe' | 'inherit' | number): ChildProcess => {
    const stdio: StdioOptions = [stdin, marksResults || attach ? 'pipe' : 'inherit', 'inherit'];
    const child = spawn('/bin/sh', [...(stdin === 'pipe' ? ['-c', 'exec "$@"', 'sh'] : WITH_DEEP_STACK), ...argv], {
      cwd,
      env: { ...process.env, ...env },
      stdio,
    });
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      process.stdout.write(text.replace(attach?.listening ?? '', '').replaceAll(RESULT_MARK, '\nResult: '));
    });
    children.push(child);
    return child;
  };
  const stop = (): void => {
    for (const child of children) child.kill('SIGKILL');
  };
  // Ctrl-C belongs to pdb and gdb, which pause the program with it.
  const interruptions = process.listeners('SIGINT');
  const ownsCtrlC = !plan.program;
  if (ownsCtrlC) process.removeAllListeners('SIGINT');
  const onCtrlC = ownsCtrlC ? (): void => {} : stop;
  process.on('SIGINT', onCtrlC).on('SIGTERM', stop).on('SIGHUP', stop);
  const input = openSync(inputPath, 'r');
  try {
    const first = plan.program ? start(plan.program, input) : start(plan.debugger ?? [], 'inherit');
    const ended = once(first, 'close');
    if (!attach) return (await ended)[0] === 0;
    if (!(await prints(first, attach.listening))) return false;
    const second = start(plan.debugger ?? [], 'pipe');
    const left = once(second, 'close');
    // The debugger may end while the user types.
    second.stdin?.on('error', () => {});
    if ((await prints(second, attach.prompt)) && second.stdin) {
      second.stdin.write(attach.commands);
      process.stdin.pipe(second.stdin);
    }
    const [code] = await left;
    process.stdin.destroy();
    stop();
    await ended;
    return code === 0;
  } finally {
    stop();
    closeSync(input);
    process.off('SIGINT', onCtrlC).off('SIGTERM', stop).off('SIGHUP', stop);
    if (ownsCtrlC) for (const listener of interruptions) process.on('SIGINT', listener);
  }
}

/** Waits until a process has printed a text. It gives false if the process ends first. */
function prints(child: ChildProcess, pattern: RegExp): Promise<boolean> {
  return new Promise((resolve) => {
    let seen = '';
    const look = (text: string): void => {
      seen += text;
      if (!pattern.test(seen)) return;
      child.stdout?.off('data', look);
      resolve(true);
    };
    child.stdout?.on('data', look);
    child.on('close', () => resolve(false));
  });
}
