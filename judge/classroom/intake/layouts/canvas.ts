import { isNamedAsSource, stemOf } from '../../../discovery/file-names.ts';
import { INTAKE } from '../../../messages/class.ts';
import { FILE_REASONS } from '../../../messages/files.ts';
import { joinWithAnd } from '../../../messages/phrases.ts';
import { groupBy } from '../../../model/group-by.ts';
import { looseId } from '../../sheets/ids.ts';
import { readText } from '../items.ts';
import { type Layout, type LayoutContext, type OwnedItem, pathBelow, type SplitItem, topsOf } from './layout.ts';

interface ParsedName {
  readonly name: string;
  readonly late: boolean;
  readonly id: string;
  /** The attachment number, which is zero for a submitted text or link. */
  readonly attachment: number;
  readonly file: string;
}

type CanvasUpload = SplitItem & ParsedName;

const AFTER_NAME = /(?<=.)(?=_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$)/gs;
const ANONYMOUS = /^((?:LATE|late)_)?(anon_[A-Za-z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;
const ANONYMITY_WARNING = INTAKE.anonymous();
const RESUBMISSION = /(?<=.)-(?:\d|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.\w+){0,2}$)/;

declare module './layout.ts' {
  interface SiteLayouts {
    canvas: Layout;
  }
}

export const canvas: Layout = {
  name: 'canvas',
  isIdKnown: false,
  checkAnonymity: (ids) => (ids.every((id) => id.startsWith('anon_')) ? ANONYMITY_WARNING : undefined),
  nameFeedback,
  assignOwners(splitItems, context) {
    const tops = topsOf(splitItems);
    // A student may be called Anon, so the download is anonymous only if no file has another student's name.
    const isAnonymous = tops.every((top) => ANONYMOUS.test(top) || parseName(top).length === 0);
    const parsedNames = new Map(tops.map((top) => [top, isAnonymous ? parseAnonymousName(top) : parseName(top)]));
    const named = [...parsedNames.values()].filter((ways) => ways.length > 0);
    // Canvas makes no folders, though a teacher may unpack a student's zip where it lies.
    const hasFile = splitItems.some(
      ({ item, top, rest }) => rest === '' && item.type === 'file' && parsedNames.get(top)?.[0],
    );
    const others = splitItems.filter(
      ({ top, rest }) => !parsedNames.get(top)?.[0] && (rest || isNamedAsSource(top, [])),
    );
    if (!hasFile || named.length < topsOf(others).length) return undefined;
    if (!isAnonymous && isNumberedByProblem(named, context)) return undefined;
    const choose = createChooser(named, context);
    const chosen = new Map([...parsedNames].map(([top, ways]) => [top, choose(top, ways)]));
    const uploads = splitItems.flatMap((one) => {
      const parsed = chosen.get(one.top);
      return parsed ? [{ ...one, ...parsed }] : [];
    });
    return [...groupBy(uploads, ({ id }) => id).values()].flatMap((own) => assignUploads(own, context));
  },
};

/**
 * Canvas attaches a page only to a file of the latest attempt, so the name has the newest attachment's number. The page
 * is plain text, because Canvas renames it after that file.
 */
function nameFeedback(paths: readonly string[], ids: readonly string[]): string[] {
  const known = new Set(ids.map(looseId));
  const parse = (part: string): ParsedName[] => [...parseAnonymousName(part), ...parseName(part)];
  const uploads = paths
    .flatMap(
      (path) =>
        path
          .split('/')
          .flatMap(parse)
          .find(({ id }) => known.has(looseId(id))) ?? [],
    )
    .filter(({ attachment }) => attachment > 0)
    .sort((a, b) => a.attachment - b.attachment);
  return [...new Map(uploads.map((upload) => [upload.id, upload])).values()].map(({ name, late, id, attachment }) => {
    // Canvas reads the first two numbers between underscores as the ids, so the name must hold no such number.
    const safeName = name.replace(/(?<=^|_)\d+(?=_|$)/g, 'no$&').replace(/[\\:]/g, '-');
    return [safeName, late && 'LATE', id, attachment, 'feedback.txt'].filter(Boolean).join('_');
  });
}

/** Detects names like hw_1799_20260001_draft.py. In Canvas, names differ and no attachment number repeats. */
function isNumberedByProblem(named: readonly ParsedName[][], { problemsIn }: LayoutContext): boolean {
  const firsts = named.flatMap((ways) => ways.slice(0, 1));
  const distinct = (key: 'name' | 'attachment'): number => new Set(firsts.map((parsed) => parsed[key])).size;
  const isUnlikeCanvas = firsts.length > 1 && (distinct('name') === 1 || distinct('attachment') < firsts.length);
  return isUnlikeCanvas && firsts.every(({ id, attachment }) => problemsIn(`${id}_${attachment}`)?.length);
}

/** A name can be parsed in several ways if the student's name ends in a number, or the file's starts with one. */
function parseName(top: string): ParsedName[] {
  const parsedNames = [...top.matchAll(AFTER_NAME)].map(
    ({ index, 1: id = '', 2: attachment = 0, 3: file, 4: entry }) => {
      const name = top.slice(0, index).replace(/_late$/i, '');
      return { name, late: name.length < index, id, attachment: Number(attachment), file: file ?? entry ?? '' };
    },
  );
  const late = parsedNames.find((parsed) => parsed.late);
  return late ? [late] : parsedNames;
}

/** The id keeps its `anon_`, so that an id made of digits never matches a real student's id in a gradebook. */
function parseAnonymousName(top: string): ParsedName[] {
  const [, late, id, attachment = 0, file, entry = ''] = ANONYMOUS.exec(top) ?? [];
  return id ? [{ name: '', late: late !== undefined, id, attachment: Number(attachment), file: file ?? entry }] : [];
}

/** For an unclear name, prefers the id and attachment number that are closest to those of the clear names. */
function createChooser(
  named: ParsedName[][],
  { warnings }: LayoutContext,
): (top: string, ways: ParsedName[]) => ParsedName | undefined {
  const certain = named.flatMap((ways) => (ways.length === 1 && ways[0]?.attachment ? ways : []));
  const ids = new Set(certain.map(({ name, id }) => `${name}_${id}`));
  const middle = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 1;
  const usualId = middle(certain.map(({ id }) => Number(id)));
  const usualAttachment = middle(certain.map(({ attachment }) => attachment));
  const distance = ({ id, attachment }: ParsedName): number =>
    Math.abs(Math.log(Number(id) / usualId)) + 2 * Math.abs(Math.log(attachment / usualAttachment));
  return (top, ways) => {
    const [first] = ways;
    if (ways.length < 2 || certain.length === 0) return first;
    const known = ways.find(({ name, id }) => ids.has(`${name}_${id}`));
    const best = known ?? ways.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (!known && best !== first) warnings.push(INTAKE.readAsFrom({ file: top, name: best.name, id: best.id }));
    return best;
  };
}

function assignUploads(own: readonly CanvasUpload[], context: LayoutContext): OwnedItem[] {
  const names = [...new Set(own.map(({ name }) => name.normalize()))];
  const doubt = names.length > 1 ? INTAKE.sharedId({ names: joinWithAnd(names.slice(0, 3)) }) : undefined;
  const restored = own.map((upload) => ({
    ...upload,
    uploaded: upload.file,
    file: originalName(upload, own, context),
  }));
  return [...groupBy(restored, ({ file }) => file.normalize()).values()].flatMap((versions) => {
    const newest = versions.reduce((a, b) => (b.attachment > a.attachment ? b : a));
    const areRivals = mayBeDifferentFiles(versions, own, context);
    const rivalry = INTAKE.rivals({ files: joinWithAnd(versions.map(({ uploaded }) => uploaded)) });
    return versions.map(({ item, top, id, name, late, attachment, file, uploaded, rest }) => ({
      item,
      student: { id, name, late },
      name: pathBelow(areRivals ? uploaded : file, rest),
      ignored: !areRivals && attachment < newest.attachment ? FILE_REASONS.replaced({ file: newest.top }) : undefined,
      isOnlineText: attachment === 0 && top.endsWith('.html'),
      doubt: doubt ?? (areRivals ? rivalry : undefined),
    }));
  });
}

/** A student may number files, as in part-1.py and part-2.py. The plain name, in an upload or an import, shows versions. */
function mayBeDifferentFiles(
  versions: readonly (CanvasUpload & { readonly uploaded: string })[],
  own: readonly CanvasUpload[],
  { kinds }: LayoutContext,
): boolean {
  const file = versions[0]?.file ?? '';
  const names = new Set(versions.map(({ uploaded }) => uploaded));
  if (names.size < 2 || names.has(file) || [...names].some((name) => name.length > file.length + '-1'.length))
    return false;
  if (!isNamedAsSource(file, kinds)) return /\.(zip|tar|t?gz)$/i.test(file);
  const others = own.filter(({ file }) => !names.has(file));
  return new Set(versions.map(({ item }) => readText(item))).size > 1 && !isImported(file, others, kinds);
}

function isImported(file: string, uploads: readonly CanvasUpload[], kinds: LayoutContext['kinds']): boolean {
  const stem = stemOf(file);
  const mentions = [`/${stem}`, `"${stem}.`, `import ${stem}`, `from ${stem} `];
  return uploads.some(
    (user) =>
      user.file !== file &&
      isNamedAsSource(user.file, kinds) &&
      mentions.some((mention) => readText(user.item).includes(mention)),
  );
}

/** Removes Canvas's resubmission suffix, unless it names the problem or another file imports the name with it. */
function originalName(
  { file }: CanvasUpload,
  own: readonly CanvasUpload[],
  { problemsIn, kinds }: LayoutContext,
): string {
  const bare = file.replace(RESUBMISSION, '');
  if (bare === file) return file;
  const [problem, other] = /-\d(\.|$)/.test(file) ? (problemsIn(file) ?? []) : [];
  if (problem !== undefined && other === undefined && !problemsIn(bare)?.includes(problem)) return file;
  return isImported(file, own, kinds) ? file : bare;
}
