// Each flag of `grade` is also a key of the assignment file. The keys are derived here from the flags' declarations.
import { InvalidArgumentError, Option } from 'commander';
import * as z from 'zod';
import { field, flag, label, oneOrMore } from '../../../workspace/yaml/fields.ts';
import { quoted } from '../../../workspace/yaml/schema-errors.ts';
import type { OptionSpecs } from '../../command.ts';
import { repeatable } from '../../shared-options.ts';
import { gradeCommand } from './options.ts';

type OptionSpec = OptionSpecs[string];

export interface FlagKey {
  /** The key in the file, such as `rosterId` or `noCache`. */
  readonly key: string;
  /** The name of the flag's value, such as `rosterId` or `cache`. */
  readonly name: string;
  /** The schema gives the value as the flag would. */
  readonly schema: z.ZodType;
  readonly isPath: boolean;
  readonly conflicts: readonly string[];
  /** The value that the command line gives when the flag is not typed. */
  readonly unset: unknown;
}

/** A flag's value is a path if `--help` shows it with one of these placeholders. */
const PATH_PLACEHOLDER = /<(csv|yaml|json|zip|sheet|file|path|dir|folder)>/;
const LIST_PLACEHOLDER = /<(list|\w+s)>/;

export const FLAG_KEYS: readonly FlagKey[] = Object.entries<OptionSpec>(gradeCommand.options).flatMap(describeFlag);

function describeFlag([usage, spec]: [string, OptionSpec]): FlagKey[] {
  const option = new Option(usage);
  const name = option.attributeName();
  const shared = {
    name,
    isPath: PATH_PLACEHOLDER.test(usage),
    conflicts: spec.conflicts ?? [],
    unset: option.negate ? true : spec.default,
  };
  const described = (schema: z.ZodType, help = spec.help): z.ZodType =>
    schema.optional().describe(`As ${option.long}: ${help}.`);
  if (!option.negate)
    return [{ ...shared, key: name, schema: described(option.required ? valueSchema(usage, spec) : flag) }];
  const negated = `no${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  return [
    { ...shared, key: negated, schema: described(flag.transform((value) => !value)) },
    { ...shared, key: name, schema: described(flag, `if it is false, ${spec.help}`) },
  ];
}

function valueSchema(usage: string, { choices, parse }: OptionSpec): z.ZodType {
  if (choices) return z.enum(choices);
  if (!parse) return label;
  if (parse === repeatable) return oneOrMore(label);
  const one = field((text) => {
    try {
      return { value: parse(text, undefined as never) };
    } catch (error) {
      if (error instanceof InvalidArgumentError) return { error: `cannot read ${quoted(text)}. ${error.message}` };
      throw error;
    }
  });
  return LIST_PLACEHOLDER.test(usage) ? oneOrMore(one).transform((lists) => [...new Set(lists.flat())]) : one;
}
