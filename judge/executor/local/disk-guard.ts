import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MessageError } from '../../messages/error.ts';
import { MACHINE_FAULTS } from '../../messages/machine.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { FullDisk } from '../../runner/machine-faults.ts';

type DiskGuard = <Outcome>(job: () => Promise<Outcome>, discard?: (outcome: Outcome) => void) => Promise<Outcome>;

const NO_ROOM = /\bENOSPC\b|\bEDQUOT\b|No space left on device|Disk quota exceeded/;
const DENIED = /\bEACCES\b|exec: Permission denied/;

/**
 * Explains a failure that the temporary folder caused. When one job meets a full disk, the other running jobs fail too:
 * they may have lost a write, although the disk has space again when they end.
 */
export function createDiskGuard(folder: string): DiskGuard {
  let shortages = 0;
  return async (job, discard) => {
    const shortagesBefore = shortages;
    const outcome = await job().catch((error: unknown) => {
      // Later lines quote a tool, which may be quoting a source.
      const [cause = ''] = messageOf(error).split('\n', 1);
      if (error instanceof FullDisk || NO_ROOM.test(cause)) {
        shortages += 1;
        throw new FullDisk();
      }
      if (!DENIED.test(messageOf(error)) || allowsPrograms(folder)) throw error;
      throw new MessageError(MACHINE_FAULTS.noexec({ folder: dirname(folder) }));
    });
    if (shortages === shortagesBefore) return outcome;
    discard?.(outcome);
    throw new FullDisk();
  };
}

function allowsPrograms(folder: string): boolean {
  const path = join(folder, 'executable');
  writeFileSync(path, '', { mode: 0o700 });
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
