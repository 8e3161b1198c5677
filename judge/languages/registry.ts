import type { LanguageSettings, Settings } from '../model/settings.ts';
import { customLanguage } from './custom.ts';
import { java } from './java/java.ts';
import type { BuiltInLanguage, Language } from './language.ts';
import { c } from './native/c.ts';
import { cpp } from './native/cpp.ts';
import { javascript } from './node/javascript.ts';
import { typescript } from './node/typescript.ts';
import { python } from './python/python.ts';
import { rust } from './rust.ts';

/** This is the only list of the built-in languages. */
export const BUILT_IN_LANGUAGES: readonly BuiltInLanguage[] = [typescript, javascript, python, c, cpp, java, rust];

export function findBuiltIn(id: string): BuiltInLanguage | undefined {
  return BUILT_IN_LANGUAGES.find((language) => language.id === id);
}

/**
 * Lists the built-in languages, and then those that judge.yaml defines. A definition (an entry with `run`) replaces the
 * built-in language of the same id. An extension that judge.yaml gives to one language is taken from the others.
 */
export function languagesOf({ languages }: Pick<Settings, 'languages'>): Language[] {
  const isDefinition = (settings?: LanguageSettings): boolean => settings?.run !== undefined;
  const claimed = Object.values(languages).flatMap(({ extensions = [] }) => extensions);
  const builtIn = BUILT_IN_LANGUAGES.filter(({ id }) => !isDefinition(languages[id])).map((language) => ({
    ...language,
    extensions: languages[language.id]?.extensions ?? language.extensions.filter((one) => !claimed.includes(one)),
  }));
  const custom = Object.entries(languages).filter(([id]) => !builtIn.some((language) => language.id === id));
  return [...builtIn, ...custom.map(([id, settings]) => customLanguage(id, settings))];
}
