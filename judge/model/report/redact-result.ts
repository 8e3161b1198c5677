// This is not in redact.ts, because importing that file builds the report's schema, which slows every run.
import type { CaseResult, Result } from './report.ts';

/** This keeps unknown keys, so use it for a view that picks what it shows, and never for a stored report. */
export function redactResult({ message, messageData, sources, ...result }: Result): Result {
  const cases = result.cases.map((outcome) => (outcome.sample ? outcome : hiddenCase(outcome)));
  // The entry comes first. A library's file is there because a case crashed in it, which says something of that case.
  const shown = sources?.filter(
    ({ path, own }, index) => index === 0 || own || cases.some(({ location }) => location?.file === path),
  );
  return {
    ...result,
    // A compiler has seen no case, but the cause of a JE may quote one.
    ...(result.verdict === 'CE' && message !== undefined && { message, ...(messageData && { messageData }) }),
    ...(shown && { sources: shown }),
    cases,
  };
}

/** Lists what is kept, so that a new key is hidden by default. The hash goes, since a short input can be guessed from it. */
function hiddenCase(outcome: CaseResult): CaseResult {
  const { alias, name, group, verdict, credit, cpuMs, wallMs, memoryBytes, cached, hint } = outcome;
  const figures = { ...(credit !== undefined && { credit }), cpuMs, wallMs, memoryBytes, cached };
  return {
    name: alias ?? name,
    group,
    sample: false,
    inputHash: '',
    verdict,
    message: '',
    ...figures,
    ...(hint && { hint }),
  };
}
