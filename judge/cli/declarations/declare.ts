import type { Command, Option } from 'commander';
import type { ExitCode } from '../exit-codes.ts';

export interface Declaration {
  /** Its name and arguments, such as `run [paths...]`. */
  readonly usage: string;
  readonly summary: string;
  readonly options?: readonly Option[];
  readonly examples: readonly string[];
  /** Gives the function that takes the flags, then each argument. */
  load(): Promise<(...values: never[]) => Promise<ExitCode>>;
}

export function declare(parent: Command, { usage, summary, options = [], examples, load }: Declaration): void {
  const command = parent.command(usage).description(summary);
  for (const option of options) command.addOption(option);
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
  command.action(async () => {
    const act = await load();
    process.exitCode = await act(...([command.optsWithGlobals(), ...command.processedArgs] as never[]));
  });
}
