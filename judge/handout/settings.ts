import { basename } from 'node:path';
import { languagesOf } from '../languages/registry.ts';
import type { Content } from '../model/content.ts';
import type { Allowance, LanguageSettings, Settings } from '../model/settings.ts';
import { writeBytes, writeYaml } from './problem-files.ts';

/** Matches an absolute path, also inside a word such as `-I/opt/include` or `--home=~/jdk`. Devices are everywhere. */
const MACHINE_PATH = /(?<=^|^-[A-Za-z]+|[\s=:,"'])~?\/(?!dev\/|\/)[^\s:,"']+/g;
const TAKES_A_PATH = /^(-[ILB]|-i(system|quote|nclude)|-cp|--?class-?path|--require|--import|--sysroot)$/;
const SECRET_NAME = /key|token|secret|passw|credential|licen[cs]e|auth|cookie|pwd/i;
const ADDRESS_WITH_LOGIN = /:\/\/[^\s/@]+@/;

/** Writes the students' judge.yaml. What describes the teacher's machine is left out: `jobs`, `timeScale` and paths. */
export function writeSettings(
  settings: Settings,
  libraries: readonly string[],
  warn: (text: string) => void,
): Content | undefined {
  const languages = Object.entries(settings.languages).map(([id, language]) => {
    const portable = makePortable(language);
    if (JSON.stringify(portable) !== JSON.stringify(language)) {
      warn(
        `The handout's judge.yaml leaves out this machine's paths and secrets for ${id}. Check that the rest works for students.`,
      );
    }
    return [id, portable] as const;
  });
  const allowances = listAllowances(settings).map(([id, one]) => [id, describeAllowance(one)] as const);
  const spec = {
    ...(libraries.length > 0 && { libraries }),
    ...(settings.typecheck && { typecheck: true }),
    ...(allowances.length > 0 && { allowances: Object.fromEntries(allowances) }),
    ...(languages.length > 0 && { languages: Object.fromEntries(languages) }),
  };
  return Object.keys(spec).length > 0 ? writeYaml(spec) : undefined;
}

/** `allowances: boj` also covers languages that the workspace does not define, and a file may not name those. */
export function listAllowances(settings: Settings): [string, Allowance][] {
  const ids = languagesOf(settings).map(({ id }) => id);
  return Object.entries(settings.allowances).filter(([id]) => ids.includes(id));
}

function makePortable(language: LanguageSettings): LanguageSettings {
  const { command, flags, build, run, version, home, env } = language;
  // Without its folder, a program is looked up on the student's PATH.
  const shorten = (words?: readonly string[]): string[] | undefined =>
    words?.map((word) => word.replace(MACHINE_PATH, (path) => basename(path)));
  const keptFlags = flags?.filter(
    (word, index) => !hasPath(word) && !(TAKES_A_PATH.test(word) && hasPath(flags[index + 1] ?? '')),
  );
  const keptEnv = Object.entries(env ?? {}).filter(
    ([name, value]) => !hasPath(value) && !SECRET_NAME.test(name) && !ADDRESS_WITH_LOGIN.test(value),
  );
  return {
    ...language,
    command: command?.includes('/') ? undefined : command,
    flags: keptFlags,
    build: shorten(build),
    run: shorten(run),
    version: shorten(version),
    home: shorten(home),
    readable: undefined,
    junit: undefined,
    env: keptEnv.length > 0 ? Object.fromEntries(keptEnv) : undefined,
  };
}

function hasPath(word: string): boolean {
  return word.search(MACHINE_PATH) >= 0;
}

function describeAllowance({ timeFactor, extraMs, memoryFactor, extraBytes }: Allowance): object {
  return {
    time: `x${timeFactor}${extraMs > 0 ? ` + ${extraMs}ms` : ''}`,
    memory: `x${memoryFactor}${extraBytes > 0 ? ` + ${writeBytes(extraBytes)}` : ''}`,
  };
}
