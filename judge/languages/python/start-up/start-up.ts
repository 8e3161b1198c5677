// Python runs `site` and every .pth file at each start, which can take five times as long as the rest of a small program.
// So a run starts with -S, and judge_start.py does the same work from a plan. Under -S, the one module that Python loads
// from its path before a program is `warnings`, if it has a warning option. Our script is loaded under that name, and
// so the program is still started by Python itself, with its own `__main__`, tracebacks and depth of recursion.
import { join } from 'node:path';
import type { LanguageSettings } from '../../../model/settings.ts';
import type { BuildContext } from '../../language.ts';
import type { Environment } from '../environment.ts';
import startScript from './judge_start.py?text';

/** This subfolder of a program holds the script. It must be the first on Python's path. */
export const START_UP_FOLDER = '.start-up';

const WARNING_OPTION = 'ignore::ImportWarning:judge';
/** Linux refuses a variable of 128 KB. */
const MAX_PLAN_LENGTH = 100_000;

export interface StartUp {
  readonly flags: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** Gives the script's path in the program, and its text. */
  scriptFor(context: BuildContext): Record<string, string>;
}

export function planStartUp({ sitePlan, projectModules }: Environment, settings: LanguageSettings): StartUp {
  const hasFlag = (letters: string): boolean =>
    (settings.flags ?? []).some((flag) => new RegExp(`^-[^-WXcm]*[${letters}]`).test(flag));
  const loadsScript = !hasFlag('EI') && settings.env?.PYTHONWARNINGS !== '';
  const plan = loadsScript && !hasFlag('S') && !settings.env?.PYTHONUSERBASE ? sitePlan : undefined;
  const replacesSite = plan !== undefined && plan.length < MAX_PLAN_LENGTH;
  const truthOf = (value: boolean): string => (value ? 'True' : 'False');
  return {
    flags: replacesSite ? ['-S'] : [],
    env: { PYTHONWARNINGS: WARNING_OPTION, ...(replacesSite && { JUDGE_PYTHON_SITE: plan }) },
    scriptFor: ({ texts }) => ({
      [join(START_UP_FOLDER, 'warnings.py')]: [
        `WANTS_SITE = ${truthOf(replacesSite)}`,
        `PROJECT_MODULES = ${JSON.stringify(projectModules)}`,
        `KEEPS_STDOUT = ${truthOf([...texts.values()].some((text) => text.includes('/dev/stdout')))}`,
        startScript,
      ].join('\n'),
    }),
  };
}
