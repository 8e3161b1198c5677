// A commit is written to its repository's own absolute path, below a folder that stands for the machine's root.
// So a path that leaves the repository, or names it absolutely, can be given the meaning that it has in a checkout.
import { existsSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { isWithin, realPathOf } from '../../files/paths.ts';

/** Where the mirror has a path: the commit's file within the repository, and else the machine's, through a link. */
export function intoMirror(mirror: string, top: string, path: string): string {
  const own = outOfMirror(mirror, path);
  if (isWithin(own, top) || isWithin(top, own)) return join(mirror, own);
  const real = realPathOf(own);
  if (real && isWithin(real, top)) return join(mirror, real);
  let branch = own;
  while (!isWithin(top, dirname(branch))) branch = dirname(branch);
  if (existsSync(branch) && !existsSync(join(mirror, branch))) symlinkSync(branch, join(mirror, branch));
  return join(mirror, own);
}

export function outOfMirror(mirror: string, path: string): string {
  return isWithin(path, mirror) ? sep + relative(mirror, path) : path;
}
