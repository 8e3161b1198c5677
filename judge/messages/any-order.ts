// The Korean is model-written.
import { defineMessages } from './message.ts';

/** What differs, where the order does not count. */
export const ANY_ORDER = defineMessages('anyOrder', {
  extraLine: [
    'the line <line> is one too many (any order is accepted)',
    '<line> 줄이 정답보다 많습니다(순서는 상관없습니다)',
  ],
  missingLine: ['the line <line> is missing (any order is accepted)', '<line> 줄이 빠졌습니다(순서는 상관없습니다)'],
  extraItem: ['<item> is one too many (any order is accepted)', '<item> 항목이 정답보다 많습니다(순서는 상관없습니다)'],
  missingItem: ['<item> is missing (any order is accepted)', '<item> 항목이 빠졌습니다(순서는 상관없습니다)'],
});
