import type { ProblemNamer } from '../../../discovery/file-names.ts';
import type { Message } from '../../../messages/message.ts';
import type { SourceKind } from '../../../model/settings.ts';
import type { DownloadItem } from '../items.ts';
import type { Owner, Submission } from '../submission.ts';

/** An item with its path below the wrapper folders, split into the first name (`top`) and the `rest`. */
export interface SplitItem {
  readonly item: DownloadItem;
  readonly top: string;
  readonly rest: string;
}

/** An item of the download, with the student that it belongs to. */
export interface OwnedItem {
  readonly item: DownloadItem;
  readonly student: Owner & Partial<Pick<Submission, 'late' | 'submittedAt' | 'handedInBy'>>;
  /** The path as the student had it, without what the course site adds. */
  readonly name: string;
  /** The text in which to look for the problem's name, if that text is not `name`. */
  readonly hint?: string;
  /** Tells apart folders or uploads that have the same student id. The judge never prefers one origin to another. */
  readonly origin?: string;
  /** The reason why the item does not count. The policy can still name it as an entry. */
  readonly ignored?: Message;
  /** If the item is ignored only because a later attempt replaced it, this is the `submittedAt` of its own attempt. */
  readonly earlierAt?: string;
  /** The reason why the item may belong to another student. */
  readonly doubt?: Message;
  readonly isOnlineText?: boolean;
}

export interface LayoutContext {
  readonly kinds: readonly SourceKind[];
  readonly problemsIn: ProblemNamer;
  readonly warnings: Message[];
}

/** Each course site's file adds its name here, so registry.ts does not compile until it lists that site. */
// biome-ignore lint/suspicious/noEmptyInterface: other files add the members.
export interface SiteLayouts {}

export interface Layout {
  readonly name: string;
  /** True if students know their id, and so may have put it in a file's name. */
  readonly isIdKnown: boolean;
  /** True if only the site's grading worksheet says who is in a team and who was late. */
  readonly usesWorksheet?: boolean;
  /** True if no roster or gradebook has the download's ids, so that only the names can join them. */
  readonly joinsByName?: boolean;
  /** True if nothing that the site exports for the judge says who was late. */
  readonly hasNoTimes?: boolean;
  /** Returns a warning if these ids are anonymous, so that no roster or gradebook can have them. */
  checkAnonymity?(ids: readonly string[]): Message | undefined;
  /**
   * Returns the names under which the site takes back a page, one for each hand-in among these paths of the download.
   * `ids` are the students who share the paths. A site that takes nothing back leaves this out.
   */
  readonly nameFeedback?: (paths: readonly string[], ids: readonly string[]) => string[];
  /** Returns the items with their students, or undefined if the download does not have this layout. */
  assignOwners(splitItems: readonly SplitItem[], context: LayoutContext): OwnedItem[] | undefined;
}

export function pathBelow(top: string, rest: string): string {
  return top === '' || rest === '' ? top + rest : `${top}/${rest}`;
}

export function topsOf(splitItems: readonly SplitItem[]): string[] {
  return [...new Set(splitItems.map(({ top }) => top))];
}
