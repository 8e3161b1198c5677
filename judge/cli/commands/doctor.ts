import { judgeVersion } from '../../files/package.ts';
import { checkLanguage } from '../../grading/check-up.ts';
import { withSession } from '../../grading/session.ts';
import { languagesOf } from '../../languages/registry.ts';
import type { Health, LanguageHealth } from '../../model/health.ts';
import { plainJson } from '../../reporters/plain-text.ts';
import { renderHealth } from '../../reporters/terminal/health.ts';
import { styleOf } from '../../reporters/terminal/style.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { RunnerFlags } from '../flags.ts';
import { workspaceOrBare } from '../locate.ts';

export async function doctor(flags: RunnerFlags & { readonly json?: boolean }): Promise<ExitCode> {
  const health = await withSession(
    workspaceOrBare(flags),
    { ...flags, cache: false },
    async (session): Promise<Health> => {
      const { machine, slots, warnings } = session.executor;
      const languages: LanguageHealth[] = [];
      for (const language of languagesOf(session.settings)) languages.push(await checkLanguage(language, session));
      return { judgeVersion: judgeVersion(), machine, jobs: slots, languages, warnings };
    },
  );
  const json = `${plainJson(JSON.stringify(health, null, 2))}\n`;
  process.stdout.write(flags.json ? json : renderHealth(health, styleOf(process.stdout)));
  return health.languages.some(({ state }) => state === 'broken') ? EXIT.attention : EXIT.ok;
}
