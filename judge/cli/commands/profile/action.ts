import type { ExitCode } from '../../exit-codes.ts';

export async function profile(): Promise<ExitCode> {
  throw new Error('judge profile is not built yet.');
}
