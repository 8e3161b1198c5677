import { isAbsolute } from 'node:path';
import type { SettingsWithFiles } from '../executor/keys.ts';
import { keyOf } from '../files/hash.ts';
import { contentKeyOf } from '../files/stamp.ts';
import type { Settings } from '../model/settings.ts';

/** Reads the files that a language's entry in judge.yaml names, once and on demand. It leaves out the `hidden` paths. */
export function createSetup(settings: Settings, hidden?: readonly string[]): SettingsWithFiles {
  const keys = new Map<string, string>();
  const filesKeyOf = (language: string): string => {
    const { command = '', readable = [], junit } = settings.languages[language] ?? {};
    // A command with a bare name is found on the PATH, and so belongs to the installation.
    const paths = [...(isAbsolute(command) ? [command] : []), ...readable, ...(junit ? [junit] : [])];
    const key = keys.get(language) ?? keyOf(paths.map((path) => contentKeyOf(path, hidden)));
    keys.set(language, key);
    return key;
  };
  return { settings, filesKeyOf };
}
