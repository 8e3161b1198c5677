import { parse } from 'yaml';
import * as z from 'zod';
import { decodeText } from '../../../files/text.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import { MB } from '../../../model/units.ts';
import type { DownloadItem } from '../items.ts';
import type { Layout, OwnedItem } from './layout.ts';

const METADATA = 'submission_metadata.yml';
const METADATA_BYTES = 64 * MB;
const EXPORT_AGAIN = 'Export the submissions again.';

const field = z.string().trim().optional();
const metadataSchema = z.record(
  z.string(),
  z.object({ ':submitters': z.array(z.object({ ':name': field, ':sid': field, ':email': field })) }).catch({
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
    return Object.entries(readMetadata(metadata)).flatMap(([origin, { ':submitters': submitters }]) =>
      submitters.flatMap(({ ':name': name, ':sid': sid, ':email': email }): OwnedItem[] => {
        const hasSid = sid && !/^(~|null)$/.test(sid);
        const student = { id: hasSid ? sid : email || origin, name };
        if (!hasSid) warnings.push(`${origin} has a submitter with no student id, who is listed as ${student.id}.`);
        const lost: DownloadItem = { path: origin, type: 'file', fault: `is in ${METADATA}, but not in the download` };
        const own = folders.get(origin) ?? [{ item: lost, rest: '' }];
        return own.map(({ item, rest }) => ({ item, student, origin, name: rest }));
      }),
    );
  },
};

function readMetadata({ path, data, fault }: DownloadItem): z.infer<typeof metadataSchema> {
  if (!data || data.sizeBytes > METADATA_BYTES) {
    throw new InputError({ file: path, message: `This file ${fault ?? 'is too large to read'}. ${EXPORT_AGAIN}` });
  }
  try {
    return metadataSchema.parse(
      parse(submittersOnly(decodeText(data.read())), { schema: 'failsafe', logLevel: 'error' }),
    );
  } catch {
    throw new InputError({
      file: path,
      message: `This file is damaged, so no submission has an owner. ${EXPORT_AGAIN}`,
    });
  }
}

/** Drops the autograder results from the metadata, because parsing them would take seconds and gigabytes. */
function submittersOnly(text: string): string {
  const indent = /^( +)["']?:submitters/m.exec(text)?.[1];
  if (indent === undefined) return text;
  const key = new RegExp(`^${indent}["':\\w]`);
  let isWanted = true;
  const lines = text.split(/\r\n?|\n/).filter((line) => {
    if (key.test(line)) isWanted = line.includes(':submitters');
    return isWanted || /^\S.*:\s*$/.test(line);
  });
  return lines.join('\n');
}
