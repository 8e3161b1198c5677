import { storeList, warningsIn } from '../../messages/stored.ts';
import { SUITE_FAULTS } from '../../messages/suites.ts';
import type { Student } from '../class/class.ts';
import type { Similarity } from '../class/similarity.ts';
import type { Finding } from './check.ts';
import { redactResult } from './redact-result.ts';
import { type Report, type Result, reportSchema } from './report.ts';
import { hasFailed, identityOf } from './result.ts';

/** The report without anything that came from the data of a case that is not a sample. */
export function redactReport(report: Report): Report {
  // Parsing drops keys from another version of the judge, which might hold hidden data.
  const { results, ...facts } = reportSchema.parse(report);
  const failed = new Set(results.filter(({ verdict }) => verdict === 'JE').map(identityOf));
  const students = facts.students?.map((student) => redactStudent(student, failed));
  return {
    ...facts,
    ...withoutTestNames(facts, results),
    redacted: true,
    results: results.map(redactResult).map(withoutAcceptedSource),
    ...(students && { students }),
    ...(facts.similarity && { similarity: withoutListings(facts.similarity) }),
    ...(facts.shard?.similarity && { shard: { ...facts.shard, similarity: withoutListings(facts.shard.similarity) } }),
  };
}

/** The name of a hidden unit test may hold its data. */
function withoutTestNames(facts: Omit<Report, 'results'>, results: readonly Result[]): Partial<Report> {
  const aliasOf = (name: string, problem?: string): string =>
    results
      .filter((result) => result.problem === (problem ?? result.problem))
      .flatMap(({ cases }) => cases.find((one) => one.name === name)?.alias ?? [])[0] ?? name;
  const { mistakes, chosenCases, check } = facts;
  const withAliases = ({ lostCases, slowdown, ...finding }: Finding): Finding => ({
    ...finding,
    lostCases: lostCases.map((one) => ({ ...one, name: aliasOf(one.name, finding.problem) })),
    slowdown: slowdown && { ...slowdown, caseName: aliasOf(slowdown.caseName, finding.problem) },
  });
  const warnings = warningsIn(facts).filter(({ id }) => id !== SUITE_FAULTS.leftOut.id);
  return {
    ...(warnings.length < facts.warnings.length && { warningsData: undefined, ...storeList('warnings', warnings) }),
    ...(mistakes && { mistakes: mistakes.map((one) => ({ ...one, case: aliasOf(one.case, one.problem) })) }),
    ...(check && { check: { ...check, findings: check.findings.map(withAliases) } }),
    ...(chosenCases && { chosenCases: chosenCases.map((name) => aliasOf(name)) }),
  };
}

/** A redacted report may be published, and a source that has not failed may be the answer to its problem. */
function withoutAcceptedSource({ sources, ...result }: Result): Result {
  return sources && hasFailed(result) && result.verdict !== 'JE' ? { ...result, sources } : result;
}

function withoutListings(similarity: Similarity): Similarity {
  return { ...similarity, listings: similarity.listings.map(() => ({ text: '', cut: true })) };
}

/** A mark's message may repeat the cause of a JE, and another id may be an email address. */
function redactStudent({ otherIds: _ids, ...student }: Student, failed: ReadonlySet<string>): Student {
  const marks = student.marks.map((whole) => {
    const { message: _message, messageData: _data, ...mark } = whole;
    const isHidden = failed.has(identityOf({ problem: mark.problem, solution: '', student: student.id }));
    return isHidden ? mark : whole;
  });
  return { ...student, marks };
}
