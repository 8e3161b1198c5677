import { parse } from 'yaml';
import * as z from 'zod';
import { decodeText } from '../../../files/text.ts';
import { INTAKE } from '../../../messages/class.ts';
import { FILE_REASONS } from '../../../messages/files.ts';
import { word } from '../../../messages/words.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import { MB } from '../../../model/units.ts';
import type { DownloadItem } from '../items.ts';
import type { Layout, OwnedItem } from './layout.ts';

const METADATA = 'submission_metadata.yml';
const METADATA_BYTES = 64 * MB;
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|UTC|[+-]\d\d:?\d\d)?$/;
const EXPORT_AGAIN = 'Export the submissions again.';

const field = z.string().trim().optional();
const metadataSchema = z.record(
  z.string(),
  z
    .object({
      ':submitters': z.array(z.object({ ':name': field, ':sid': field, ':email': field })),
      ':created_at': field.catch(undefined),
    })
    .catch({
      ':submitters': [],
    }),
);

declare module './layout.ts' {
  interface SiteLayouts {
    gradescope: Layout;
  }
}

export const gradescope: Layout = {
  name: 'gradescope',
  isIdKnown: true,
  assignOwners(splitItems, { warnings }) {
    const metadata = splitItems.find(({ top }) => top === METADATA)?.item;
    if (!metadata) return undefined;
    const folders = groupBy(splitItems, ({ top }) => top);
    return Object.entries(readMetadata(metadata)).flatMap(
      ([origin, { ':submitters': submitters, ':created_at': time }]) =>
        submitters.flatMap(({ ':name': name, ':sid': sid, ':email': email }): OwnedItem[] => {
          const hasSid = sid && !/^(~|null)$/.test(sid);
          const student = { id: hasSid ? sid : email || origin, name, submittedAt: toIsoTime(time) };
          if (!hasSid) warnings.push(INTAKE.noStudentId({ origin, id: student.id }));
          const lost: DownloadItem = {
            path: origin,
            type: 'file',
            fault: FILE_REASONS.notDownloaded({ file: METADATA }),
          };
          const own = folders.get(origin) ?? [{ item: lost, rest: '' }];
          return own.map(({ item, rest }) => ({ item, student, origin, name: rest }));
        }),
    );
  },
};

/** Converts a time as Ruby writes it, such as `2026-03-01 23:59:00.123456000 -08:00`. */
function toIsoTime(text = ''): string | undefined {
  const [, day, time, zone = ''] = TIME.exec(text) ?? [];
  return day && `${day}T${time}${zone.replace('UTC', 'Z').replace(/(\d\d)(\d\d)$/, '$1:$2')}`;
}

function readMetadata({ path, data, fault }: DownloadItem): z.infer<typeof metadataSchema> {
  if (!data || data.sizeBytes > METADATA_BYTES) {
    throw new InputError({
      file: path,
      message: `This file ${word(fault ?? 'is too large to read')}. ${EXPORT_AGAIN}`,
    });
  }
  try {
    return metadataSchema.parse(
      parse(withoutResults(decodeText(data.read())), { schema: 'failsafe', logLevel: 'error' }),
    );
  } catch {
    throw new InputError({
      file: path,
      message: `This file is damaged, so no submission has an owner. ${EXPORT_AGAIN}`,
    });
  }
}

/** Drops the autograder results from the metadata, because parsing them would take seconds and gigabytes. */
function withoutResults(text: string): string {
  const indent = /^( +)["']?:submitters/m.exec(text)?.[1];
  if (indent === undefined) return text;
  const key = new RegExp(`^${indent}["':\\w]`);
  let isWanted = true;
  const lines = text.split(/\r\n?|\n/).filter((line) => {
    if (key.test(line)) isWanted = /^\s*["']?:(submitters|created_at)\b/.test(line);
    return isWanted || /^\S.*:\s*$/.test(line);
  });
  return lines.join('\n');
}
