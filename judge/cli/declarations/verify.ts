import { type Command, Option } from 'commander';
import { runnerOptions } from '../flags.ts';
import { declare } from './declare.ts';

export function declareVerify(program: Command): void {
  declare(program, {
    usage: 'verify [ids...]',
    summary: 'say whether problems are sound: their cases, programs, solutions and time limits',
    options: [new Option('--json', 'print the findings as JSON'), ...runnerOptions()],
    examples: ['judge verify', 'judge verify 9663 --no-cache'],
    load: async () => (await import('../commands/verify.ts')).verify,
  });
}
