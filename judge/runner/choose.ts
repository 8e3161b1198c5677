import { causeOfError, MessageError } from '../messages/error.ts';
import { MACHINE_WARNINGS } from '../messages/machine.ts';
import type { Message } from '../messages/message.ts';
import { word } from '../messages/words.ts';
import { InputError } from '../model/diagnostic.ts';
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
  let fallbackCause: Message | undefined;
  if (runner !== 'portable') {
    try {
      if (process.platform !== 'linux') throw new MessageError(MACHINE_WARNINGS.needsLinux());
      const wanted = LAYERS.filter((layer) => !without.includes(layer));
      return await openSupervisor(temporary, wanted);
    } catch (error) {
      fallbackCause = causeOfError(error);
      if (runner === 'supervisor') throw new InputError(`The supervisor cannot be used: ${word(fallbackCause)}`);
    }
  }
  const { openPortable } = await import('./portable/portable.ts');
  return { ...openPortable(temporary), fallbackCause };
}
