import { posix } from 'node:path';
import { type DataCase, sharedArgs } from './data.ts';
import type { ScoredGroup } from './includes.ts';
import { adaptedIn } from './package.ts';
import { filesBehindAdapter, filesOf, type Import, obstacleTo, programsIn } from './validators.ts';

/** A validator as a problem's YAML file gives it. */
type Entry = string | { readonly program: string; readonly args: readonly string[] };

interface InputValidation {
  readonly validator?: Entry | Entry[];
  /** The validators whose flags differ between groups, by the name of the group. */
  readonly byGroup: ReadonlyMap<string, Entry | Entry[] | undefined>;
  /** The package's files that go to `problems/<id>/`. */
  readonly paths: readonly string[];
}

/** Input validators give no verdicts, so an unusable one causes only a note. */
export function inputValidation({ id, pack, data, kinds }: Import, groups: readonly ScoredGroup[]): InputValidation {
  const common: Entry[] = [];
  const byGroup = new Map(groups.map(({ name }): [string, Entry[]] => [name, []]));
  const paths: string[] = [];
  const grouped = new Set(groups.flatMap(({ cases }) => cases.map(({ name }) => name)));
  for (const path of ['input_validators', 'input_format_validators'].flatMap((folder) => programsIn(pack, folder))) {
    const adapted = adaptedIn(pack, path)?.validator;
    const program = posix.join(path, adapted?.path ?? '');
    const obstacle = !adapted && obstacleTo(pack, path, kinds);
    if (obstacle) {
      pack.notes.push(`Left out ${path}: ${obstacle}.`);
      continue;
    }
    /** Gives no entry if the validator skips these cases, and undefined if their flags differ. */
    const entriesFor = (cases: readonly DataCase[]): Entry[] | undefined => {
      const given = sharedArgs(cases, 'input', path);
      if (!given) return undefined;
      if (adapted?.forGroups && !given.includes(adapted.forGroups)) return [];
      const args = adapted?.args ?? given;
      return [args.length > 0 ? { program: `${id}/${program}`, args } : `${id}/${program}`];
    };
    const everywhere = adapted?.forGroups ? undefined : entriesFor(data.cases);
    const unchecked: string[] = [];
    common.push(...(everywhere ?? []));
    const filled = groups.filter(({ cases, copies = [] }) => cases.length + copies.length > 0);
    for (const { name, cases, copies = [], includes } of everywhere ? [] : filled) {
      // A group's validator checks the included cases too, and a sample need not keep to the group's bounds.
      const entries = includes?.includes('sample') ? undefined : entriesFor([...cases, ...copies]);
      if (entries) byGroup.get(name)?.push(...entries);
      else unchecked.push(`the group ${name}`);
    }
    if (!everywhere && unchecked.length === filled.length) {
      pack.notes.push(`Left out ${path}: its flags differ between cases.`);
      continue;
    }
    const skipsSamples = data.cases.some(({ sample, name }) => sample && !grouped.has(name));
    if (!everywhere && !adapted && skipsSamples) unchecked.push('the samples');
    if (unchecked.length > 0)
      pack.notes.push(`${path} does not check ${unchecked.join(', ')}, where its flags differ.`);
    paths.push(...(adapted ? filesBehindAdapter : filesOf)(pack, path));
  }
  const oneOrMore = (entries: Entry[]): Entry | Entry[] | undefined => (entries.length > 1 ? entries : entries[0]);
  return {
    validator: oneOrMore(common),
    byGroup: new Map([...byGroup].map(([name, entries]) => [name, oneOrMore(entries)])),
    paths,
  };
}
