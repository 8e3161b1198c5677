// A report stores a message twice: in English under a key such as `message`, and as data under `messageData`.
import { type Lang, type Message, TEXT, verbatim } from './message.ts';
import { isKnown, word } from './words.ts';

type Stored<Key extends string> = Record<Key, string> & Partial<Record<`${Key}Data`, Message>>;
type StoredList<Key extends string> = Record<Key, string[]> & Partial<Record<`${Key}Data`, Message[]>>;

/** Gives both keys. A message that is all verbatim needs no data. */
export function store<Key extends string>(key: Key, message: Message): Stored<Key> {
  const isVerbatim = message.id === TEXT && typeof message.values?.text === 'string';
  return { [key]: word(message), ...(!isVerbatim && { [`${key}Data`]: message }) } as Stored<Key>;
}

export function storeList<Key extends string>(key: Key, messages: readonly Message[]): StoredList<Key> {
  const texts = messages.map((message) => word(message));
  return { [key]: texts, ...(messages.length > 0 && { [`${key}Data`]: messages }) } as StoredList<Key>;
}

/** The stored English stands wherever the data is missing, is of another version, or no longer says the same. */
export function restore(english = '', data?: Message): Message {
  return data && isKnown(data) && word(data) === english ? data : verbatim(english);
}

export function restoreList(english: readonly string[], data?: readonly Message[]): Message[] {
  return english.map((text, index) => restore(text, data?.[index]));
}

export function messageIn({ message, messageData }: Partial<Stored<'message'>> = {}): Message {
  return restore(message, messageData);
}

export function warningsIn({ warnings, warningsData }: StoredList<'warnings'>): Message[] {
  return restoreList(warnings, warningsData);
}

export function wordList(english: readonly string[], data: readonly Message[] | undefined, lang: Lang): string[] {
  return restoreList(english, data).map((message) => word(message, lang));
}
