import { basename, dirname, join, resolve } from 'node:path';
import { normaliseCaseData } from '../../files/case-data.ts';
import { bytesOf } from '../../files/content.ts';
import { markedByteOrder } from '../../files/text.ts';
import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import { isGenerated } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { readCasesSoFar } from '../../workspace/config/problem-file.ts';
import { problemSchema } from '../../workspace/config/problem-schema.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import { readYamlFile } from '../../workspace/yaml/file.ts';
import { appendCases, type NewCase } from '../case-writer.ts';
import { type Imported, type ImportOptions, idOf, installDraft, limitsOf, summaryOf, yamlFilesOf } from './draft.ts';
import type { SourceFiles } from './links.ts';
import { type FilePair, findLoneInputs, pairFiles } from './pairs.ts';
import { withSourceFiles } from './source-files.ts';
import { keepValidCases, type ValidationOptions } from './valid-cases.ts';

const USUAL_NAMES = '1.in with 1.out or 1.ans, or input1.txt with output1.txt';
const GENERIC_FOLDER = /^(test[_ -]?)?(tests?|data|cases?|samples?|secret)$/i;

export interface TestsOptions extends ImportOptions, ValidationOptions {
  readonly group?: string;
  readonly sample?: boolean;
  readonly raw?: boolean;
}

/** Makes a problem of the pairs of files in a folder or zip, or adds them to the problem that has the id. */
export function importTests(workspace: OpenedWorkspace, path: string, options: TestsOptions): Promise<Imported> {
  const known = (name?: string): string | undefined =>
    workspace.problemIds.find((id) => id.normalize() === name?.normalize());
  const name = nameOf(resolve(path));
  const id = known(options.id ?? name) ?? idOf(options.id, name);
  return withSourceFiles(path, options.signal, async (source) => {
    const existing = known(id);
    const { cases, notes } = casesOf(source, options, existing !== undefined && hasReference(workspace, existing));
    if (cases.length === 0) {
      const message = `It holds no pair of files. Name them ${USUAL_NAMES}. Inputs alone need a problem that has a "reference".`;
      throw new InputError([...notes.map((note) => ({ message: note })), { file: path, message }]);
    }
    const done = existing ? await extend(workspace, existing, cases, options) : create(workspace, id, cases, options);
    return { ...done, notes: [...notes, ...done.notes] };
  });
}

function nameOf(path: string): string {
  const name = basename(path).replace(/\.zip$/i, '');
  return GENERIC_FOLDER.test(name) ? nameOf(dirname(path)) : name;
}

function hasReference(workspace: OpenedWorkspace, id: string): boolean {
  const [spec = ''] = yamlFilesOf(workspace, 'problems', id);
  return readYamlFile(join(workspace.root, spec), spec, problemSchema).has(['reference']);
}

function casesOf(
  { files, broken }: SourceFiles,
  options: TestsOptions,
  takesLoneInputs: boolean,
): { cases: NewCase[]; notes: string[] } {
  const paired = pairFiles([...files.keys()]);
  const lone = takesLoneInputs ? findLoneInputs([...files.keys()]) : [];
  const loneInputs = new Set(lone.map(({ input }) => input));
  const unpaired = paired.unpaired.filter((file) => !loneInputs.has(file));
  const pairs: (Omit<FilePair, 'answer'> & { answer?: string })[] = [...paired.pairs, ...lone];
  const wrapper = /^.*\//.exec(pairs[0]?.name ?? '')?.[0] ?? '';
  const skipped = pairs.every(({ name }) => name.startsWith(wrapper)) ? wrapper.length : 0;
  const cases = pairs.map((pair) => {
    const input = files.get(pair.input) as Content;
    const answer = pair.answer === undefined ? undefined : files.get(pair.answer);
    const name = pair.name.slice(skipped);
    const sample = options.sample || /^(sample|example)s?(?!\p{L})/iu.test(name);
    const raw = options.raw || isBinary(input) || (answer !== undefined && isBinary(answer));
    return { name, group: options.group, sample, raw, input, answer };
  });
  const notes = [
    ...unpaired.map((file) => `Left out ${file}: it is not one of a pair.`),
    ...broken.map((file) => `Left out ${file}: it is not a file within the folder.`),
  ];
  return { cases, notes };
}

function isBinary(content: Content): boolean {
  if (markedByteOrder(bytesOf(content, 0, 2))) return false;
  for (const chunk of content.chunks()) if (chunk.includes(0)) return true;
  return false;
}

function create(workspace: OpenedWorkspace, id: string, cases: NewCase[], options: TestsOptions): Imported {
  const { time, memory, group, force } = options;
  const limits = limitsOf(time, memory, options);
  const draft = { id, cases, spec: { limits, ...(group && { groups: [{ name: group, points: 100 }] }) } };
  installDraft(workspace, draft, force);
  return { id, summary: `${summaryOf(draft)} Its limits are ${limits.time} and ${limits.memory}.`, notes: [] };
}

async function extend(
  workspace: OpenedWorkspace,
  id: string,
  cases: NewCase[],
  options: TestsOptions,
): Promise<Imported> {
  const [spec = '', casesFile] = ['problems', 'testcases'].map((folder) => yamlFilesOf(workspace, folder, id)[0]);
  const { groups = [], cases: listedCases } = readCasesSoFar(workspace.root, { id, spec, cases: casesFile });
  const present = listedCases.flatMap((listed) => (isGenerated(listed) ? [] : [listed]));
  const notes = (options.time ?? options.memory) ? [`${id} keeps its limits. Change them in its file.`] : [];
  const fresh = cases.filter(({ name, input, answer, raw, group }) => {
    const hashOf = (data?: Content): string | undefined => data && (raw ? data : normaliseCaseData(data)).hash;
    const inputHash = hashOf(input);
    const twins = present.filter((one) => one.input.hash === inputHash && (!group || one.group === group));
    if (answer && twins[0] && !twins[0].needsAnswer && !twins.some((twin) => twin.answer.hash === hashOf(answer))) {
      notes.push(`Left out ${name}: the case ${twins[0].name} has the same input, but another answer.`);
    }
    return twins.length === 0;
  });
  const fits = options.group ? groups.includes(options.group) : fresh.every(({ sample }) => sample);
  if (groups.length > 0 && !fits) {
    throw new InputError(`The groups of ${id} are ${groups.join(', ')}. Name one with --group.`);
  }
  const old = cases.length - fresh.length;
  const skipped = old > 0 ? ` Skipped ${counted(old, 'case')} whose input was there already.` : '';
  if (fresh.length === 0) return { id, summary: `Added nothing to ${id}.${skipped}`, notes };
  const { valid, rejections } = await keepValidCases(workspace, { id, spec }, fresh, options);
  if (valid.length === 0) {
    throw new InputError([...rejections, `No case was added to ${id}.`].map((message) => ({ message })));
  }
  const { file } = appendCases(workspace, id, valid);
  return {
    id,
    summary: `Added ${counted(valid.length, 'case')} to ${file}.${skipped}`,
    notes: [...notes, ...rejections],
  };
}
