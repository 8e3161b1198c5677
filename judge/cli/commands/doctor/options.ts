import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS } from '../../shared-options.ts';

export const doctorCommand = defineCommand({
  usage: 'doctor',
  summary: 'show what works on this machine: the runner, isolation and each language',
  options: { '--json': { help: 'print the findings as JSON' }, ...RUNNER_OPTIONS },
  examples: ['judge doctor', 'judge doctor --runner portable'],
});

export type DoctorFlags = FlagsOf<typeof doctorCommand.options>;
