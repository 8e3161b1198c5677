import { basename, resolve } from 'node:path';
import { type ExportFormat, exportProblem } from '../../../authoring/export/export.ts';
import { kattisFormat } from '../../../authoring/export/kattis/kattis.ts';
import { TESTS_FORMAT } from '../../../authoring/export/tests.ts';
import { counted } from '../../../model/units.ts';
import { plainText } from '../../../reporters/shared/plain-text.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openNearestWorkspace } from '../../locate.ts';
import { say, shownPath, warn } from '../../output.ts';
import type { ExportFlags, KattisFlags } from './options.ts';

export async function kattis(flags: KattisFlags, id: string): Promise<ExitCode> {
  const code = await runExport(flags, id, kattisFormat(flags.formatVersion));
  if (code === EXIT.ok && !/^[a-z0-9]+$/.test(basename(resolve(flags.out ?? id)))) {
    warn("Kattis allows only a to z and 0 to 9 in the name of a package's folder. Rename it before you upload it.");
  }
  return code;
}

export function tests(flags: ExportFlags, id: string): Promise<ExitCode> {
  return runExport(flags, id, TESTS_FORMAT);
}

async function runExport(flags: ExportFlags, id: string, format: ExportFormat): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const folder = resolve(flags.out ?? id);
  const options = { ...sessionOptionsOf(flags), folder, force: flags.force, signal };
  try {
    const { caseCount, notes } = await exportProblem(openNearestWorkspace(flags), id, format, options);
    say(plainText(`Wrote ${id} to ${shownPath(folder)}, with ${counted(caseCount, 'case')}.`));
    for (const note of notes) warn(note);
    return EXIT.ok;
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    throw error;
  }
}
