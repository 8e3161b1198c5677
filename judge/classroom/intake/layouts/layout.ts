import type { SourceKind } from '../../../model/settings.ts';
import type { ProblemNamer } from '../file-names.ts';
import type { DownloadItem } from '../items.ts';

/** An item, with its path below the wrapper folders cut in two. */
export interface SplitItem {
  readonly item: DownloadItem;
  readonly top: string;
  readonly rest: string;
}

/** That an item is a student's. */
export interface OwnedItem {
  readonly item: DownloadItem;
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

export interface LayoutContext {
  readonly kinds: readonly SourceKind[];
  readonly problemsIn: ProblemNamer;
  readonly warnings: string[];
}

/** Each course site's file adds its name here, so registry.ts does not compile until it lists that site. */
// biome-ignore lint/suspicious/noEmptyInterface: other files add the members.
export interface SiteLayouts {}

export interface Layout {
  readonly name: string;
  /** Whether the student knows the id, and so may have put it in a file's name. */
  readonly isIdKnown: boolean;
  /** True if only the site's grading worksheet says who is in a team and who was late. */
  readonly usesWorksheet?: boolean;
  /** Returns a warning if these ids are anonymous, so that no roster or gradebook can have them. */
  checkAnonymity?(ids: readonly string[]): string | undefined;
  /** Undefined if the download is not of this layout. */
  assignOwners(splitItems: readonly SplitItem[], context: LayoutContext): OwnedItem[] | undefined;
}

export function pathBelow(top: string, rest: string): string {
  return top === '' || rest === '' ? top + rest : `${top}/${rest}`;
}

export function topsOf(splitItems: readonly SplitItem[]): string[] {
  return [...new Set(splitItems.map(({ top }) => top))];
}
