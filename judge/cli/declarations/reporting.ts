import { type Command, Option } from 'commander';
import { outputOptions } from '../flags.ts';
import { declare } from './declare.ts';

export function declareReporting(program: Command): void {
  declare(program, {
    usage: 'report <json...>',
    summary: 'render stored reports again, merging several',
    options: [new Option('--against <json>', 'list what moved since this older report'), ...outputOptions()],
    examples: [
      'judge report reports/report.json --format junit,csv',
      'judge report monday.json tuesday.json --redact --out public',
      'judge report reports/report.json --against old.json',
    ],
    load: async () => (await import('../commands/report.ts')).report,
  });
}
