import type { ExitCode } from '../../exit-codes.ts';

export async function exec(): Promise<ExitCode> {
  throw new Error('judge exec is not built yet.');
}
