import { type Command, InvalidArgumentError, Option } from 'commander';
import { allowUnconfinedOption, runnerOptions } from '../flags.ts';
import { declare, declareGroup } from './declare.ts';

const COMPANION_PORT = 27121;
const MAX_PORT = 65_535;

export function declareImporting(program: Command): void {
  declare(program, {
    usage: 'new <id>',
    summary: 'start a problem from a commented skeleton',
    options: problemOptions('2s', '256MB'),
    examples: ['judge new two-sum', 'judge new 1000 --time 1s --memory 128MB'],
    load: async () => (await import('../commands/new.ts')).newProblem,
  });
  const importer = declareGroup(program, {
    usage: 'import',
    summary: 'bring in a problem from another format',
    examples: ['judge import tests ./data --id two-sum', 'judge import companion', 'judge import kattis hello.zip'],
  });
  declare(importer, {
    usage: 'tests <folder>',
    summary: 'make a problem of pairs of files such as 1.in and 1.out, or add them to one',
    options: [
      idOption("the folder's name"),
      new Option('--group <name>', 'the group that the cases join'),
      new Option('--sample', 'students may see the cases'),
      new Option('--raw', 'keep BOMs, line ends and missing final newlines'),
      ...problemOptions('2s', '256MB'),
    ],
    examples: [
      'judge import tests ./data --id two-sum --time 1s',
      'judge import tests more.zip --id 1799 --group large',
    ],
    load: async () => (await import('../commands/import.ts')).tests,
  });
  declare(importer, {
    usage: 'companion',
    summary: 'take a problem or a contest from the Competitive Companion browser extension',
    options: [
      idOption("the site's id, or the title"),
      new Option('--port <n>', 'where to listen; 0 picks a free port').default(COMPANION_PORT).argParser(port),
      ...problemOptions("the page's", "the page's"),
    ],
    examples: ['judge import companion', 'judge import companion --port 10043 --id two-sum'],
    load: async () => (await import('../commands/import.ts')).companion,
  });
  declare(importer, {
    usage: 'kattis <package>',
    summary: 'take a Kattis or DOMjudge problem package, as a folder or zip',
    options: [
      idOption("the package's name"),
      new Option('--pass-fail', "leave out the package's scoring: 100 points need every case"),
      ...problemOptions("the package's, or else measured", "the package's"),
      allowUnconfinedOption(),
      ...runnerOptions().filter(({ long }) => long !== '--no-cache' && long !== '--time-scale'),
    ],
    examples: ['judge import kattis ./different', 'judge import kattis hello.zip --id hello --time 2s'],
    load: async () => (await import('../commands/import.ts')).kattis,
  });
}

function idOption(byDefault: string): Option {
  return new Option('--id <id>', `the problem's id (default: ${byDefault})`);
}

function problemOptions(time: string, memory: string): Option[] {
  return [
    new Option('--time <limit>', `a new problem's time limit (default: ${time})`),
    new Option('--memory <limit>', `a new problem's memory limit (default: ${memory})`),
    new Option('--force', 'replace files that exist'),
  ];
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${MAX_PORT}.`);
}
