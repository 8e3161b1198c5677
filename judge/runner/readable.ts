import { existsSync, readdirSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { isWithin, realPathOf } from '../files/paths.ts';

/** The paths that any program needs in order to start: shared libraries, locales, and facts about the hardware. */
export function systemPaths(): string[] {
  const multiarch = `lib/${machine()}-linux-gnu`;
  const libraries = existsSync(`/usr/${multiarch}`) ? [`/usr/${multiarch}`, `/${multiarch}`] : ['/usr/lib', '/lib'];
  return [
    ...libraries,
    ...['/usr/lib64', '/lib64', '/etc/ld.so.cache', '/nix/store', '/usr/lib/locale', '/usr/share/zoneinfo'],
    ...['/dev/zero', '/dev/urandom', '/dev/random', '/proc/cpuinfo', '/proc/meminfo', '/sys/devices/system/cpu'],
  ];
}

/**
 * Real paths that cover `wanted` but none of `hidden`. A rule covers a whole tree, so a wanted folder that holds
 * a hidden one is replaced by its other children. A wanted path inside a hidden folder, such as a runtime under
 * the home folder, is kept. After them come the links by which they were asked for, which a private root needs.
 */
export function readableWithout(wanted: readonly string[], hidden: readonly string[]): string[] {
  const links: string[] = [];
  const carve = (path: string): string[] => {
    if (hidden.includes(path)) return [];
    if (!hidden.some((secret) => isWithin(secret, path))) return [path];
    const children = readdirSync(path, { withFileTypes: true });
    links.push(...children.filter((entry) => entry.isSymbolicLink()).map(({ name }) => join(path, name)));
    return children.flatMap((entry) => (entry.isSymbolicLink() ? [] : carve(join(path, entry.name))));
  };
  const paths = [...new Set(wanted.flatMap((path) => realPathOf(path) ?? []).flatMap(carve))];
  const trees = paths.filter((path) => !paths.some((other) => other !== path && isWithin(path, other)));
  const leadsToTree = (path: string): boolean => {
    const real = realPathOf(path);
    return real !== undefined && real !== path && trees.some((tree) => isWithin(real, tree));
  };
  return [...trees, ...[...new Set([...wanted, ...links])].filter(leadsToTree)];
}
