import type { Command, Option } from 'commander';
import type { ExitCode } from '../exit-codes.ts';

interface Declaration {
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
  command.addHelpText('after', helpOf(examples));
  command.action(async () => {
    const act = await load();
    process.exitCode = await act(...([command.optsWithGlobals(), ...command.processedArgs] as never[]));
  });
}

/** A command that only holds others, such as `hook`. */
export function declareGroup(
  parent: Command,
  { usage, summary, examples }: Omit<Declaration, 'options' | 'load'>,
): Command {
  return parent.command(usage).description(summary).addHelpText('after', helpOf(examples));
}

function helpOf(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`;
}
