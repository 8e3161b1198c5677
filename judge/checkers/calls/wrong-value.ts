import { contentOf } from '../../files/content.ts';
import { PARTS } from '../../messages/calls.ts';
import type { Message, Part } from '../../messages/message.ts';
import { word } from '../../messages/words.ts';
import type { Difference } from '../../model/report/report.ts';
import { differenceAt } from '../compare/difference.ts';
import { ABSENT, type ValueMismatch } from './equality.ts';
import { mapLike, nameKind, shorten, showValue, type Value, type ValuePath, writeKey } from './values.ts';
import type { Wording } from './wording.ts';

export const SHOWN_CHARACTERS = 60;

/** Says what was returned and what was expected. Where that does not show the difference at a glance, it says where. */
export function describeWrongValue(actual: Value, expected: Value, mismatch: ValueMismatch, say: Wording): Message {
  const texts = [actual, expected].map(showValue);
  const [got = '', wanted = ''] = texts.map((text) => shorten(text, SHOWN_CHARACTERS));
  const { path } = mismatch;
  const isLong = texts.some((text) => text.length > SHOWN_CHARACTERS);
  const isInShortList = path.length === 1 && typeof path[0] === 'number' && !isLong;
  if (path.length === 0 || isInShortList)
    return say.wrongValue({ actual: got, expected: addRemark(wanted, mismatch, say) });
  return say.wrongPart({ actual: got, expected: wanted, part: describePart(mismatch, say) });
}

/** Shows both values, split where they first differ. */
export function markDifference(actual: Value, expected: Value, mismatch: ValueMismatch): Difference {
  const shared = sharedStart(mismatch);
  const offsetIn = (value: Value): number => Buffer.byteLength(showUpTo(value, mismatch.path) + shared);
  const offsets = { outputOffset: offsetIn(actual), answerOffset: offsetIn(expected) };
  return differenceAt(offsets, contentOf(showValue(actual)), contentOf(showValue(expected)));
}

function describePart(mismatch: ValueMismatch, say: Wording): Message {
  const { path, actual, expected } = mismatch;
  const steps = path.map((key) => `[${shorten(JSON.stringify(key), 30)}]`);
  const place = steps.length > 12 ? `${steps.slice(0, 6).join('')}…${steps.slice(-6).join('')}` : steps.join('');
  const show = (value: Value): string => shorten(showValue(value), SHOWN_CHARACTERS);
  if (actual === ABSENT) return PARTS.missing({ place });
  if (expected === ABSENT) return PARTS.extra({ place });
  return PARTS.different({ place, actual: show(actual), expected: addRemark(show(expected), mismatch, say) });
}

/** Follows the shown expected value with a remark, where the returned one is of another kind. */
function addRemark(value: string, { path, actual, expected }: ValueMismatch, say: Wording): Part {
  if (actual === ABSENT || expected === ABSENT || word(nameKind(actual)) === word(nameKind(expected))) return value;
  if (actual === undefined || actual === null) return path.length === 0 ? say.noReturn({ value }) : value;
  return expected === null ? value : say.otherKind({ value, actual: nameKind(actual), expected: nameKind(expected) });
}

/** The text that two different strings both start with, as it is shown. */
function sharedStart({ actual, expected }: ValueMismatch): string {
  if (typeof actual !== 'string' || typeof expected !== 'string') return '';
  let length = 0;
  while (length < actual.length && actual[length] === expected[length]) length++;
  return JSON.stringify(actual.slice(0, length).replace(/[\ud800-\udbff]$/, '')).slice(0, -1);
}

/** The start of `showValue(value)`, up to the part at `path`, or up to the bracket before which that part is missing. */
function showUpTo(value: Value, [key, ...rest]: ValuePath): string {
  if (key === undefined || !(Array.isArray(value) || value instanceof Map)) return '';
  const index = Array.isArray(value) ? Number(key) : [...value.keys()].indexOf(String(key));
  if (index < 0 || (Array.isArray(value) && index >= value.length)) return showValue(value).slice(0, -1);
  const earlier = Array.isArray(value) ? [...value].slice(0, index) : mapLike(value, [...value].slice(0, index));
  const start = showValue(earlier).slice(0, -1) + (index > 0 ? ', ' : '');
  if (Array.isArray(value)) return start + showUpTo(value[index], rest);
  return `${start}${writeKey(value, String(key), 'shown')}: ${showUpTo(value.get(String(key)), rest)}`;
}
