import { withSession } from '../../../executor/session.ts';
import { judgeVersion } from '../../../files/package.ts';
import { checkFrameworks, checkLanguage } from '../../../grading/doctor.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { word } from '../../../messages/words.ts';
import type { DoctorReport, LanguageStatus } from '../../../model/commands/doctor.ts';
import { plainJson } from '../../../reporters/shared/plain-text.ts';
import { renderDoctorReport } from '../../../reporters/terminal/doctor.ts';
import { styleOf } from '../../../reporters/terminal/style.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { openWorkspaceOrFolder } from '../../locate.ts';
import type { DoctorFlags } from './options.ts';

export async function doctor(flags: DoctorFlags): Promise<ExitCode> {
  const report = await withSession(
    openWorkspaceOrFolder(flags),
    { ...sessionOptionsOf(flags), cache: false },
    async (session): Promise<DoctorReport> => {
      const { machine, slots, warnings } = session.executor;
      const languages: LanguageStatus[] = [];
      for (const language of languagesOf(session.settings)) languages.push(await checkLanguage(language, session));
      return {
        judgeVersion: judgeVersion(),
        machine,
        jobs: slots,
        languages,
        frameworks: await checkFrameworks(session),
        warnings: warnings.map((warning) => word(warning)),
      };
    },
  );
  const json = `${plainJson(JSON.stringify(report, null, 2))}\n`;
  process.stdout.write(flags.json ? json : renderDoctorReport(report, styleOf(process.stdout)));
  return report.languages.some(({ state }) => state === 'broken') ? EXIT.attention : EXIT.ok;
}
