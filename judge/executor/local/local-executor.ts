import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { keyOf } from '../../files/hash.ts';
import { judgeRevision, packageRoot } from '../../files/package.ts';
import { realPathOf } from '../../files/paths.ts';
import { createTemporaryFolder } from '../../files/temporary.ts';
import { userCachePath } from '../../files/user-cache.ts';
import { MACHINE_WARNINGS } from '../../messages/machine.ts';
import type { Message } from '../../messages/message.ts';
import { discardExecution } from '../../model/execution.ts';
import { describeExposure, findFileLayer, NODE_PERMISSIONS } from '../../model/isolation.ts';
import type { Settings } from '../../model/settings.ts';
import { chooseRunner, type RunnerChoice } from '../../runner/choose.ts';
import { describeHost, physicalCores } from '../../runner/host.ts';
import { readInheritedLimits } from '../../runner/inherited-limits.ts';
import type { RunnerKind } from '../../runner/runner.ts';
import type { Executor } from '../executor.ts';
import { PreparedFiles, readPreparingPolicy } from '../prepared/prepared-files.ts';
import { PreparedStore } from '../prepared/store.ts';
import { buildLocally } from './build.ts';
import type { LocalContext } from './context.ts';
import { createDiskGuard } from './disk-guard.ts';
import { EchoCheck } from './echo-check.ts';
import { slotsWithin, warningsOfLimits } from './machine-limits.ts';
import { Pool } from './pool.ts';
import { withUserVariables } from './prepare-run.ts';
import { ToolServers } from './tool-servers.ts';
import { createToolchains } from './toolchains.ts';
import { WorkDir } from './work-dir.ts';

export interface LocalOptions extends RunnerChoice {
  readonly jobs?: number;
  /** Files and folders that no program may read, even where they lie among a toolchain's. */
  readonly hidden?: readonly string[];
}

/** Builds and runs on this machine. */
export async function openLocalExecutor(settings: Settings, options: LocalOptions): Promise<Executor> {
  const preparingPolicy = readPreparingPolicy();
  const inherited = readInheritedLimits();
  const wanted = options.jobs ?? settings.jobs ?? physicalCores();
  const slots = slotsWithin(inherited, wanted);
  const temporary = createTemporaryFolder();
  const kind = await chooseRunner(temporary.path, options).catch((error: unknown) => {
    temporary.remove();
    throw error;
  });
  const secrets = [homedir(), dirname(temporary.path), packageRoot, ...(options.hidden ?? [])];
  const hidden = secrets.flatMap((path) => realPathOf(path) ?? []);
  const workDir = new WorkDir(temporary.path);
  const preparedFiles = new PreparedFiles(new PreparedStore(userCachePath('prepared')), workDir, preparingPolicy);
  // A server needs about as many threads and open files as a slot. The portable runner is costly while one waits.
  const hasServers = kind.name === 'supervisor' && slotsWithin(inherited, 2 * slots) === 2 * slots;
  const context: LocalContext = {
    workDir,
    preparedFiles,
    servers: hasServers ? new ToolServers(() => kind.create(), workDir, preparedFiles) : undefined,
    pool: new Pool(kind, slots),
    inherited,
    toolchainOf: createToolchains(settings, hidden),
    lacksTmp: kind.isolation.includes('landlock') && !kind.isolation.includes('mount-namespace'),
    runtimesConfine: !findFileLayer(kind.isolation),
  };
  const isolation = [...kind.isolation, ...(context.runtimesConfine ? [NODE_PERMISSIONS] : [])];
  const machine = { ...describeHost(), runner: kind.name, approximate: kind.approximate, isolation };
  const setting = keyOf([judgeRevision(), kind.revision, machine, inherited.perProcess]);
  const echoCheck = new EchoCheck(context, settings);
  const warnings = [...warningsOf(kind), ...warningsOfLimits(inherited, wanted, slots)];
  const guard = createDiskGuard(temporary.path);
  return {
    slots: context.pool.slots,
    machine,
    get warnings() {
      return [...warnings, ...echoCheck.warnings];
    },
    async toolchain(language) {
      const { version, identity, installation } = await context.toolchainOf(language);
      return {
        version,
        key: keyOf([setting, language, version, identity]),
        installation: keyOf([installation, kind.name, isolation, inherited.perProcess]),
      };
    },
    framework: async (language, framework) => (await context.toolchainOf(language)).locateFramework?.(framework),
    build: (job, signal) => guard(() => buildLocally(context, job, signal)),
    execute: (job, signal) => guard(() => echoCheck.execute(job, signal), discardExecution),
    async commandOf(program, memoryBytes) {
      const toolchain = await context.toolchainOf(program.language);
      await toolchain.prepareRuns?.();
      const folder = workDir.folderOf(program);
      const { argv, env } = toolchain.command({ program, folder, memoryBytes });
      return { argv, env: withUserVariables(env, toolchain.env), folder };
    },
    release: (program) => context.workDir.release(program),
    async close() {
      await context.servers?.close();
      await context.pool.close();
      temporary.remove();
    },
  };
}

function warningsOf({ fallbackCause, isolation }: RunnerKind): Message[] {
  const exposure = describeExposure(isolation);
  return [
    ...(fallbackCause ? [MACHINE_WARNINGS.portable({ cause: fallbackCause })] : []),
    ...(exposure ? [MACHINE_WARNINGS.trustedOnly({ exposure })] : []),
  ];
}
