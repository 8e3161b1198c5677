import { type Command, Option } from 'commander';
import type { ExitCode } from './exit-codes.ts';

interface OptionSpec {
  readonly help: string;
  /** The heading under which `--help` lists the option. */
  readonly heading?: string;
  /** Turns the typed text into the flag's value. If the flag is repeated, it also gets the value so far. */
  readonly parse?: (text: string, earlier: never) => unknown;
  readonly choices?: readonly string[];
  readonly default?: unknown;
  /** The flags that cannot be given together with this one, in camelCase. */
  readonly conflicts?: readonly string[];
}

/** Each key is written as `--help` shows it, such as `-p, --problem <id>`. */
export type OptionSpecs = Readonly<Record<string, OptionSpec>>;

interface CommandSpec {
  /** The command's name and arguments, such as `run [paths...]`. */
  readonly usage: string;
  readonly summary: string;
  readonly options: OptionSpecs;
  readonly examples: readonly string[];
}

export const GLOBAL_OPTIONS = {
  '-C, --directory <dir>': { help: 'the workspace (default: the nearest folder with problems/)' },
} as const;

export type GlobalFlags = FlagValues<typeof GLOBAL_OPTIONS>;

/** The values that an action gets for these options: `--time-scale <x>` gives `timeScale`, `--no-cache` gives `cache`. */
export type FlagsOf<Specs> = GlobalFlags & FlagValues<Specs>;

type FlagValues<Specs> = { readonly [Key in keyof Specs as FlagName<Key>]?: FlagValue<Specs, Key> } & {
  readonly [Key in keyof Specs as Specs[Key] extends { default: unknown } ? FlagName<Key> : never]: FlagValue<
    Specs,
    Key
  >;
};

type FlagName<Key> = Key extends `${string}--${infer Long}`
  ? CamelCase<Long extends `no-${infer Name}` ? Name : Long extends `${infer Name} ${string}` ? Name : Long>
  : never;

type CamelCase<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Head}${Capitalize<CamelCase<Rest>>}`
  : Name & string;

type FlagValue<Specs, Key extends keyof Specs> = Key extends `${string}<${string}>`
  ? ArgumentValue<Specs[Key]>
  : Key extends `--no-${string}`
    ? false
    : boolean;

type ArgumentValue<Spec> = Spec extends { parse: (...args: never[]) => infer Parsed }
  ? Parsed
  : Spec extends { choices: readonly (infer Choice)[] }
    ? Choice
    : string;

/** Keeps the exact type of the options for `FlagsOf`. */
export function defineCommand<const Spec extends CommandSpec>(spec: Spec): Spec {
  return spec;
}

/** `load` is called only when the command runs. It returns the action, which gets the flags and then each argument. */
export function addCommand<Spec extends CommandSpec>(
  parent: Command,
  spec: Spec,
  load: () => Promise<(flags: FlagsOf<Spec['options']>, ...args: never[]) => Promise<ExitCode>>,
): void {
  const command = addGroup(parent, spec);
  addOptions(command, spec.options);
  command.action(async () => {
    const action = await load();
    process.exitCode = await action(command.optsWithGlobals(), ...(command.processedArgs as never[]));
  });
}

/** Adds a command that only holds other commands, such as `hook`. */
export function addGroup(parent: Command, { usage, summary, examples }: Omit<CommandSpec, 'options'>): Command {
  const help = `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`;
  return parent.command(usage).description(summary).addHelpText('after', help);
}

export function addOptions(command: Command, specs: OptionSpecs): void {
  for (const [usage, spec] of Object.entries(specs)) {
    const option = new Option(usage, spec.help).default(spec.default).conflicts([...(spec.conflicts ?? [])]);
    if (spec.heading) option.helpGroup(spec.heading);
    if (spec.choices) option.choices(spec.choices);
    if (spec.parse) option.argParser(spec.parse as (text: string, earlier: unknown) => unknown);
    command.addOption(option);
  }
}
