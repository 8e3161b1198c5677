import type { ExitCode } from '../../exit-codes.ts';

export async function bundle(): Promise<ExitCode> {
  throw new Error('judge bundle is not built yet.');
}
