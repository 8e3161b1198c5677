import { EXPOSURES, MACHINE_WARNINGS } from '../messages/machine.ts';
import type { Message } from '../messages/message.ts';
import { joinParts } from '../messages/message.ts';
import type { Machine } from './report/report.ts';

export const LAYERS = [
  'user-namespace',
  'pid-namespace',
  'net-namespace',
  'mount-namespace',
  'landlock',
  'private-root',
  'seccomp',
] as const;
export type Layer = (typeof LAYERS)[number];

/** The layer that keeps programs from other files. A machine uses a private root only where it has no Landlock. */
export function findFileLayer(isolation: readonly string[]): Layer | undefined {
  return (['landlock', 'private-root'] as const).find((layer) => isolation.includes(layer));
}

/** Stands in where no layer keeps programs from other files. It covers JavaScript and TypeScript alone, and is no sandbox. */
export const NODE_PERMISSIONS = 'node-permissions';

/** What a solution could do under just these layers, in a sentence; undefined where it is confined. */
export function describeExposure(isolation: readonly string[]): Message | undefined {
  const has = (layer: Layer): boolean => isolation.includes(layer);
  const fileLayer = findFileLayer(isolation);
  if (fileLayer && has('seccomp')) return undefined;
  const abilities = [
    ...(fileLayer ? [] : [EXPOSURES.files()]),
    ...(fileLayer === 'landlock' ? [EXPOSURES.permissions()] : []),
    ...(has('seccomp') ? [] : [EXPOSURES.processes()]),
    ...(has('seccomp') || has('pid-namespace') ? [] : [EXPOSURES.signals()]),
    ...(has('seccomp') ? [] : [has('net-namespace') ? EXPOSURES.services() : EXPOSURES.network()]),
  ];
  return MACHINE_WARNINGS.unconfined({ abilities: joinParts(abilities, ', ') });
}

/** Docker's own filter forbids user namespaces, and its kernel may have no Landlock. */
const DOCKER_FLAG = '--security-opt seccomp=unconfined';
const DOCKER_COMMAND = `docker run --rm -it ${DOCKER_FLAG} -v "$PWD":/work -w /work node:22 bash`;

/** The shortest way to confinement, from a machine that lacks it. */
export function adviseOnConfinement({ platform, runner, isolation }: Omit<Machine, 'toolchains'>): string {
  if (!platform.startsWith('Linux')) {
    return `Confinement needs Linux. Use a Linux virtual machine, or start a container with \`${DOCKER_COMMAND}\`, and install the judge there.`;
  }
  if (runner === 'portable') {
    return 'Confinement needs the supervisor: install a C compiler (cc), and leave out `--runner portable`.';
  }
  const missing = [
    ...(findFileLayer(isolation)
      ? []
      : [
          `either Landlock (Linux 5.13 or later) or user namespaces (ask the administrator to allow them, or give Docker \`${DOCKER_FLAG}\`)`,
        ]),
    ...(isolation.includes('seccomp') ? [] : ['seccomp (Linux 4.17 or later, on x86-64 or arm64)']),
  ];
  return `Confinement needs ${missing.join(', and ')}.`;
}
