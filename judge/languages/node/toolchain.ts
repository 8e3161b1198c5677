import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TOOLCHAINS } from '../../messages/machine.ts';
import type { Allowance, LanguageSettings } from '../../model/settings.ts';
import { KB, MB } from '../../model/units.ts';
import type { Launch, Toolchain } from '../language.ts';
import { ask, partsBeside, requireCommand, tryFlags } from '../probe.ts';
import { bundle } from './build.ts';
import { explainNodeCrash } from './crash.ts';
import { findPackage, PLATFORM } from './packages.ts';

export const NODE_ON_BOJ: Allowance = { timeFactor: 3, extraMs: 2000, memoryFactor: 2, extraBytes: 0 };

const STEADY_FLAGS = [
  // A large young generation would count garbage as memory in use.
  '--max-semi-space-size=4',
  // Collector threads add up to 70% to CPU time, and concurrent OSR now and then leaves a hot loop unoptimised.
  '--single-threaded-gc',
  '--no-concurrent-osr',
  '--no-warnings',
];
const NODE_OWN_MB = 48;
const MIN_HEAP_MB = 16;
const STACK_MARGIN_BYTES = 512 * KB;
const INSTALL_HINT = TOOLCHAINS.fixNode();

export async function locateNode(settings: LanguageSettings): Promise<Toolchain> {
  const [node = '', version = ''] = settings.command
    ? await describe(settings.command)
    : [process.execPath, process.version];
  await tryFlags(node, settings.flags, ['-e', '0']);
  const esbuild = findPackage('esbuild', `@esbuild/${PLATFORM}`);
  const binary = join(esbuild.folder, 'bin/esbuild');
  const libraries = settings.command ? partsBeside(node, ['lib']) : ownLibraryFolders();
  return {
    version: `Node ${version.slice(1)}, esbuild ${esbuild.version}`,
    identity: [node, [...STEADY_FLAGS, ...(settings.flags ?? [])]],
    // Debian keeps some of Node's built-in modules outside the binary.
    readable: { build: [binary], run: [node, ...libraries, '/usr/share/nodejs'] },
    locateFramework: async () => 'vitest 4, built in',
    build: (context) => bundle(context, binary, `node${version.slice(1)}`),
    command: (launch) => ({
      argv: [
        ...[node, ...permissionFlags(launch, version), ...tuningFlags(settings, launch.memoryBytes)],
        join(launch.folder, launch.program.main),
      ],
      env: { OPENSSL_CONF: '/dev/null' },
    }),
    explain: explainNodeCrash,
  };
}

async function describe(command: string): Promise<string[]> {
  const argv = [requireCommand([command], INSTALL_HINT), '-p', 'process.execPath + "\\n" + process.version'];
  return (await ask(argv, INSTALL_HINT)).stdout.split('\n');
}

function ownLibraryFolders(): string[] {
  if (process.platform !== 'linux') return [];
  const libraries = readFileSync('/proc/self/maps', 'utf8').match(/\/.*\.so[.\d]*$/gm) ?? [];
  return [...new Set(libraries.map((library) => dirname(library)))];
}

/** The user's flags come last, so they win. Node reads NODE_OPTIONS first, so a flag of ours that it names is dropped. */
function tuningFlags({ flags = [], env = {} }: LanguageSettings, memoryBytes: number): string[] {
  // V8 refuses a size for the whole heap beside sizes for both of its parts.
  const given = [env.NODE_OPTIONS, ...flags].join(' ').replaceAll('_', '-').replace('max-heap-', 'max-old-space-');
  const ours = [...STEADY_FLAGS, ...memoryFlags(memoryBytes)];
  return [...ours.filter((flag) => !given.includes(flag.split('=', 1).join())), ...flags];
}

function memoryFlags(memoryBytes: number): string[] {
  return [
    `--max-old-space-size=${Math.max(MIN_HEAP_MB, Math.floor(memoryBytes / MB) - NODE_OWN_MB)}`,
    `--stack-size=${Math.floor((Math.min(memoryBytes, 2000 * MB) - STACK_MARGIN_BYTES) / KB)}`,
  ];
}

function permissionFlags({ confineTo, folder }: Launch, version: string): string[] {
  if (!confineTo) return [];
  const [major = 0, minor = 0] = version.slice(1).split('.').map(Number);
  const isStable = major > 23 || (major === 23 && minor >= 5) || (major === 22 && minor >= 13);
  const writable = [`${confineTo.writable}/*`, '/dev/stdout', '/dev/stderr', '/dev/null'];
  return [
    isStable ? '--permission' : '--experimental-permission',
    '--allow-worker',
    ...[`${folder}/*`, '/dev/stdin', ...writable].map((path) => `--allow-fs-read=${path}`),
    ...writable.map((path) => `--allow-fs-write=${path}`),
  ];
}
