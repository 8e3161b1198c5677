import type { Lang, View } from '../reporters/shared/view.ts';

/** `--lang`, else the locale, of whose variables the first that is set decides. */
export function viewOf({ lang }: { readonly lang?: Lang }, env: NodeJS.ProcessEnv = process.env): View {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || '';
  return { lang: lang ?? (/^ko(?:[_.@-]|$)/i.test(locale) ? 'ko' : 'en') };
}
