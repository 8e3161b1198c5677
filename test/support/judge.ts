import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { packageRoot } from '../../judge/files/package.ts';
import type { Report } from '../../judge/model/report/report.ts';

export const JUDGE = join(packageRoot, 'dist/judge.cjs');

/** Leaves out what would change the judge's output, or slow its start. */
export const PLAIN_ENV = {
  ...{ FORCE_COLOR: undefined, GITHUB_ACTIONS: undefined, GITHUB_STEP_SUMMARY: undefined },
  ...{ NODE_EXTRA_CA_CERTS: undefined, LC_ALL: 'C.UTF-8', GIT_CONFIG_GLOBAL: '/dev/null' },
};

/** Starts the built command. The result has `exitCode`, `stdout` and `stderr`, and never rejects. */
export function judge(cwd: string, args: string[], options: Pick<Options, 'env' | 'input' | 'detached'> = {}) {
  const env = { ...PLAIN_ENV, ...options.env };
  return execa(process.execPath, [JUDGE, ...args], { cwd, reject: false, timeout: 100_000, ...options, env });
}

export async function reportOf(cwd: string, args: string[] = ['run']): Promise<Report & { exitCode?: number }> {
  const { exitCode, stdout, stderr } = await judge(cwd, [...args, '--json']);
  if (!stdout.startsWith('{')) throw new Error(`No report, and exit code ${exitCode}: ${stderr}`);
  return { ...JSON.parse(stdout), exitCode };
}

export function resultNamed({ results }: Pick<Report, 'results'>, name: string) {
  const result = results.find(({ solution }) => solution.includes(name));
  if (!result) throw new Error(`No result for ${name} among ${results.map(({ solution }) => solution)}`);
  return result;
}
