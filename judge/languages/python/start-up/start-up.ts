// Python runs `site` and every .pth file at each start, which can take five times as long as the rest of a small program.
// So a run starts with -S, and judge_start.py does the same work from a plan. Under -S, the one module that Python loads
// from its path before a program is `warnings`, if it has a warning option. Our script is loaded under that name, and
// so the program is still started by Python itself, with its own `__main__`, tracebacks and depth of recursion.
import { join } from 'node:path';
import type { LanguageSettings } from '../../../model/settings.ts';
import type { BuildContext } from '../../language.ts';
import { askPython, type Environment } from '../environment.ts';
import { withModules } from '../scripts.ts';
import startScript from './judge_start.py?text';
import stateScript from './standard_state.py?text';
import watchScript from './watch_site.py?text';

/** This subfolder of a program holds the script. It must be the first on Python's path. */
export const START_UP_FOLDER = '.start-up';

export const START_UP_SCRIPT = join(START_UP_FOLDER, 'warnings.py');

const WARNING_OPTION = 'ignore::ImportWarning:judge';
/** Linux refuses a variable of 128 KB. */
const MAX_PLAN_LENGTH = 100_000;
const SHARED_VARIABLES = ['HOME', 'PATH', 'TMPDIR'];

export interface StartUp {
  readonly flags: readonly string[];
  /** Makes the plan, once. A run that lacks it runs all of `site`. */
  observe(): Promise<void>;
  env(): Record<string, string>;
  scriptFor(context: BuildContext): string;
}

export function planStartUp(environment: Environment, settings: LanguageSettings): StartUp {
  const hasFlag = (letters: string): boolean =>
    (settings.flags ?? []).some((flag) => new RegExp(`^-[^-WXcm]*[${letters}]`).test(flag));
  const loadsScript = !hasFlag('EI') && settings.env?.PYTHONWARNINGS !== '';
  const replacesSite = environment.canSkipSite && loadsScript && !hasFlag('S');
  let observing: Promise<void> | undefined;
  let plan: string | undefined;
  const observe = async (): Promise<void> => {
    plan = replacesSite ? await watchSite(environment, settings).catch(() => undefined) : undefined;
  };
  const truthOf = (value: boolean): string => (value ? 'True' : 'False');
  return {
    flags: replacesSite ? ['-S'] : [],
    observe: () => (observing ??= observe()),
    env: () => ({ PYTHONWARNINGS: WARNING_OPTION, ...(plan && { JUDGE_PYTHON_SITE: plan }) }),
    scriptFor: ({ texts }) =>
      [
        `WANTS_SITE = ${truthOf(replacesSite)}`,
        `PROJECT_MODULES = ${JSON.stringify(environment.projectModules)}`,
        `KEEPS_STDOUT = ${truthOf([...texts.values()].some((text) => text.includes('/dev/stdout')))}`,
        startScript,
      ].join('\n'),
  };
}

/** A .pth file may depend on a variable, so it gets those of a run, and not those of the user's shell. */
async function watchSite({ launcher, userBase }: Environment, { env }: LanguageSettings): Promise<string | undefined> {
  const unset = Object.keys(process.env).flatMap((name) =>
    SHARED_VARIABLES.includes(name) ? [] : [[name, undefined]],
  );
  const variables = { ...Object.fromEntries(unset), PYTHONUSERBASE: userBase, ...env };
  const script = withModules({ standard_state: stateScript }, watchScript);
  const [, plan] = (await askPython(launcher, script, !!userBase, variables)).split('\0');
  return plan && plan.length < MAX_PLAN_LENGTH ? plan : undefined;
}
