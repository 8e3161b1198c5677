import { groupBy } from '../model/group-by.ts';
import { siteLayoutNamed } from './intake/layouts/registry.ts';
import type { Intake } from './intake/submission.ts';
import type { ClassMember } from './members.ts';

type Download = Pick<Intake, 'layout' | 'files'>;

/**
 * Lists the names that Brightspace or Google Forms gave to the uploads, such as `sum - Ann Lee`. Version 0.1.0 took them
 * for ids, so they stand in its records, and in the marks and policies that were written for it.
 */
export function listUploadNames({ layout, files }: Download): string[] {
  if (!siteLayoutNamed(layout)?.joinsByName) return [];
  const parts = files.flatMap(({ path }) => path.normalize().split('/')).filter((part) => part.includes('- '));
  return [...new Set(parts.flatMap((part) => [part, part.replace(/(\.tar)?\.\w+$/, '')]))];
}

/** Lets the name of an upload stand for its student. */
export function withUploadNames(members: readonly ClassMember[], { layout, files }: Download): ClassMember[] {
  const filesOf = groupBy(files, ({ student }) => student);
  return members.map((member) => {
    const own = (member.submission && filesOf.get(member.submission.id)) ?? [];
    return { ...member, aliases: [...member.aliases, ...listUploadNames({ layout, files: own })] };
  });
}
