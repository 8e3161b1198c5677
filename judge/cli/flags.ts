import { InvalidArgumentError, Option } from 'commander';
import { LAYERS, type Layer } from '../model/isolation.ts';
import { MAX_SHARDS, type ShardNumber } from '../model/report/shard.ts';
import { didYouMean } from '../model/suggest.ts';
import { DEFAULT_FORMATS, FORMATS } from '../reporters/formats/formats.ts';
import { LANGS, type Lang } from '../reporters/shared/view.ts';
import { RUNNER_NAMES, type RunnerName } from '../runner/runner.ts';

export interface GlobalFlags {
  readonly directory?: string;
}

export interface RunnerFlags extends GlobalFlags {
  readonly jobs?: number;
  readonly timeScale?: number;
  readonly runner?: RunnerName;
  readonly cache?: boolean;
  readonly without?: readonly Layer[];
  readonly queue?: string;
}

export interface OutputFlags extends GlobalFlags {
  readonly json?: boolean;
  readonly out?: string;
  readonly format?: readonly string[];
  readonly lang?: Lang;
  readonly redact?: boolean;
}

const MAX_JOBS = 1024;

/** For every command that runs programs. */
export function runnerOptions(): Option[] {
  return [
    new Option('-j, --jobs <n>', 'programs to run at once (default: the physical cores)').argParser(
      wholeNumber(MAX_JOBS),
    ),
    new Option('--time-scale <x>', 'multiply every time limit, for a slower or faster machine').argParser(
      positiveNumber(100),
    ),
    new Option('--no-cache', 'build and run everything, and leave the cache as it is'),
    new Option('--runner <name>', 'what starts and measures programs').choices(RUNNER_NAMES),
    new Option('--without <layers>', 'layers of isolation to leave off').argParser(listOf(LAYERS)),
  ].map((option) => option.helpGroup('Running:'));
}

/** For every command that writes reports. */
export function outputOptions(defaultFolder = 'reports/'): Option[] {
  return [
    new Option('--json', 'print the report as JSON, and nothing else, on stdout'),
    new Option('--out <dir>', `where reports go (default: ${defaultFolder})`),
    new Option('--format <list>', `${Object.keys(FORMATS).join(', ')} (default: ${DEFAULT_FORMATS})`).argParser(
      listOf(),
    ),
    new Option('--lang <code>', "the language of verdicts' names (default: the locale's)").choices(LANGS),
    new Option('--redact', 'leave out the data of cases that are not samples'),
  ].map((option) => option.helpGroup('Reports:'));
}

/** For every command that runs other people's code. */
export function allowUnconfinedOption(): Option {
  return new Option('--allow-unconfined', "run other people's code even where it cannot be confined");
}

export function shardOption(units: string): Option {
  const description = `only part I of N of the ${units}; \`judge report\` merges the parts`;
  return new Option('--shard <I/N>', description).argParser(shardNumber);
}

/** It has no parser, whose complaint would quote the password. */
export function queueOption(): Option {
  return new Option('--queue <url>', 'run programs on the workers at this redis:// address')
    .conflicts(['runner', 'without'])
    .helpGroup('Running:');
}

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

function shardNumber(text: string): ShardNumber {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InvalidArgumentError(
    `Give I/N, such as 1/3: N is the number of shards, from 1 to ${MAX_SHARDS}, and I counts from 1 to N.`,
  );
}

function listOf(choices?: readonly string[]): (text: string, earlier?: string[]) => string[] {
  return (text, earlier = []) => {
    const items = text.split(/[,\s]+/).filter(Boolean);
    const stranger = choices && items.find((item) => !choices.includes(item));
    if (stranger)
      throw new InvalidArgumentError(didYouMean(stranger, choices, ` Choose from ${choices.join(', ')}.`).trim());
    return [...new Set([...earlier, ...items])];
  };
}
