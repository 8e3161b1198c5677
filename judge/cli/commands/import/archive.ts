import { importArchive } from '../../../authoring/import/testcase-ac/testcase-ac.ts';
import { groupBy } from '../../../model/group-by.ts';
import { counted } from '../../../model/units.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openWorkspaceOrFolder } from '../../locate.ts';
import { say } from '../../output.ts';
import type { TestcaseAcFlags } from './options.ts';

export async function testcaseAc(flags: TestcaseAcFlags, clone: string, ids: string[]): Promise<ExitCode> {
  const done = await importArchive(openWorkspaceOrFolder(flags), clone, ids, listenForInterrupt());
  if (!done) {
    say('The import was interrupted, and nothing was written.');
    return EXIT.interrupted;
  }
  const { written, kept, leftOut, withoutReference } = done;
  const already = kept.length > 0 ? ` ${counted(kept.length, 'problem')} that you had already did not change.` : '';
  say(`Imported ${counted(written.length, 'problem')}.${already}`);
  if (leftOut.length > 0) say(`Left out ${counted(leftOut.length, 'problem')}:`);
  for (const [reason, same] of groupBy(leftOut, (one) => one.reason)) {
    say(`  ${reason}: ${same.map(({ id }) => id).join(', ')}`);
  }
  if (withoutReference.length > 0) {
    say(`Only the samples judge ${withoutReference.join(', ')}, because no reference is in a known language.`);
  }
  if (written.length > 0) {
    say("The cases are other people's work (problems/testcase-ac.LICENSE), and not the site's own. Next: judge run");
  }
  return EXIT.ok;
}
