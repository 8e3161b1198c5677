import { expect, it } from 'vitest';
import { writeFiles } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { READ, RIGHT, sumProblem } from '../support/sum.ts';
import { repositoryOf } from './repository.ts';

it('blames the reference for answers that the checker tells from the old ones', async () => {
  const spec = { checker: 'tokens', generator: 'sum/make.js', reference: 'reference.js' };
  const { top } = repositoryOf({
    ...sumProblem(spec, [
      { name: 'respaced', generate: '5 0' },
      { name: 'changed', generate: '5 3' },
    ]),
    'problems/sum/make.js': 'console.log(process.argv[2], process.argv[3]);',
    'solutions/sum/reference.js': RIGHT,
    'solutions/sum/right.js': RIGHT,
  });
  writeFiles(top, { 'solutions/sum/reference.js': `${READ}console.log(' ', a - b);` });
  const { exitCode, stdout } = await judge(top, ['check', '--base', 'HEAD']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/new answers +solutions\/sum\/reference\.js\s+the reference gives [^:]+1\s+case:\s+changed\n/);
  expect(stdout).toMatch(/affected +solutions\/sum\/right\.js/);
  expect(stdout).toContain('Check failed for the changed answers of 1 problem (');
});

it('notices a changed reference though the generator changes with it', async () => {
  const { top } = repositoryOf({
    ...sumProblem({ generator: 'sum/make.js', reference: 'reference.js' }, [{ name: 'made', generate: '5' }]),
    'problems/sum/make.js': 'console.log(process.argv[2], 3);',
    'solutions/sum/reference.js': RIGHT,
  });
  writeFiles(top, {
    'problems/sum/make.js': 'console.log(process.argv[2], 4);',
    'solutions/sum/reference.js': `${READ}console.log(a - b);`,
  });
  const { exitCode, stdout } = await judge(top, ['check', '--base', 'HEAD']);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('new answers')]);
});

it('lets a reference change its prompts where the problem ignores them', async () => {
  const spec = { ignorePrompts: true, generator: 'sum/make.js', reference: 'reference.js' };
  const { top } = repositoryOf({
    ...sumProblem(spec, [{ name: 'made', generate: '5' }]),
    'problems/sum/make.js': 'console.log(process.argv[2], 3);',
    'solutions/sum/reference.js': `console.log('Enter a and b:');${RIGHT}`,
    'solutions/sum/right.js': RIGHT,
  });
  writeFiles(top, { 'solutions/sum/reference.js': `console.log('Two numbers?');${RIGHT}` });
  const { exitCode, stdout } = await judge(top, ['check', '--base', 'HEAD']);
  expect([exitCode, stdout]).toEqual([0, expect.not.stringContaining('new answers')]);
  expect((await judge(top, ['run', 'solutions/sum/right.js'])).exitCode).toBe(0);
});
