import { Command } from 'commander';
import { judgeVersion } from '../files/package.ts';
import { addCommand, addGroup, addOptions, GLOBAL_OPTIONS } from './command.ts';
import { bundleCommand } from './commands/bundle/options.ts';
import { checkCommand } from './commands/check/options.ts';
import { doctorCommand } from './commands/doctor/options.ts';
import { execCommand } from './commands/exec/options.ts';
import { exportGroup, exportKattisCommand, exportTestsCommand } from './commands/export/options.ts';
import { gradeCommand } from './commands/grade/options.ts';
import { handoutCommand } from './commands/handout/options.ts';
import { hookGroup, installCommand, pushCommand, uninstallCommand } from './commands/hook/options.ts';
import {
  companionCommand,
  importGroup,
  kattisCommand,
  readmesCommand,
  testcaseAcCommand,
  testsCommand,
} from './commands/import/options.ts';
import { initCommand } from './commands/init/options.ts';
import { markCommand } from './commands/mark/options.ts';
import { newCommand } from './commands/new/options.ts';
import { profileCommand } from './commands/profile/options.ts';
import { reportCommand } from './commands/report/options.ts';
import { runCommand } from './commands/run/options.ts';
import { stressCommand } from './commands/stress/options.ts';
import { verifyCommand } from './commands/verify/options.ts';
import { workerCommand } from './commands/worker/options.ts';

const HELP_FOOTER = `
Exit codes:
  0  all as expected          2  a bad command line or workspace    130  interrupted
  1  something needs a look   3  a judge error

Examples:
  judge init my-judge && cd my-judge && judge run`;

/** Lists every command, in the order that `--help` shows them. */
export function createProgram(): Command {
  const program = new Command('judge')
    .description('A local online judge: problems in YAML, solutions under real limits, verdict reports.')
    .version(judgeVersion())
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', HELP_FOOTER)
    .exitOverride();
  addOptions(program, GLOBAL_OPTIONS);
  addCommand(program, runCommand, async () => (await import('./commands/run/action.ts')).run);
  addCommand(program, execCommand, async () => (await import('./commands/exec/action.ts')).exec);
  addCommand(program, bundleCommand, async () => (await import('./commands/bundle/action.ts')).bundle);
  addCommand(program, profileCommand, async () => (await import('./commands/profile/action.ts')).profile);
  addCommand(program, gradeCommand, async () => (await import('./commands/grade/action.ts')).grade);
  addCommand(program, markCommand, async () => (await import('./commands/mark/action.ts')).mark);
  addCommand(program, handoutCommand, async () => (await import('./commands/handout/action.ts')).handout);
  addCommand(program, checkCommand, async () => (await import('./commands/check/action.ts')).check);
  const hook = addGroup(program, hookGroup);
  addCommand(hook, installCommand, async () => (await import('./commands/hook/action.ts')).install);
  addCommand(hook, uninstallCommand, async () => (await import('./commands/hook/action.ts')).uninstall);
  addCommand(hook, pushCommand, async () => (await import('./commands/check/action.ts')).checkPush);
  addCommand(program, reportCommand, async () => (await import('./commands/report/action.ts')).report);
  addCommand(program, verifyCommand, async () => (await import('./commands/verify/action.ts')).verify);
  addCommand(program, stressCommand, async () => (await import('./commands/stress/action.ts')).stress);
  addCommand(program, newCommand, async () => (await import('./commands/new/action.ts')).newProblem);
  const importer = addGroup(program, importGroup);
  addCommand(importer, testsCommand, async () => (await import('./commands/import/action.ts')).tests);
  addCommand(importer, companionCommand, async () => (await import('./commands/import/action.ts')).companion);
  addCommand(importer, kattisCommand, async () => (await import('./commands/import/action.ts')).kattis);
  addCommand(importer, testcaseAcCommand, async () => (await import('./commands/import/batch.ts')).testcaseAc);
  addCommand(importer, readmesCommand, async () => (await import('./commands/import/batch.ts')).readmes);
  const exporter = addGroup(program, exportGroup);
  addCommand(exporter, exportKattisCommand, async () => (await import('./commands/export/action.ts')).kattis);
  addCommand(exporter, exportTestsCommand, async () => (await import('./commands/export/action.ts')).tests);
  addCommand(program, initCommand, async () => (await import('./commands/init/action.ts')).init);
  addCommand(program, doctorCommand, async () => (await import('./commands/doctor/action.ts')).doctor);
  addCommand(program, workerCommand, async () => (await import('./commands/worker/action.ts')).worker);
  return program;
}
