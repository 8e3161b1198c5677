import { word } from '../../judge/messages/words.ts';

/** Replaces each message in a value with its English, so that a test can compare the words. */
export function inEnglish(value) {
  if (Array.isArray(value)) return value.map(inEnglish);
  if (value?.constructor !== Object) return value;
  const keys = Object.keys(value);
  if (typeof value.id === 'string' && keys.every((key) => key === 'id' || key === 'values')) return word(value);
  return Object.fromEntries(keys.map((key) => [key, key.endsWith('Data') ? value[key] : inEnglish(value[key])]));
}

/** Writes each message in a harness's line as its English. */
export function worded(line) {
  const [, kind, json] = /^(invalid|error) (.*)/.exec(line) ?? [];
  return kind ? `${kind} ${JSON.stringify(inEnglish(JSON.parse(json)))}` : line;
}
