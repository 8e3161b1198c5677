import { languageKeyOf } from '../executor/keys.ts';
import { contentKeyOf } from '../files/stamp.ts';
import { createSetup } from '../grading/language-files.ts';
import type { Settings } from '../model/settings.ts';

/** What a client and a worker compare of a language's entry in judge.yaml. */
export interface LanguageKeys {
  readonly settingsKey: string;
  readonly filesKey: string;
  /** The key of the jars under `junit`. Only a suite needs them, so the other keys leave them out. */
  readonly jarsKey?: string;
}

/** Reads each language's files once, on demand. */
export function createLanguageKeys(settings: Settings): (language: string) => LanguageKeys {
  const known = new Map<string, LanguageKeys>();
  const keysOf = (language: string): LanguageKeys => {
    const { junit, ...entry } = settings.languages[language] ?? {};
    const withoutJars = { ...settings, languages: { [language]: entry } };
    return {
      settingsKey: languageKeyOf(withoutJars, language),
      filesKey: createSetup(withoutJars).filesKeyOf(language),
      jarsKey: junit && contentKeyOf(junit),
    };
  };
  return (language) => {
    const keys = known.get(language) ?? keysOf(language);
    known.set(language, keys);
    return keys;
  };
}
