import { translateLine } from '../../messages/translate.ts';
import type { View } from '../shared/view.ts';

/** Translates the judge's own sentences in a report's text. All other text stays as it is. */
export function translateMessage(text: string, { lang }: View): string {
  return lang === 'ko' ? text.split('\n').map(translateLine).join('\n') : text;
}
