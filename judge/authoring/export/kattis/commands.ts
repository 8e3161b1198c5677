import { posix } from 'node:path';
import { bytesOf, contentOf } from '../../../files/content.ts';
import type { AdaptedProgram } from '../../adapter/adapter.ts';
import { type FlatSource, NODE_LANGUAGES } from './sources.ts';

export const COMPILERS: Readonly<Record<string, string>> = {
  c: 'cc -O2 -std=gnu11 -w -DONLINE_JUDGE',
  cpp: 'c++ -O2 -std=gnu++17 -w -DONLINE_JUDGE',
};

/**
 * Says how an adapter builds and starts a program in `folder`, or why it cannot. The names of a flat source's files
 * need no quotes in a shell.
 */
export function commandsFor(
  language: string,
  folder: string,
  { entry, files }: FlatSource,
  standard?: string,
): Pick<AdaptedProgram, 'build' | 'command'> | string {
  const start = posix.join(folder, entry);
  const textOf = (path: string): string => bytesOf(files[path] ?? contentOf('')).toString();
  const others = Object.keys(files).filter((path) => path !== entry && !/\.(h|hpp|hh|hxx|inc)$/.test(path));
  const built = posix.join(folder, 'program.out');
  if (NODE_LANGUAGES.includes(language)) return { command: ['node', `{here}/${start}`] };
  if (language === 'python') return { command: ['python3', '-B', `{here}/${start}`] };
  if (language === 'rust')
    return { build: `rustc -O --edition 2021 -o ${built} ${start}`, command: [`{here}/${built}`] };
  if (language in COMPILERS) {
    const includes = [...new Set(Object.keys(files).map((path) => `-I${posix.join(folder, posix.dirname(path))}`))];
    const alone = [
      COMPILERS[language],
      ...(standard ? [`-std=${standard}`] : []),
      ...includes,
      '-o',
      built,
      start,
    ].join(' ');
    const parts = others.filter((path) => !/\bmain\s*\(/.test(textOf(path))).map((path) => `${folder}/${path}`);
    const build = parts.length > 0 ? `${alone} -lm || ${alone} ${parts.join(' ')} -lm` : `${alone} -lm`;
    return { build, command: [`{here}/${built}`] };
  }
  if (language !== 'java') return `a Kattis package cannot build ${language}`;
  const { name } = posix.parse(entry);
  if (!textOf(entry).includes(`class ${name}`)) return 'its file does not have the name of its class';
  const prefix = /^\s*package\s+([\w.]+)/m.exec(textOf(entry))?.[1];
  const sources = [entry, ...others].map((path) => `${folder}/${path}`).join(' ');
  const command = ['java', '-cp', `{here}/${built}`, prefix ? `${prefix}.${name}` : name];
  return { build: `javac -encoding UTF-8 -d ${built} ${sources}`, command };
}
