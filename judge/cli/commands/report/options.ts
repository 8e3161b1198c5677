import { defineCommand, type FlagsOf } from '../../command.ts';
import { outputOptions } from '../../shared-options.ts';

export const reportCommand = defineCommand({
  usage: 'report <json...>',
  summary: 'render stored reports again, merging several',
  options: {
    '--against <json>': { help: 'list what moved since this older report' },
    '--gradebook <csv>': { help: "for a class's shards: an export, of which a filled-in copy is written" },
    '--column <name>': { help: "the gradebook's column to fill in" },
    '--roster-id <column>': { help: "the column of the download's ids, in the gradebook and the shards' roster" },
    '--reveal': { help: 'show each student the hidden cases that they failed; --redact outranks it' },
    ...outputOptions(),
  },
  examples: [
    'judge report reports/report.json --format junit,csv',
    'judge report monday.json tuesday.json --redact --out public',
    'judge report reports/report.json --against old.json',
    'judge report reports/shard-*-of-4/report.json',
  ],
});

export type ReportFlags = FlagsOf<typeof reportCommand.options>;
