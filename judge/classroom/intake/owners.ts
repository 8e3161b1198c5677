import { splitTop, stemOf } from '../../discovery/file-names.ts';
import { INTAKE } from '../../messages/class.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { DownloadItem } from './items.ts';
import { assignByFolder, canBeStudent, isOneProject } from './layouts/folders.ts';
import { type Layout, type LayoutContext, type OwnedItem, type SplitItem, topsOf } from './layouts/layout.ts';
import { SITE_LAYOUTS } from './layouts/registry.ts';

export interface OwnerSearch extends LayoutContext {
  readonly input: string;
  readonly pattern: Layout | undefined;
}

interface Ownership {
  readonly layout: Pick<Layout, 'name' | 'isIdKnown' | 'usesWorksheet'>;
  readonly ownedItems: readonly OwnedItem[];
}

/** What the download holds below some number of wrapper folders. */
interface FolderLevel {
  readonly wrapper: string;
  readonly splitItems: readonly SplitItem[];
}

const WRAPPER_NAME = /^(submissions?|class|students|downloads?|export)$/i;

/** Detects the download's layout, and uses it to find the student of each item. */
export function findOwners(items: readonly DownloadItem[], context: OwnerSearch): Ownership {
  const { input, pattern } = context;
  const levels = listLevels(items, context);
  const classDepth = depthOfClass(levels, context);
  // A pattern may fit a wrapper's name as well as a student's.
  const order = pattern ? [...levels.slice(classDepth), ...levels.slice(0, classDepth).reverse()] : levels;
  for (const { splitItems } of order) {
    for (const layout of pattern ? [pattern] : SITE_LAYOUTS) {
      const ownedItems = layout.assignOwners(splitItems, context);
      if (ownedItems) return { layout, ownedItems };
    }
  }
  const { wrapper = '', splitItems = [] } = levels[classDepth] ?? {};
  if (pattern) {
    const examples = topsOf(splitItems).slice(0, 3).join(', ');
    throw new InputError({
      file: input,
      message: `No name fits --pattern. The download has names such as: ${examples}.`,
    });
  }
  const ownedItems = assignByFolder(splitItems, context);
  warnIfUncertain(wrapper, ownedItems, context);
  return { layout: { name: 'folder', isIdKnown: true }, ownedItems };
}

function listLevels(items: readonly DownloadItem[], context: LayoutContext): FolderLevel[] {
  const levels: FolderLevel[] = [];
  let wrapper = '';
  let paths = items.map((item) => ({ item, rest: item.path }));
  for (;;) {
    const splitItems = paths
      .map(({ item, rest: path }) => ({ item, top: splitTop(path)[0], rest: splitTop(path)[1] }))
      .filter(({ top }) => !/^(|\.\.|[a-z]:)$/i.test(top));
    levels.push({ wrapper, splitItems });
    const [only, other] = topsOf(splitItems.filter((one) => canBeStudent(one, context)));
    paths = splitItems.filter(({ top, rest }) => top === only && rest !== '');
    if (only === undefined || other !== undefined || paths.length === 0) return levels;
    wrapper = only;
  }
}

/** A lone folder either wraps the class or is the only student. Its contents decide which. */
function depthOfClass(levels: readonly FolderLevel[], context: OwnerSearch): number {
  const studentsAt = ({ splitItems }: FolderLevel): number =>
    isOneProject(splitItems, context) ? 0 : topsOf(splitItems.filter((one) => canBeStudent(one, context))).length;
  const deepest = levels.at(-1);
  if (deepest && studentsAt(deepest) > 1) return levels.length - 1;
  const isWrapped = (level: FolderLevel): boolean =>
    isWrapperName(level.wrapper, context.input) && studentsAt(level) > 0;
  return Math.max(0, levels.findLastIndex(isWrapped));
}

function isWrapperName(name: string, input: string): boolean {
  return WRAPPER_NAME.test(name) || name.normalize() === stemOf(input).normalize();
}

function warnIfUncertain(wrapper: string, ownedItems: readonly OwnedItem[], context: OwnerSearch): void {
  const ids = [...new Set(ownedItems.map(({ student }) => student.id))];
  if (wrapper !== '' && ids.length < 5 && !isWrapperName(wrapper, context.input)) {
    context.warnings.push(INTAKE.readAsClass({ folder: wrapper, ids: ids.join(', ') }));
  }
  if (ids.length > 1 && ids.every((id) => context.problemsIn(`${id}/`)?.length)) {
    context.warnings.push(INTAKE.namedLikeProblems({ ids: ids.slice(0, 3).join(', ') }));
  }
}
