import { InputError } from '../../model/diagnostic.ts';
import { splitTop, stemOf } from './file-names.ts';
import type { Item } from './items.ts';
import { blackboard } from './layouts/blackboard.ts';
import { canvas } from './layouts/canvas.ts';
import { canBeStudent, folderClaims, isOneProject } from './layouts/folders.ts';
import { gradescope } from './layouts/gradescope.ts';
import { type Claim, type Context, type Layout, type Placed, topsOf } from './layouts/layout.ts';
import { moodle } from './layouts/moodle.ts';

export interface OwnerSearch extends Context {
  readonly input: string;
  readonly pattern: Layout | undefined;
}

interface Ownership {
  readonly layout: Pick<Layout, 'name' | 'isIdKnown'>;
  readonly claims: readonly Claim[];
}

/** What the download holds below some number of wrapper folders. */
interface Level {
  readonly wrapper: string;
  readonly placed: readonly Placed[];
}

const SITES = [gradescope, moodle, blackboard, canvas];
const WRAPPER_NAME = /^(submissions?|class|students|downloads?|export)$/i;

/** Tells the layout, and by it whose each item is. */
export function findOwners(items: readonly Item[], context: OwnerSearch): Ownership {
  const { input, pattern } = context;
  const levels = levelsOf(items, context);
  const classDepth = depthOfClass(levels, context);
  // A pattern may fit a wrapper's name as well as a student's.
  const order = pattern ? [...levels.slice(classDepth), ...levels.slice(0, classDepth).reverse()] : levels;
  for (const { placed } of order) {
    for (const layout of pattern ? [pattern] : SITES) {
      const claims = layout.claims(placed, context);
      if (claims) return { layout, claims };
    }
  }
  const { wrapper = '', placed = [] } = levels[classDepth] ?? {};
  if (pattern) {
    const examples = topsOf(placed).slice(0, 3).join(', ');
    throw new InputError({ file: input, message: `No name fits --pattern. The names are such as: ${examples}.` });
  }
  const claims = folderClaims(placed, context);
  warnOfDoubt(wrapper, claims, context);
  return { layout: { name: 'folder', isIdKnown: true }, claims };
}

function levelsOf(items: readonly Item[], context: Context): Level[] {
  const levels: Level[] = [];
  let wrapper = '';
  let paths = items.map((item) => ({ item, rest: item.path }));
  for (;;) {
    const placed = paths
      .map(({ item, rest: path }) => ({ item, top: splitTop(path)[0], rest: splitTop(path)[1] }))
      .filter(({ top }) => !/^(|\.\.|[a-z]:)$/i.test(top));
    levels.push({ wrapper, placed });
    const [only, other] = topsOf(placed.filter((one) => canBeStudent(one, context)));
    paths = placed.filter(({ top, rest }) => top === only && rest !== '');
    if (only === undefined || other !== undefined || paths.length === 0) return levels;
    wrapper = only;
  }
}

/** A lone folder wraps the class, or is the class's one student. What lies in it decides. */
function depthOfClass(levels: readonly Level[], context: OwnerSearch): number {
  const studentsAt = ({ placed }: Level): number =>
    isOneProject(placed, context) ? 0 : topsOf(placed.filter((one) => canBeStudent(one, context))).length;
  const deepest = levels.at(-1);
  if (deepest && studentsAt(deepest) > 1) return levels.length - 1;
  const isWrapped = (level: Level): boolean => isWrapperName(level.wrapper, context.input) && studentsAt(level) > 0;
  return Math.max(0, levels.findLastIndex(isWrapped));
}

function isWrapperName(name: string, input: string): boolean {
  return WRAPPER_NAME.test(name) || name.normalize() === stemOf(input).normalize();
}

function warnOfDoubt(wrapper: string, claims: readonly Claim[], context: OwnerSearch): void {
  const ids = [...new Set(claims.map(({ student }) => student.id))];
  if (wrapper !== '' && ids.length < 5 && !isWrapperName(wrapper, context.input)) {
    context.warnings.push(
      `${wrapper} was read as a class of ${ids.join(', ')}. If it is one student, put an empty folder beside it.`,
    );
  }
  if (ids.length > 1 && ids.every((id) => context.problemsIn(`${id}/`)?.length)) {
    context.warnings.push(
      `The students ${ids.slice(0, 3).join(', ')} are named like problems. Say where the id stands, as in --pattern '{problem}/{id}'.`,
    );
  }
}
