import { InvalidArgumentError } from 'commander';
import { LAYERS } from '../model/isolation.ts';
import { MAX_SHARDS, type ShardNumber } from '../model/report/shard.ts';
import { didYouMean } from '../model/suggest.ts';
import { DEFAULT_FORMATS, FORMATS } from '../reporters/formats/formats.ts';
import { LANGS } from '../reporters/shared/view.ts';
import { RUNNER_NAMES } from '../runner/runner.ts';
import type { FlagsOf } from './command.ts';

const MAX_JOBS = 1024;
const RUNNING = 'Running:';
const REPORTS = 'Reports:';

export const MACHINE_OPTIONS = {
  '-j, --jobs <n>': {
    help: 'programs to run at once (default: the physical cores)',
    parse: wholeNumber(MAX_JOBS),
    heading: RUNNING,
  },
  '--runner <name>': { help: 'what starts and measures programs', choices: RUNNER_NAMES, heading: RUNNING },
  '--without <layers>': { help: 'layers of isolation to leave off', parse: listOf(LAYERS), heading: RUNNING },
} as const;

/** The options of a command that runs a workspace's programs. */
export const RUNNER_OPTIONS = {
  ...MACHINE_OPTIONS,
  '--time-scale <x>': {
    help: 'multiply every time limit, for a slower or faster machine',
    parse: positiveNumber(100),
    heading: RUNNING,
  },
  '--no-cache': { help: 'build and run everything, and leave the cache as it is', heading: RUNNING },
} as const;

/** The address has no `parse`, because commander's error message would quote the password in it. */
export const QUEUE_OPTION = {
  '--queue <url>': {
    help: 'run programs on the workers at this redis:// address',
    conflicts: ['runner', 'without'],
    heading: RUNNING,
  },
} as const;

export const ALLOW_UNCONFINED_OPTION = {
  '--allow-unconfined': { help: "run other people's code even where it cannot be confined" },
} as const;

/** The options of a command that writes reports. */
export function outputOptions(defaultFolder = 'reports/') {
  return {
    '--json': { help: 'print the report as JSON, and nothing else, on stdout', heading: REPORTS },
    '--out <dir>': { help: `where reports go (default: ${defaultFolder})`, heading: REPORTS },
    '--format <list>': {
      help: `${Object.keys(FORMATS).join(', ')} or none (default: ${DEFAULT_FORMATS})`,
      parse: listOf(),
      heading: REPORTS,
    },
    '--lang <code>': {
      help: "the language of the pages and of verdicts' names (default: the locale's)",
      choices: LANGS,
      heading: REPORTS,
    },
    '--redact': { help: 'leave out the data of cases that are not samples', heading: REPORTS },
  } as const;
}

export function shardOption(units: string, conflictsWith: string) {
  const help = `only part I of N of the ${units}; \`judge report\` merges the parts`;
  return { '--shard <I/N>': { help, parse: parseShard, conflicts: [conflictsWith] } } as const;
}

/** The options of a command that creates a problem. */
export function problemOptions(defaultTime = '2s', defaultMemory = '256MB') {
  return {
    '--time <limit>': { help: `a new problem's time limit (default: ${defaultTime})` },
    '--memory <limit>': { help: `a new problem's memory limit (default: ${defaultMemory})` },
    '--force': { help: 'replace files that exist' },
  } as const;
}

export type RunnerFlags = FlagsOf<typeof RUNNER_OPTIONS & typeof QUEUE_OPTION>;
export type OutputFlags = FlagsOf<ReturnType<typeof outputOptions>>;
export type ProblemFlags = FlagsOf<ReturnType<typeof problemOptions>>;

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

function positiveNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number above 0 and up to ${most}, such as 1.5.`);
  };
}

function parseShard(text: string): ShardNumber {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InvalidArgumentError(
    `Give I/N, such as 1/3: N is the number of shards, from 1 to ${MAX_SHARDS}, and I counts from 1 to N.`,
  );
}

function listOf<Item extends string = string>(choices?: readonly Item[]): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => {
    const items = text.split(/[,\s]+/).filter(Boolean) as Item[];
    const unknown = choices && items.find((item) => !choices.includes(item));
    if (unknown)
      throw new InvalidArgumentError(didYouMean(unknown, choices, ` Choose from ${choices.join(', ')}.`).trim());
    return [...new Set([...earlier, ...items])];
  };
}
