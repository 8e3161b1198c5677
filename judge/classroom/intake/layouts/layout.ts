import type { SourceKind } from '../../../model/settings.ts';
import type { Item } from '../items.ts';
import type { ProblemNamer } from '../problem-names.ts';

/** An item, with its path below the wrapper folders cut in two. */
export interface Placed {
  readonly item: Item;
  readonly top: string;
  readonly rest: string;
}

/** That an item is a student's. */
export interface Claim {
  readonly item: Item;
  readonly student: { readonly id: string; readonly name?: string; readonly late?: boolean };
  /** The path as the student had it, without what the course site adds. */
  readonly name: string;
  /** What may tell its problem, where that is not `name`. */
  readonly hint?: string;
  /** Tells apart entries that give one id. Nothing in one is preferred to anything in another. */
  readonly origin?: string;
  /** Why it does not count, unless the policy names it. */
  readonly ignored?: string;
  /** Why it may not be this student's. */
  readonly doubt?: string;
  readonly isOnlineText?: boolean;
}

export interface Context {
  readonly kinds: readonly SourceKind[];
  readonly problemsIn: ProblemNamer;
  readonly warnings: string[];
}

export interface Layout {
  readonly name: string;
  /** Whether the student knows the id, and so may have put it in a file's name. */
  readonly isIdKnown: boolean;
  /** Undefined if the download is not of this layout. */
  claims(placed: readonly Placed[], context: Context): Claim[] | undefined;
}

export function pathBelow(top: string, rest: string): string {
  return top === '' || rest === '' ? top + rest : `${top}/${rest}`;
}

export function topsOf(placed: readonly Placed[]): string[] {
  return [...new Set(placed.map(({ top }) => top))];
}
