import { InputError, messageOf } from '../model/diagnostic.ts';
import { LAYERS, type Layer } from '../model/isolation.ts';
import { noteMachineState } from './machine-faults.ts';
import type { RunnerKind, RunnerName } from './runner.ts';
import { openSupervisor } from './supervisor/supervisor.ts';

export interface RunnerChoice {
  /** The default is the supervisor, or the portable runner where the supervisor does not work. */
  readonly runner?: RunnerName;
  /** Layers of isolation to leave off. */
  readonly without?: readonly Layer[];
}

export async function chooseRunner(temporary: string, { runner, without = [] }: RunnerChoice): Promise<RunnerKind> {
  if (process.platform === 'win32') {
    throw new InputError('The judge needs Linux or macOS. On Windows, run it inside WSL 2: `wsl --install`.');
  }
  noteMachineState();
  let fallbackCause: string | undefined;
  if (runner !== 'portable') {
    try {
      if (process.platform !== 'linux') throw new Error('it needs Linux');
      const wanted = LAYERS.filter((layer) => !without.includes(layer));
      return await openSupervisor(temporary, wanted);
    } catch (error) {
      fallbackCause = messageOf(error);
      if (runner === 'supervisor') throw new InputError(`The supervisor cannot be used: ${fallbackCause}`);
    }
  }
  const { openPortable } = await import('./portable/portable.ts');
  return { ...openPortable(temporary), fallbackCause };
}
