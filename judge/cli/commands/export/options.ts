import { defineCommand } from '../../command.ts';

export const exportGroup = {
  usage: 'export',
  summary: 'write a problem in the format of another judge',
  examples: ['judge export kattis 9663 --out nqueen', 'judge export tests 9663 --out data'],
};

export const exportKattisCommand = defineCommand({
  usage: 'kattis <id>',
  summary: 'write a Kattis package',
  options: {},
  examples: ['judge export kattis 9663 --out nqueen'],
});

export const exportTestsCommand = defineCommand({
  usage: 'tests <id>',
  summary: 'write the cases as .in and .out files',
  options: {},
  examples: ['judge export tests 9663 --out data'],
});
