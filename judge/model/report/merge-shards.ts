import { InputError } from '../diagnostic.ts';
import { mergeReports } from './merge.ts';
import type { Report, Shard } from './report.ts';
import { compareFiles, compareText } from './result.ts';

export interface StoredReport {
  /** As the user named it. */
  readonly file: string;
  readonly report: Report;
}

interface Part extends StoredReport {
  readonly shard: Shard;
}

const MAX_NAMED = 10;

/** Gives the report that one run would have written. Throws unless each shard of one run is given once. */
export function mergeShards(given: readonly StoredReport[]): Report {
  const parts = given.map(toPart).sort((a, b) => a.shard.index - b.shard.index);
  const [first] = parts;
  if (!first) throw new Error('There is no shard to merge.');
  for (const [position, part] of parts.entries()) refuseMisfit(part, parts[position - 1]);
  refuseGaps(parts, first.shard.count);

  // All shards get the same date, so that they merge in the order of their numbers.
  const [createdAt = ''] = parts.map(({ report }) => report.createdAt).sort((a, b) => compareText(b, a));
  const files = parts.flatMap(({ report }) => report.assignment?.files ?? []).sort(compareFiles);
  // The same download may have a different name on each machine.
  const { assignment } = first.report;
  const merged = mergeReports(
    parts.map(({ report: { shard: _shard, ...report } }) => ({
      ...report,
      createdAt,
      ...(assignment && { assignment: { ...assignment, files: [] } }),
    })),
  );
  const { similarity } = first.shard;
  return { ...merged, ...(assignment && { assignment: { ...assignment, files } }), ...(similarity && { similarity }) };
}

function toPart({ file, report }: StoredReport): Part {
  if (report.shard) return { file, report, shard: report.shard };
  const message = 'This is a whole report, among shards. Leave it out, or merge the shards by themselves first.';
  throw new InputError({ file, message });
}

function refuseMisfit({ file, shard }: Part, other: Part | undefined): void {
  if (!other) return;
  const { index, count, work } = other.shard;
  const message = [
    shard.count !== count &&
      `This is shard ${shard.index}/${shard.count}, but ${other.file} is ${index}/${count}. Name only the shards of one run.`,
    shard.work !== work &&
      `This shard is of different work than ${other.file}: the solutions, problems, students, options or the judge's version differ. Run every shard with the same files and command.`,
    shard.index === index && `Shard ${index}/${count} is given twice: here and as ${other.file}. Name each shard once.`,
  ].find((fault) => fault !== false);
  if (message) throw new InputError({ file, message });
}

function refuseGaps(parts: readonly Part[], count: number): void {
  const present = new Set(parts.map(({ shard }) => shard.index));
  const missing = Array.from({ length: count }, (_, position) => position + 1).filter((index) => !present.has(index));
  if (missing.length === 0) return;
  const named = missing.slice(0, MAX_NAMED).map((index) => `${index}/${count}`);
  const rest = missing.length > MAX_NAMED ? ` and ${missing.length - MAX_NAMED} more` : '';
  const which = missing.length === 1 ? `Shard ${named[0]} is` : `Shards ${named.join(', ')}${rest} are`;
  throw new InputError(
    `${which} missing. Name the reports of all ${count} shards, after running any that did not finish: --shard ${named[0]}.`,
  );
}
