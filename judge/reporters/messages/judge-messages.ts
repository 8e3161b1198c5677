import { defineMessage } from '../../model/messages/message.ts';
import type { View } from '../shared/view.ts';

const MESSAGES = [defineMessage('printed nothing', '아무것도 출력하지 않았습니다')];

/** Translates the judge's own sentences in a report's text. All other text stays as it is. */
export function translateMessage(text: string, { lang = 'en' }: View): string {
  return MESSAGES.find(({ en }) => en === text)?.[lang] ?? text;
}
