// What the judge says about a call of a function or a method. The Korean is model-written.
import { defineMessages } from './message.ts';

/** What a call did. Each goes on from the call, as in "f(1) returned 1, expected 2". */
export const OUTCOMES = defineMessages('outcome', {
  noReturn: ['did not return: the program ended first', '값을 반환하기 전에 프로그램이 종료되었습니다'],
  notCalled: ['could not be called: <thrown>', '호출할 수 없습니다. <thrown>'],
  threwOther: [
    'threw <thrown>, expected it to throw <names>',
    '발생한 예외는 <thrown>입니다. 기대한 예외는 <names>입니다',
  ],
  slipped: [
    'threw <thrown>, which shows broken or unwritten code and so does not count',
    '발생한 예외는 <thrown>입니다. 잘못되었거나 아직 작성하지 않은 코드에서 나온 예외는 인정되지 않습니다',
  ],
  threw: ['threw <thrown>', '예외가 발생했습니다. <thrown>'],
  wrongPart: [
    'returned <actual>, expected <expected>: <part>',
    '반환값은 <actual>인데 정답은 <expected>입니다. <part>',
  ],
  wrongValue: ['returned <actual>, expected <expected>', '반환값은 <actual>인데 정답은 <expected>입니다'],
  notThrown: ['<result>, expected it to throw <names>', '<result>. 기대한 예외는 <names>입니다'],
  wrongResult: ['<result>, expected <expected>', '<result>. 정답은 <expected>입니다'],
});

/** What a call gave, where it cannot be compared with the answer. */
export const RESULTS = defineMessages('result', {
  notJson: ['gave <text>, which is not a JSON value', '결과가 JSON 값이 아닙니다: <text>'],
  tooDeep: [
    'returned a value that is nested more than <depth> levels deep',
    '반환값이 <depth>단계보다 깊게 중첩되어 있습니다',
  ],
  tooLarge: ['returned far too large a value, <text>', '반환값이 지나치게 큽니다: <text>'],
  returned: ['returned <what>', '반환값은 <what>입니다'],
});

/** With `inPlace`, these take the place of the messages above that have the same names. */
export const IN_PLACE = defineMessages('inPlace', {
  wrongPart: [
    'left the argument as <actual>, expected <expected>: <part>',
    '호출 뒤의 인수는 <actual>인데 정답은 <expected>입니다. <part>',
  ],
  wrongValue: [
    'left the argument as <actual>, expected <expected>',
    '호출 뒤의 인수는 <actual>인데 정답은 <expected>입니다',
  ],
  tooDeep: [
    'left the argument nested more than <depth> levels deep',
    '호출 뒤의 인수가 <depth>단계보다 깊게 중첩되어 있습니다',
  ],
  tooLarge: ['left far too large a value in the argument, <text>', '호출 뒤의 인수가 지나치게 큽니다: <text>'],
  returned: ['left the argument as <what>', '호출 뒤의 인수는 <what>입니다'],
  noReturn: ['<value> (what the function returns does not count)', '<value>(반환값은 채점하지 않습니다)'],
  otherKind: ['<value> (<actual> in place of <expected>)', '<value>(<expected> 대신 <actual>)'],
});

/** Where a returned value differs from the answer. */
export const PARTS = defineMessages('part', {
  missing: ['<place> is missing', '<place> 항목이 없습니다'],
  extra: ['<place> should not be there', '<place> 항목은 없어야 합니다'],
  different: ['<place> is <actual>, expected <expected>', '<place> 항목은 <actual>인데 정답은 <expected>입니다'],
});

/** An expected value, with a remark on the returned one. */
export const REMARKED = defineMessages('remark', {
  noReturn: ['<value> (is a return missing?)', '<value>(return 누락 여부 확인 필요)'],
  otherKind: ['<value> (<actual> in place of <expected>)', '<value>(<expected> 대신 <actual> 반환)'],
});

/** The kinds of values. */
export const KINDS = defineMessages('kind', {
  list: ['a list', '리스트'],
  map: ['a map', '맵'],
  number: ['a number', '숫자'],
  string: ['a string', '문자열'],
  boolean: ['a boolean', '불리언'],
  exception: ['an exception', '이름 없는 예외'],
});

/** The exceptions that a case accepts. */
export const EXCEPTION_NAMES = defineMessages('exceptionName', {
  any: ['an exception', '임의의 예외'],
  either: ['<first> or <rest>', '<first> 또는 <rest>'],
});
