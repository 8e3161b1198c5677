import { Command } from 'commander';
import { judgeVersion } from '../files/package.ts';
import { declareClassroom } from './declarations/classroom.ts';
import { declareImporting } from './declarations/importing.ts';
import { declareJudging } from './declarations/judging.ts';
import { declareRegression } from './declarations/regression.ts';
import { declareReporting } from './declarations/reporting.ts';
import { declareSetup } from './declarations/setup.ts';
import { declareStress } from './declarations/stress.ts';
import { declareVerify } from './declarations/verify.ts';
import { declareWorker } from './declarations/worker.ts';

const AFTERWORD = `
Exit codes:
  0  all as expected          2  a bad command line or workspace    130  interrupted
  1  something needs a look   3  a judge error

Examples:
  judge init my-judge && cd my-judge && judge run`;

/** Declares every command. A command's own code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command('judge')
    .description('A local online judge: problems in YAML, solutions under real limits, verdict reports.')
    .version(judgeVersion())
    .option('-C, --directory <dir>', 'the workspace (default: the nearest folder with problems/)')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', AFTERWORD)
    .exitOverride();
  for (const declare of [
    declareJudging,
    declareClassroom,
    declareRegression,
    declareReporting,
    declareVerify,
    declareStress,
    declareImporting,
    declareSetup,
    declareWorker,
  ])
    declare(program);
  return program;
}
