import { checkOf, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import type { Result } from '../../model/report/report.ts';
import { decidingCase, expectationOf } from '../../model/report/result.ts';
import { counted } from '../../model/units.ts';
import type { Inspection } from './inspection.ts';

export function checkSolutions({ blame }: Inspection, results: readonly Result[]): VerifyCheck {
  const findings = results
    .filter((result) => expectationOf(result) !== 'expected')
    .map(({ solution, verdict, expected, cases, message }): VerifyFinding => {
      const deciding = decidingCase(cases);
      const cause = message ?? deciding?.message ?? 'no case catches it';
      const finding = blame(`expected ${expected.join(' or ')}, got ${verdict}: ${cause}`);
      return { ...finding, solution, ...(deciding && { cases: [deciding.name] }) };
    });
  const summary = `${results.length - findings.length} of ${counted(results.length, 'verdict')} as expected`;
  return checkOf('solutions', summary, findings);
}
