import { posix } from 'node:path';
import * as z from 'zod';
import { normaliseCaseData } from '../../../files/case-data.ts';
import type { Content } from '../../../model/content.ts';
import type { NewCase } from '../../case-entries.ts';
import type { Metadata } from './metadata.ts';
import { childrenOf, filesAt, type Package, readYaml, refuse, words } from './package.ts';

const JUDGED = ['data/sample', 'data/secret'];
const validatorArgs = z.union([words, z.record(z.string(), words)]).optional();

const settingsSchema = z.object({
  args: words.optional(),
  input_validator_flags: validatorArgs,
  input_validator_args: validatorArgs,
  output_validator_flags: validatorArgs,
  output_validator_args: validatorArgs,
  on_reject: z.enum(['break', 'continue']).optional(),
  grading: z.string().optional(),
  grader_flags: words.optional(),
  accept_score: z.coerce.number().optional(),
  reject_score: z.coerce.number().optional(),
  max_score: z.union([z.literal('unbounded'), z.coerce.number()]).optional(),
  score_aggregation: z.enum(['pass-fail', 'sum', 'min']).optional(),
  require_pass: words.optional(),
  static_validation_score: z.string().optional(),
  scoring: z.unknown().optional(),
});

type DataSettings = z.infer<typeof settingsSchema>;

export interface DataCase extends NewCase {
  /** The case's own settings, merged with those that it inherits from its folders. */
  readonly settings: DataSettings;
}

/** A folder under data/. */
export interface DataFolder {
  readonly path: string;
  /** True if the folder is a test group in the 2025-09 format. Other folders there only organise files. */
  readonly isGroup: boolean;
  readonly own: DataSettings;
  readonly settings: DataSettings;
  readonly folders: readonly DataFolder[];
  /** The cases of this folder and its subfolders, in the order in which they are judged. */
  readonly cases: readonly DataCase[];
}

export function readData(pack: Package, metadata: Metadata): DataFolder {
  const others = childrenOf(pack, 'data').filter((path) => !JUDGED.includes(path) && !path.endsWith('.yaml'));
  for (const path of others) pack.notes.push(`Left out ${path}: only sample and secret hold cases to judge.`);
  for (const path of filesAt(pack, 'data')) {
    const isShownOnly = /\.(interaction|ans)$/.test(path) && !pack.files.has(path.replace(/\.\w+$/, '.in'));
    if (isShownOnly) pack.notes.push(`Left out ${path}: it has no .in file.`);
  }
  const data = readFolder(pack, metadata, 'data', {});
  if (data.cases.some(({ sample }) => !sample)) return data;
  const fix = 'Generate them first, or put .in and .ans files here. For the samples alone, use `judge import tests`.';
  return refuse('data/secret', `There are no secret cases, so a wrong solution could pass. ${fix}`);
}

/** The arguments that a validator gets for each case, or undefined where they are not the same for all. */
export function sharedArgs(
  cases: readonly DataCase[],
  side: 'input' | 'output',
  program: string,
): string[] | undefined {
  const names = [posix.basename(program), posix.parse(program).name];
  const lists = cases.map(({ settings }) => {
    const given = settings[`${side}_validator_args`] ?? settings[`${side}_validator_flags`] ?? [];
    if (Array.isArray(given)) return given;
    if (given.name && given.flags) return names.includes(given.name.join(' ')) ? given.flags : [];
    return Object.entries(given).find(([name]) => names.includes(name))?.[1] ?? [];
  });
  return new Set(lists.map((list) => list.join('\0'))).size === 1 ? lists[0] : undefined;
}

function readFolder(pack: Package, metadata: Metadata, path: string, inherited: DataSettings): DataFolder {
  const own = { ...readSettings(pack, `${path}/testdata.yaml`), ...readSettings(pack, `${path}/test_group.yaml`) };
  const settings = { ...inherited, ...own };
  const folders: DataFolder[] = [];
  const children = childrenOf(pack, path).filter((child) => path !== 'data' || JUDGED.includes(child));
  const cases = children.flatMap((child) => {
    const input = pack.files.get(child);
    if (input) return child.endsWith('.in') ? [readCase(pack, metadata, child, input, settings)] : [];
    if (child.endsWith('.files')) refuse(child, 'A case cannot bring files here, so nothing was imported.');
    const folder = readFolder(pack, metadata, child, settings);
    if (folder.cases.length > 0) folders.push(folder);
    return folder.cases;
  });
  return { path, isGroup: pack.files.has(`${path}/test_group.yaml`), own, settings, folders, cases };
}

function readCase(pack: Package, metadata: Metadata, path: string, input: Content, inherited: DataSettings): DataCase {
  const stem = path.slice(0, -'.in'.length);
  const settings = { ...inherited, ...readSettings(pack, `${stem}.yaml`) };
  if (settings.args?.length) refuse(path, 'A case cannot give arguments to a solution here, so nothing was imported.');
  const answer = pack.files.get(`${stem}.ans`);
  if (!answer && !metadata.isInteractive) refuse(path, `This case has no answer. Add ${posix.basename(stem)}.ans.`);
  // Kattis passes case data on unchanged, so a case is raw if normalising would change its bytes.
  const raw = [input, answer].some((data) => data && normaliseCaseData(data).hash !== data.hash);
  return { name: stem.slice('data/'.length), sample: stem.startsWith('data/sample/'), input, answer, raw, settings };
}

function readSettings(pack: Package, path: string): DataSettings {
  return pack.files.has(path) ? readYaml(pack, path, settingsSchema) : {};
}
