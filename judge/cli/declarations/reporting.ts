import { type Command, Option } from 'commander';
import { outputOptions } from '../flags.ts';
import { declare } from './declare.ts';

export function declareReporting(program: Command): void {
  declare(program, {
    usage: 'report <json...>',
    summary: 'render stored reports again, merging several',
    options: [
      new Option('--against <json>', 'list what moved since this older report'),
      new Option('--gradebook <csv>', "for a class's shards: an export, of which a filled-in copy is written"),
      new Option('--column <name>', "the gradebook's column to fill in"),
      new Option('--roster-id <column>', "the gradebook's column that holds the download's ids"),
      ...outputOptions(),
    ],
    examples: [
      'judge report reports/report.json --format junit,csv',
      'judge report monday.json tuesday.json --redact --out public',
      'judge report reports/report.json --against old.json',
      'judge report reports/shard-*-of-4/report.json',
    ],
    load: async () => (await import('../commands/report.ts')).report,
  });
}
