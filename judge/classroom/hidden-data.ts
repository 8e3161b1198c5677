import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { withFolderLock } from '../files/folder-lock.ts';
import { keyOf } from '../files/hash.ts';
import { isWithin, resolveLinks } from '../files/paths.ts';
import { preparePrivatePath, privatePath, setAside } from '../files/set-aside.ts';
import { readOptional } from '../files/text.ts';
import { InputError } from '../model/diagnostic.ts';
import { KEPT } from './report-folder.ts';

// A folder of redacted reports may be published whole. What it must not hold goes to the workspace's private folder.

export const OUTCOME_LOG = 'outcomes.log';

interface Place {
  /** The workspace's folder. */
  readonly root: string;
  /** The reports' folder. */
  readonly folder: string;
}

export function privateFolderOf({ root, folder }: Place): string {
  return privatePath(root, keyOf(relative(resolveLinks(root), resolveLinks(folder))).slice(0, 12));
}

/** The path at which the folder's stored outcomes are now. */
export function findOutcomeLog(place: Place): string {
  const away = join(privateFolderOf(place), OUTCOME_LOG);
  return existsSync(away) ? away : join(place.folder, OUTCOME_LOG);
}

/** Moves the stored outcomes, which quote hidden cases, out of the folder or back into it. It returns their path. */
export function placeOutcomeLog(place: Place, isRedacted: boolean): string {
  const inside = join(place.folder, OUTCOME_LOG);
  const away = join(privateFolderOf(place), OUTCOME_LOG);
  const [from, to] = isRedacted ? [inside, away] : [away, inside];
  if (isRedacted) preparePrivatePath(away);
  if (!existsSync(from)) return to;
  withFolderLock(place.folder, () => {
    if (!existsSync(from)) return;
    if (!existsSync(to)) return void setAside(from, to);
    appendFileSync(to, readFileSync(from));
    rmSync(from);
  });
  return to;
}

/** Moves out the stored outcomes and the kept files of earlier runs. It returns the new place of the kept files. */
export function moveHiddenDataOut(place: Place): string | undefined {
  if (isOutcomeLog(join(place.folder, OUTCOME_LOG))) placeOutcomeLog(place, true);
  const kept = join(place.folder, KEPT);
  return existsSync(kept) ? setAside(kept, join(privateFolderOf(place), KEPT)) : undefined;
}

/** Refuses a folder with full reports that are not this run's to replace: its inputs, or those of another run below it. */
export function refuseFullReports({ root, folder }: Place, inputs: readonly string[]): void {
  const below = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== KEPT && !entry.name.startsWith('.'))
    .map(({ name }) => join(folder, name));
  // The workspace's own folder holds the cases themselves, so nobody publishes it whole.
  const others = isWithin(resolveLinks(root), resolveLinks(folder)) ? [] : below;
  const full = [
    ...inputs.filter((path) => isWithin(resolveLinks(path), resolveLinks(folder))).filter((path) => !isRedacted(path)),
    ...others.map((other) => join(other, 'report.json')).filter((path) => isReport(path) && !isRedacted(path)),
    ...others.map((other) => join(other, OUTCOME_LOG)).filter(isOutcomeLog),
  ];
  if (full[0] === undefined) return;
  const message =
    'This file is not redacted, and would lie among the redacted reports. Name another folder with --out.';
  throw new InputError({ file: full[0], message });
}

export function isOutcomeLog(path: string): boolean {
  return /^[\da-f]{8}\{"of":/m.test(readOptional(path) ?? '');
}

function isReport(path: string): boolean {
  return readOptional(path)?.includes('"judgeVersion":') === true;
}

function isRedacted(path: string): boolean {
  return /"redacted": ?true/.test(readOptional(path)?.replaceAll('\0', '') ?? '');
}
