export const LAYERS = [
  'user-namespace',
  'pid-namespace',
  'net-namespace',
  'mount-namespace',
  'landlock',
  'seccomp',
] as const;
export type Layer = (typeof LAYERS)[number];

/** Stands in for Landlock where that is missing. It covers JavaScript and TypeScript alone, and is no sandbox. */
export const NODE_PERMISSIONS = 'node-permissions';

/** What a solution could do under just these layers, in a sentence; undefined where it is confined. */
export function describeExposure(isolation: readonly string[]): string | undefined {
  const has = (layer: Layer): boolean => isolation.includes(layer);
  if (has('landlock') && has('seccomp')) return undefined;
  const abilities = [
    has('landlock') ? "change your files' permissions" : 'read the answers and read or change your files',
    ...(has('seccomp') ? [] : ['start processes']),
    ...(has('seccomp') || has('pid-namespace') ? [] : ['signal your other programs']),
    ...(has('seccomp') ? [] : [has('net-namespace') ? "reach this machine's local services" : 'reach the network']),
  ];
  return `Solutions are not confined here: one could ${abilities.join(', ')}.`;
}
