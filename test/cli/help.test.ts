import { expect, it } from 'vitest';
import { createProgram } from '../../judge/cli/program.ts';
import { folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

const namesIn = (command, above = []) => {
  const words = [...above, command.name()];
  return [words.join(' '), ...command.commands.flatMap((below) => namesIn(below, words))];
};

it.for(namesIn(createProgram()))('%s --help has examples of that command', async (name) => {
  const { exitCode, stdout } = await judge(folderOf(), [...name.split(' ').slice(1), '--help']);
  const examples = stdout.split('\nExamples:\n')[1]?.split('\n') ?? [];
  expect(exitCode).toBe(0);
  expect(examples).not.toEqual([]);
  expect(examples.filter((example) => !example.startsWith(`  ${name}`))).toEqual([]);
});
