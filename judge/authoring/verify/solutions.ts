import type { Result } from '../../model/report.ts';
import { decidingCase, standingOf } from '../../model/result.ts';
import { type Check, checkOf, type Finding } from '../../model/soundness.ts';
import { counted } from '../../model/units.ts';
import type { Inspection } from './inspection.ts';

export function checkSolutions({ blame }: Inspection, results: readonly Result[]): Check {
  const findings = results
    .filter((result) => standingOf(result) !== 'expected')
    .map(({ solution, verdict, expected, cases, message }): Finding => {
      const deciding = decidingCase(cases);
      const cause = message ?? deciding?.message ?? 'no case catches it';
      const finding = blame(`expected ${expected.join(' or ')}, got ${verdict}: ${cause}`);
      return { ...finding, solution, ...(deciding && { cases: [deciding.name] }) };
    });
  const summary = `${results.length - findings.length} of ${counted(results.length, 'verdict')} as expected`;
  return checkOf('solutions', summary, findings);
}
