import { word } from '../../judge/messages/words.ts';

/** Replaces each message in a value with its English, so that a test can compare the words. */
export function inEnglish(value) {
  if (Array.isArray(value)) return value.map(inEnglish);
  if (value?.constructor !== Object) return value;
  const keys = Object.keys(value);
  if (typeof value.id === 'string' && keys.every((key) => key === 'id' || key === 'values')) return word(value);
  return Object.fromEntries(keys.map((key) => [key, key.endsWith('Data') ? value[key] : inEnglish(value[key])]));
}
