import { dirname, join, resolve } from 'node:path';
import { withoutComments } from '../../files/code.ts';
import type { TextReader } from '../../model/settings.ts';

export const PROJECT_FILES = ['tsconfig.json', 'jsconfig.json'];

interface PathOptions {
  readonly baseUrl?: string;
  /** `folder` is that of the file which sets `paths`. The targets start there if there is no `baseUrl`. */
  readonly paths?: { readonly folder: string; readonly patterns: object };
}

/** Follows `paths` and `baseUrl` of the nearest project file above `entry`. It gives the paths that a name may mean. */
export function readPathAliases(entry: string, read: TextReader): (name: string) => string[] {
  const project = findProject(dirname(entry), read);
  const { baseUrl, paths } = project === undefined ? {} : readOptions(project, read);
  const base = baseUrl ?? paths?.folder ?? '';
  // As in TypeScript, an exact pattern wins, and then the one with the longest text before its star.
  const patterns = Object.entries(paths?.patterns ?? {})
    .map(([pattern, targets]) => ({ ends: pattern.split('*'), targets: stringsIn(targets) }))
    .sort((a, b) => a.ends.length - b.ends.length || (b.ends[0]?.length ?? 0) - (a.ends[0]?.length ?? 0));
  return (name) => {
    const match = patterns.find(({ ends: [before = '', after] }) =>
      after === undefined ? name === before : name.startsWith(before) && name.slice(before.length).endsWith(after),
    );
    const [before = '', after = ''] = match?.ends ?? [];
    const star = name.slice(before.length, name.length - after.length);
    const targets = (match?.targets ?? []).map((target) => target.replace('*', () => star));
    return [...targets, ...(baseUrl === undefined ? [] : [name])].map((target) => resolve(base, target));
  };
}

function findProject(folder: string, read: TextReader): string | undefined {
  const found = PROJECT_FILES.map((name) => join(folder, name)).find((path) => read(path) !== '');
  return found ?? (dirname(folder) === folder ? undefined : findProject(dirname(folder), read));
}

function readOptions(project: string, read: TextReader): PathOptions {
  const seen = new Set<string>();
  const visit = (path: string): PathOptions => {
    if (seen.has(path)) return {};
    seen.add(path);
    const folder = dirname(path);
    const { extends: parents, compilerOptions } = parse(read(path), dirname(project));
    // A package in `extends` is not read, because a commit and a student's upload do not hold it.
    const inherited = stringsIn(parents)
      .filter((parent) => parent.startsWith('.'))
      .map((parent) => visit(resolve(folder, parent.endsWith('.json') ? parent : `${parent}.json`)));
    const { baseUrl, paths } = compilerOptions ?? {};
    return Object.assign(
      {},
      ...inherited,
      typeof baseUrl === 'string' && { baseUrl: resolve(folder, baseUrl) },
      paths && { paths: { folder, patterns: paths } },
    );
  };
  return visit(project);
}

/** A project file may have comments and trailing commas. A broken one sets nothing, since most programs need none. */
function parse(text: string, configDir: string): { extends?: unknown; compilerOptions?: Record<string, unknown> } {
  const tidy = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replaceAll('\\', '/').replace(/^\$\{configDir\}/, () => configDir) : value;
  try {
    return JSON.parse(withoutComments(text).replace(/,(?=\s*[}\]])/g, ''), tidy) ?? {};
  } catch {
    return {};
  }
}

function stringsIn(value: unknown): string[] {
  return [value].flat().filter((one) => typeof one === 'string');
}
