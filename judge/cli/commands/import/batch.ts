import type { BatchOutcome } from '../../../authoring/import/batch.ts';
import { importReadmes } from '../../../authoring/import/examples/readmes.ts';
import { importArchive } from '../../../authoring/import/testcase-ac/testcase-ac.ts';
import { groupBy } from '../../../model/group-by.ts';
import { counted } from '../../../model/units.ts';
import { plainText } from '../../../reporters/shared/plain-text.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openWorkspaceOrFolder } from '../../locate.ts';
import { say } from '../../output.ts';
import type { ReadmesFlags, TestcaseAcFlags } from './options.ts';

export async function testcaseAc(flags: TestcaseAcFlags, clone: string, ids: string[]): Promise<ExitCode> {
  const done = await importArchive(openWorkspaceOrFolder(flags), clone, ids, listenForInterrupt());
  printOutcome(done);
  if (!done) return EXIT.interrupted;
  const { written, withoutReference } = done;
  if (withoutReference.length > 0) {
    say(`Only the samples judge ${withoutReference.join(', ')}, because no reference is in a known language.`);
  }
  if (written.length > 0) {
    say("The cases are other people's work (problems/testcase-ac.LICENSE), and not the site's own. Next: judge run");
  }
  return EXIT.ok;
}

export async function readmes(flags: ReadmesFlags, folder: string): Promise<ExitCode> {
  const done = await importReadmes(openWorkspaceOrFolder(flags), folder, listenForInterrupt());
  printOutcome(done);
  if (!done) return EXIT.interrupted;
  const { written, partial, isSearched } = done;
  if (partial.length > 0) say(`Some examples of ${partial.join(', ')} cannot be read for certain, and are left out.`);
  if (written.length > 0) {
    const next = isSearched ? 'Next' : 'List the folder under `solutions` in judge.yaml, then';
    say(`The cases are only the examples, so the site may still reject an AC. ${next}: judge run`);
  }
  return EXIT.ok;
}

function printOutcome(outcome: BatchOutcome | undefined): void {
  if (!outcome) {
    say('The import was interrupted, and nothing was written.');
    return;
  }
  const { written, kept, leftOut } = outcome;
  const already = kept.length > 0 ? ` ${counted(kept.length, 'problem')} that you had already did not change.` : '';
  say(`Imported ${counted(written.length, 'problem')}.${already}`);
  if (leftOut.length > 0) say(`Left out ${counted(leftOut.length, 'problem')}:`);
  for (const [reason, same] of groupBy(leftOut, (one) => one.reason)) {
    say(plainText(`  ${reason}: ${same.map(({ id }) => id).join(', ')}`));
  }
}
