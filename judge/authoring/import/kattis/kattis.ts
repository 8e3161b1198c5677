import { basename, posix, resolve } from 'node:path';
import { languagesOf } from '../../../languages/registry.ts';
import type { Content } from '../../../model/content.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import {
  type Draft,
  type Imported,
  type ImportOptions,
  idOf,
  installDraft,
  limitsOf,
  refuseOverwriting,
  sizeText,
  summaryOf,
} from '../draft.ts';
import { withSourceFiles } from '../source-files.ts';
import { readData } from './data.ts';
import { inputValidation } from './input-validators.ts';
import { isLegacyPackage, readMetadata, statementOf } from './metadata.ts';
import { filesAt, packageOf, withConstants, withoutIgnoredFiles } from './package.ts';
import { groupCases, ungroupedCases } from './scoring.ts';
import { isAccepted, type KattisSubmission, readSubmissions, referenceAmong } from './submissions.ts';
import { cannotMeasure, MEASURING_LIMIT_MS, measureTimeLimit, type TimingOptions } from './time-limit.ts';
import { type Import, outputValidation } from './validators.ts';

const READ_FOLDERS = /^(data|submissions|(problem_)?statement|input_(format_)?validators|output_validators?)$/;

export interface KattisOptions extends ImportOptions, TimingOptions {
  /** If true, the import ignores the package's scoring. */
  readonly passFail?: boolean;
  readonly onMeasuring?: () => void;
}

export function importKattis(workspace: OpenedWorkspace, path: string, options: KattisOptions): Promise<Imported> {
  const id = idOf(options.id, basename(resolve(path)).replace(/\.(zip|kpp)$/i, ''));
  refuseOverwriting(workspace, id, [], options.force);
  return withSourceFiles(path, options.signal, async (source) => {
    const whole = packageOf(source, path);
    const plain = isLegacyPackage(whole) ? whole : withoutIgnoredFiles(whole);
    const metadata = readMetadata(plain);
    const pack = withConstants(plain, metadata.constants);
    const context = { id, pack, metadata, data: readData(pack, metadata), kinds: languagesOf(workspace.settings) };
    const draftOf = prepareDraft(context, options);
    const submissions = readSubmissions(context);
    const measure = (): Promise<number> => {
      const timed = submissions.filter(({ setsTimeLimit }) => setsTimeLimit);
      if (!timed.some(isAccepted)) throw cannotMeasure(pack.notes);
      options.onMeasuring?.();
      return measureTimeLimit(workspace, context, draftOf(MEASURING_LIMIT_MS, timed), {
        ...options,
        hidden: [resolve(path)],
      });
    };
    const draft = draftOf(options.time ?? metadata.timeMs ?? (await measure()), submissions);
    installDraft(workspace, draft, options.force);
    return { id, summary: summaryOf(draft, submissions.length), notes: pack.notes };
  });
}

/** Returns a function that builds the draft. An unsupported package is refused here, before anything is timed. */
function prepareDraft(
  context: Import,
  options: KattisOptions,
): (timeMs: number, submissions: readonly KattisSubmission[]) => Draft {
  const { id, pack, metadata, data } = context;
  const { groups, cases } = (options.passFail ? ungroupedCases : groupCases)(pack, metadata, data);
  const output = outputValidation(context);
  const input = inputValidation(context, groups);
  const statement = statementOf(pack);
  const statementFiles = statement ? filesAt(pack, statement.includes('/') ? posix.dirname(statement) : statement) : [];
  const folders = new Set([...pack.files.keys()].flatMap((path) => /^[^/]+(?=\/)/.exec(path) ?? []));
  const unread = [...folders].filter((folder) => !READ_FOLDERS.test(folder));
  if (unread.length > 0) pack.notes.push(`Left out ${unread.join('/, ')}/, which the judge has no use for.`);
  const own = [...statementFiles, ...output.paths, ...input.paths].map((path): [string, Content] => [
    `problems/${id}/${path}`,
    pack.files.get(path) as Content,
  ]);
  const groupSpecs = groups.map(({ name, points, scoring, includes }) => ({
    name,
    points,
    scoring,
    includes: includes?.length ? includes : undefined,
    validator: input.byGroup.get(name),
  }));
  return (timeMs, submissions) => {
    const expect = submissions.flatMap((one): [string, unknown][] => {
      // Kattis has no PE, which some checkers give for wrong white space.
      const mayGetPe = output.givesPe && one.expected.includes('WA');
      const verdicts = mayGetPe ? [...one.expected, 'PE'] : one.expected;
      const verdict = verdicts.length === 1 ? verdicts[0] : verdicts;
      if (one.score !== undefined && metadata.isScoring && !options.passFail)
        return [[one.name, { verdict, score: one.score }]];
      return isAccepted(one) ? [] : [[one.name, verdict]];
    });
    const solutions = submissions.flatMap(({ files }) =>
      [...files].map(([path, content]): [string, Content] => [`solutions/${id}/${path}`, content]),
    );
    const spec = {
      title: metadata.title,
      statement: statement && `${id}/${statement}`,
      limits: {
        ...limitsOf(timeMs, options.memory ?? metadata.memoryBytes, options),
        output: sizeText(metadata.outputBytes),
      },
      ...output.spec,
      validator: input.validator,
      groups: groups.length > 0 ? groupSpecs : undefined,
      reference: referenceAmong(submissions)?.name,
      expect: expect.length > 0 ? Object.fromEntries(expect) : undefined,
    };
    return { id, spec, cases, files: new Map([...own, ...solutions]) };
  };
}
