import type { ExitCode } from '../../exit-codes.ts';

export async function kattis(): Promise<ExitCode> {
  throw new Error('judge export kattis is not built yet.');
}

export async function tests(): Promise<ExitCode> {
  throw new Error('judge export tests is not built yet.');
}
