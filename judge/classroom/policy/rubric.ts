import type { Note } from '../../model/class/class.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { roundScore, sum } from '../../model/score.ts';
import { didYouMean } from '../../model/suggest.ts';
import type { YamlFile } from '../../workspace/yaml/file.ts';
import { quoted } from '../../workspace/yaml/schema-errors.ts';

export const ITEM_NAME: RegExp = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u;

/** A note may name an item in any letter case. */
export function foldName(name: string): string {
  return name.normalize('NFKC').toLowerCase();
}

/** `marks` has the names of the manual marks. */
export function checkRubric(yaml: YamlFile<unknown>, marks: readonly string[]): Diagnostic[] {
  const names = yaml.keysAt(['rubric']);
  return names.flatMap((name) => {
    const at = (message: string, ...keys: string[]): Diagnostic =>
      yaml.diagnosticAt(['rubric', name, ...keys], message);
    if (!ITEM_NAME.test(name)) return at(`An item's name is one word, such as magic-number. Rename ${quoted(name)}.`);
    const twin = names.find((other) => foldName(other) === foldName(name)) ?? name;
    if (twin !== name) return at(`${quoted(twin)} and ${quoted(name)} differ only in letter case. Rename one.`);
    const mark = yaml.textAt(['rubric', name, 'mark'])?.trim();
    if (mark === undefined || marks.includes(mark)) return [];
    const fix = didYouMean(mark, marks, ' Add it under "manual", with its maximum.');
    return at(`There is no manual mark ${quoted(mark)}.${fix}`, 'mark');
  });
}

/** A mark is its cell plus the points of its notes, from 0 to its maximum. It is null while the cell is blank. */
export function markWithNotes(
  cell: number | null | undefined,
  name: string,
  maximum: number,
  notes: readonly Note[] = [],
): number | null {
  if (typeof cell !== 'number') return null;
  const points = sum(notes.map((note) => (note.mark === name ? (note.points ?? 0) : 0)));
  return roundScore(Math.min(maximum, Math.max(0, cell + points)));
}
