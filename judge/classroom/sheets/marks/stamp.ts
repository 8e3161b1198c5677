import { type AssignmentName, type Identity, identityOf } from '../../identity.ts';

/** The last heading of a sheet that the judge wrote. It says which assignment the marks are for. */
export interface Stamp {
  readonly label: string;
  readonly identity: Identity;
}

const STAMP = /^for[ _](.*)[ _]\[((?:[\da-f]{4}[-_ ]){2,}[\da-f]{4})\]$/is;

export function writeStamp(assignment: AssignmentName): string {
  const label = (assignment.title ?? assignment.problems.join(' ')).replace(/[\s,;|"]+/g, ' ');
  return `for ${label} [${identityOf(assignment).join('-')}]`;
}

export function readStamp(heading: string): Stamp | undefined {
  const [, label, hashes] = STAMP.exec(heading) ?? [];
  return label === undefined || hashes === undefined
    ? undefined
    : { label, identity: hashes.toLowerCase().split(/[-_ ]/) };
}
