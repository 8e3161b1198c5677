import { type Command, Option } from 'commander';
import { runnerOptions } from '../flags.ts';
import { declare } from './declare.ts';

export function declareSetup(program: Command): void {
  declare(program, {
    usage: 'init [folder]',
    summary: 'start a workspace that holds two problems',
    examples: ['judge init', 'judge init my-judge'],
    load: async () => (await import('../commands/init.ts')).init,
  });
  declare(program, {
    usage: 'doctor',
    summary: 'show what works on this machine: the runner, isolation and each language',
    options: [new Option('--json', 'print the findings as JSON'), ...runnerOptions()],
    examples: ['judge doctor', 'judge doctor --runner portable'],
    load: async () => (await import('../commands/doctor.ts')).doctor,
  });
}
