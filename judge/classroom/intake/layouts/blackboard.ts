import { FILE_REASONS } from '../../../messages/files.ts';
import { groupBy } from '../../../model/group-by.ts';
import { readText } from '../items.ts';
import { type Layout, type OwnedItem, pathBelow, type SplitItem } from './layout.ts';

interface BlackboardUpload extends SplitItem {
  /** The start of the file's name: `<Assignment>_<user>`. */
  readonly head: string;
  readonly time: string;
  /** The student's own name for the file. A receipt has none. */
  readonly file: string | undefined;
}

const RECEIPT_HEAD_LENGTH = 1000;
const NAME = /^(.[^_]*_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;

declare module './layout.ts' {
  interface SiteLayouts {
    blackboard: Layout;
  }
}

export const blackboard: Layout = {
  name: 'blackboard',
  isIdKnown: true,
  assignOwners(splitItems) {
    const uploads = splitItems.flatMap((one) => {
      const [, head, time = '', file] = NAME.exec(one.top) ?? [];
      return head === undefined ? [] : [{ ...one, head: head.normalize(), time, file }];
    });
    if (uploads.length === 0) return undefined;
    const owners = [...groupBy(uploads, ({ head }) => head)].map(([head, own]) => ({ head, own, ...readReceipt(own) }));
    const signed = owners.find(({ id }) => id !== undefined);
    const prefix = signed?.id ? signed.head.slice(0, -signed.id.length) : commonPrefix(owners.map(({ head }) => head));
    return owners.flatMap(({ head, own, id, name }) => {
      const start = prefix !== '' && head.startsWith(prefix) ? prefix.length : head.lastIndexOf('_') + 1;
      return assignUploads(own, { id: id ?? head.slice(start), name });
    });
  },
};

/** The assignment and the user may both contain underscores, so the id is read from `Name: Full Name (user)`. */
function readReceipt(own: readonly BlackboardUpload[]): { id?: string; name?: string } {
  const receipt = own.find(({ file }) => file === undefined);
  // Only the start of a receipt is read, because the rest is whatever the student typed.
  const top = receipt ? readText(receipt.item).slice(0, RECEIPT_HEAD_LENGTH) : '';
  const [, name, id] = /^[^:\n]+:(.*)\(([^()\n]+)\)[ \t\r]*$/m.exec(top) ?? [];
  return receipt?.head.endsWith(`_${id}`) ? { id, name: name?.trim() } : {};
}

function commonPrefix(heads: readonly string[]): string {
  const toUnderscore = (text: string): string => text.slice(0, text.lastIndexOf('_') + 1);
  let prefix = toUnderscore(heads[0] ?? '');
  for (const head of heads) while (!head.startsWith(prefix)) prefix = toUnderscore(prefix.slice(0, -1));
  return prefix;
}

function assignUploads(own: readonly BlackboardUpload[], owner: OwnedItem['student']): OwnedItem[] {
  const last = own
    .map(({ time }) => time)
    .sort()
    .at(-1);
  const student = { ...owner, submittedAt: last && toIsoTime(last) };
  const withFiles = new Set(own.filter(({ file }) => file !== undefined).map(({ time }) => time));
  return own.map(({ item, head, time, file, rest }) => {
    const ownedItem = { item, student, origin: head, name: pathBelow(file ?? 'receipt.txt', rest) };
    // A receipt holds what was typed into the submission box, so it may be the work if its attempt has no file.
    const isWork = file !== undefined || !withFiles.has(time);
    if (time === last) return isWork ? ownedItem : { ...ownedItem, ignored: FILE_REASONS.receipt() };
    const ignored = FILE_REASONS.laterAttempt({ time: last ?? '' });
    return { ...ownedItem, ignored, ...(isWork && { earlierAt: toIsoTime(time) }) };
  });
}

function toIsoTime(time: string): string {
  return time.replace(/-(\d\d)-(\d\d)-(\d\d)$/, 'T$1:$2:$3');
}
