// A harness runs in the solution's process, and writes these messages itself. A test finds each in its source.
// The Korean is model-written.
import { defineMessage } from './message.ts';

/** Why a function or a method cannot be called. */
export const REFUSALS = [
  defineMessage('<cause:refusal>. It has: <names>', '<cause>. 찾은 이름: <names>'),
  defineMessage('<cause:refusal>. Found: <names>', '<cause>. 찾은 이름: <names>'),
  defineMessage('<cause:refusal>. It has no function or class.', '<cause>. 함수나 클래스가 하나도 없습니다.'),
  defineMessage('<cause:refusal>. It has no methods', '<cause>. 메서드가 하나도 없습니다'),
  defineMessage('The solution has no <kind:callee> <name:word>', '풀이에 <name> <kind>가 없습니다'),
  defineMessage('The class has no method <name:word>', '클래스에 <name> 메서드가 없습니다'),
  defineMessage('The class <owner:word> has no method <name:word>', '<owner> 클래스에 <name> 메서드가 없습니다'),
  defineMessage('<owner:word> has no <kind:callee> <name:word>', '<owner>에 <name> <kind>가 없습니다'),
  defineMessage(
    '<name:word> is a property, but it must be a method that takes arguments',
    '<name> 속성은 인수를 받는 메서드여야 합니다',
  ),
  defineMessage(
    '<name:word> is not a method, so it takes no arguments',
    '<name> 속성은 메서드가 아니므로 인수를 받을 수 없습니다',
  ),
  defineMessage(
    'The method <name:word> is only in an abstract class or an interface, so it cannot be called',
    '<name> 메서드가 추상 클래스나 인터페이스에만 있습니다',
  ),
  defineMessage(
    '<name:word> is abstract, an interface or an enum, so `new` cannot make one',
    '<name> 타입은 추상 클래스, 인터페이스 또는 열거형이므로 `new`로 만들 수 없습니다',
  ),
  defineMessage(
    'The constructor of the class that holds the function threw: <thrown:crash|text>',
    '함수가 들어 있는 클래스의 생성자에서 예외가 발생했습니다: <thrown>',
  ),
  defineMessage(
    'Before the call, an initializer or a constructor threw <thrown:crash|text>',
    '호출 전에 초기화 코드나 생성자에서 예외가 발생했습니다: <thrown>',
  ),
  defineMessage('the arguments do not fit: <error>', '인수가 맞지 않습니다: <error>'),
  defineMessage(
    'The call has <count:count>, but the solution has only <found>',
    '호출의 인수는 <count>개인데 풀이에는 다음만 있습니다: <found>',
  ),
  defineMessage('<place> does not fit: <error>', '타입이 맞지 않습니다(<place>): <error>'),
];

/** What a case calls. Each Korean word ends in a vowel, which the particle after it needs. */
export const CALLEES = [
  defineMessage('function', '함수'),
  defineMessage('class', '클래스'),
  defineMessage('method', '메서드'),
];

/** Returned values that no answer can be equal to. */
export const UNUSABLE_VALUES = [
  defineMessage('a promise that never settles', '끝나지 않는 Promise'),
  defineMessage('the object itself', '객체 자신'),
  defineMessage('a value that could not be read', '읽을 수 없는 값'),
  defineMessage('a value that threw <name:word> when it was read', '읽을 때 <name> 예외가 발생하는 값'),
  defineMessage('an <type:word> that contains itself', '자기 자신을 포함하는 <type>'),
  defineMessage('a <type:word> that contains itself', '자기 자신을 포함하는 <type>'),
  defineMessage('a Map with a key that is no string or number', '문자열도 숫자도 아닌 키가 있는 Map'),
  defineMessage(
    'a Map that has one key both as a number and as a string',
    '같은 키가 숫자와 문자열로 모두 들어 있는 Map',
  ),
  defineMessage('a map that has the key <key> twice', '<key> 키가 두 번 들어 있는 맵'),
  defineMessage('a map with a key of the class <name>', '<name> 클래스의 키가 있는 맵'),
  defineMessage('a dict with two keys that are the same as text', '문자열로 바꾸면 같아지는 두 키가 있는 dict'),
  defineMessage('a dict with a key that is <key:unusable|text>', '키가 <key>인 dict'),
  defineMessage('a set, which has no order', '순서가 없는 set'),
  defineMessage('a <type>, which has no fixed order: return a List', 'List가 아니라 순서가 일정하지 않은 <type>'),
  defineMessage('a lambda or an object of an anonymous class', '람다 또는 익명 클래스의 객체'),
  defineMessage('an object of the class <name>', '<name> 클래스의 객체'),
  defineMessage('a <type:word>', '<type>'),
  defineMessage('an <type:word>', '<type>'),
];
