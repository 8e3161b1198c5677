import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packageRoot } from '../../judge/files/package.ts';
import { supervisorRevision } from '../../judge/runner/supervisor/binary.ts';
import { needs } from '../support/requirements.ts';
import { jobOf, onLinux, openFolder } from './jobs.ts';
import { runJudge } from './start-judge.ts';

const idle = [{ choice: {}, jobs: [] }];

describe.runIf(onLinux)('choosing a runner', () => {
  it('recompiles a damaged supervisor, and loads no execa for a sound one', async () => {
    const env = { XDG_CACHE_HOME: openFolder() };
    mkdirSync(join(env.XDG_CACHE_HOME, 'local-judge'));
    writeFileSync(join(env.XDG_CACHE_HOME, 'local-judge', `supervisor-${supervisorRevision()}`), '');
    const first = await runJudge(idle, { env });
    expect(first).toMatchObject({ results: [{ name: 'supervisor' }], loadedExeca: true });
    expect(await runJudge(idle, { env })).toEqual({ ...first, loadedExeca: false });
  });

  it('falls back without a compiler and says why, unless the supervisor was asked for', async () => {
    const env = { XDG_CACHE_HOME: openFolder(), PATH: openFolder() };
    const fallback = { name: 'portable', isolation: [], fallbackCause: { id: 'machineWarning.noCompiler' } };
    expect(await runJudge(idle, { env })).toMatchObject({ results: [fallback], loadedExeca: false });
    const insisting = [{ choice: { runner: 'supervisor' as const }, jobs: [jobOf(['exit', 0])] }];
    await expect(runJudge(insisting, { env })).rejects.toThrow('The supervisor cannot be used: no C compiler');
  });

  const compiledBy = async (script: string) => {
    const tools = openFolder();
    writeFileSync(join(tools, 'cc'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const env = { XDG_CACHE_HOME: openFolder(), PATH: `${tools}:${process.env.PATH}` };
    const jobs = [jobOf(['exit', 3]), jobOf(['write', 'note'])];
    const { results } = await runJudge([{ choice: { runner: 'supervisor' as const }, jobs }], { env });
    expect(results[0].measurements).toMatchObject([{ exitCode: 3 }, { exitCode: 0 }]);
    return readFileSync(join(env.XDG_CACHE_HOME, 'local-judge', `supervisor-${supervisorRevision()}`), 'latin1');
  };

  it.runIf(needs('musl-gcc'))('compiles with musl-gcc, and stays hardened where a flag is refused', async () => {
    const binary = await compiledBy('case "$*" in *clash*) exit 1;; esac; exec musl-gcc "$@"');
    expect(binary).toContain('ld-musl');
    expect(binary).toContain('__stack_chk_fail');
  });

  it('has a supervisor whose files each compile without a warning', () => {
    const cwd = join(packageRoot, 'judge/runner/supervisor/c');
    const units = readdirSync(cwd).filter((name) => name.endsWith('.c'));
    const flags = ['-std=gnu11', '-Wall', '-Wextra', '-Werror', '-fsyntax-only'];
    expect(execFileSync('cc', [...flags, ...units], { cwd, encoding: 'utf8' })).toBe('');
  });
});
