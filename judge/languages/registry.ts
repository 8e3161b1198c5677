import type { Settings } from '../model/settings.ts';
import { customLanguage } from './custom.ts';
import { java } from './java/java.ts';
import type { Language } from './language.ts';
import { c } from './native/c.ts';
import { cpp } from './native/cpp.ts';
import { javascript } from './node/javascript.ts';
import { typescript } from './node/typescript.ts';
import { python } from './python.ts';

const BUILT_IN: readonly Language[] = [typescript, javascript, python, c, cpp, java];

/** The built-in languages as `judge.yaml` changes them, then its own. An extension named there belongs to its namer. */
export function languagesOf({ languages }: Pick<Settings, 'languages'>): Language[] {
  const claimed = Object.values(languages).flatMap(({ extensions = [] }) => extensions);
  const builtIn = BUILT_IN.map((language) => ({
    ...language,
    extensions: languages[language.id]?.extensions ?? language.extensions.filter((one) => !claimed.includes(one)),
  }));
  const custom = Object.entries(languages).filter(([id]) => !BUILT_IN.some((language) => language.id === id));
  return [...builtIn, ...custom.map(([id, settings]) => customLanguage(id, settings))];
}
