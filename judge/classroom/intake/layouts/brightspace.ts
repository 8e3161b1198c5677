import { INTAKE } from '../../../messages/class.ts';
import { FILE_REASONS } from '../../../messages/files.ts';
import { groupBy } from '../../../model/group-by.ts';
import { readSiteTime } from '../site-time.ts';
import { type Layout, type OwnedItem, pathBelow, type SplitItem } from './layout.ts';

interface BrightspaceUpload extends SplitItem {
  readonly id: string;
  readonly name: string;
  /** The attempt's time, as the site shows it. */
  readonly shownTime: string;
  readonly time: string | undefined;
  /** The student's own name for the file, if the attempt has no folder. */
  readonly file: string;
}

const NAME = /^(\d+)-\d+ ?- (.+?) ?- ((?:(?! - ).)*\d{4}(?:(?! - ).)*)(?: - (.+))?$/s;

declare module './layout.ts' {
  interface SiteLayouts {
    brightspace: Layout;
  }
}

export const brightspace: Layout = {
  name: 'brightspace',
  isIdKnown: false,
  joinsByName: true,
  assignOwners(splitItems) {
    const uploads = splitItems.flatMap((one) => {
      const [, id, name = '', shownTime = '', file = ''] = NAME.exec(one.top) ?? [];
      return id === undefined ? [] : [{ ...one, id, name, shownTime, time: readSiteTime(shownTime), file }];
    });
    return uploads.length > 0 ? [...groupBy(uploads, ({ id }) => id).values()].flatMap(assignUploads) : undefined;
  },
};

/** The last attempt counts. If a time cannot be read, the teacher must choose among the attempts. */
function assignUploads(own: readonly BrightspaceUpload[]): OwnedItem[] {
  const times = own.map(({ time }) => time);
  const last = times.includes(undefined) ? undefined : times.sort().at(-1);
  const isUnordered = last === undefined && new Set(own.map(({ shownTime }) => shownTime)).size > 1;
  return own.map(({ item, id, name, shownTime, time, file, rest }) => ({
    item,
    student: { id, name, submittedAt: last },
    name: pathBelow(file, rest),
    origin: shownTime,
    ...(last !== undefined && time !== last && { ignored: FILE_REASONS.laterAttempt({ time: last }), earlierAt: time }),
    ...(isUnordered && { doubt: INTAKE.unorderedAttempts() }),
  }));
}
