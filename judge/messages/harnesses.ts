// A harness runs in the solution's process, and sends these ids and values itself. A test finds each id in its source.
// The Korean is model-written.
import { defineMessages } from './message.ts';

/** Why a function or a method cannot be called. */
export const REFUSALS = defineMessages('refusal', {
  noFunction: ['The solution has no function <name>. <found>', '풀이에 <name> 함수가 없습니다. <found>'],
  noClass: ['The solution has no class <name>. <found>', '풀이에 <name> 클래스가 없습니다. <found>'],
  noMethod: ['The class has no method <name>. <found>', '클래스에 <name> 메서드가 없습니다. <found>'],
  classLacks: ['The class <owner> has no method <name>. <found>', '<owner> 클래스에 <name> 메서드가 없습니다. <found>'],
  lacksFunction: [
    '<owner> has no function <name>. Found: <names>',
    '<owner>에 <name> 함수가 없습니다. 찾은 이름: <names>',
  ],
  lacksClass: ['<owner> has no class <name>. Found: <names>', '<owner>에 <name> 클래스가 없습니다. 찾은 이름: <names>'],
  lacksMethod: [
    '<owner> has no method <name>. Found: <names>',
    '<owner>에 <name> 메서드가 없습니다. 찾은 이름: <names>',
  ],
  noJavaMethod: ['The solution has no method <name><others>', '풀이에 <name> 메서드가 없습니다<others>'],
  noJavaClass: ['The solution has no class <name><others>', '풀이에 <name> 클래스가 없습니다<others>'],
  alsoHas: ['. It has: <names>', '. 찾은 이름: <names>'],
  abstractMethod: [
    'The method <name> is only in an abstract class or an interface, so it cannot be called',
    '<name> 메서드가 추상 클래스나 인터페이스에만 있습니다',
  ],
  none: ['none', '없음'],
  has: ['It has: <names>', '찾은 이름: <names>'],
  solutionHas: ['It has: <names>.', '찾은 이름: <names>.'],
  hasNothing: ['It has no function or class.', '함수나 클래스가 하나도 없습니다.'],
  hasNoMethods: ['It has no methods', '메서드가 하나도 없습니다'],
  property: [
    '<name> is a property, but it must be a method that takes arguments',
    '<name> 속성은 인수를 받는 메서드여야 합니다',
  ],
  notMethod: [
    '<name> is not a method, so it takes no arguments',
    '<name> 속성은 메서드가 아니므로 인수를 받을 수 없습니다',
  ],
  abstractClass: [
    '<name> is abstract, an interface or an enum, so `new` cannot make one',
    '<name> 타입은 추상 클래스, 인터페이스 또는 열거형이므로 `new`로 만들 수 없습니다',
  ],
  holderThrew: [
    'The constructor of the class that holds the function threw: <thrown>',
    '함수가 들어 있는 클래스의 생성자에서 예외가 발생했습니다: <thrown>',
  ],
  solutionFailed: ['Solution() failed with <thrown>', 'Solution()에서 예외가 발생했습니다: <thrown>'],
  setUpThrew: [
    'Before the call, an initializer or a constructor threw <thrown>',
    '호출 전에 초기화 코드나 생성자에서 예외가 발생했습니다: <thrown>',
  ],
  loadFailed: [
    '<error>, after the file failed with <thrown>',
    '<error>. 그 전에 파일 실행 중 예외가 발생했습니다: <thrown>',
  ],
  wrongArguments: ['the arguments do not fit: <error>', '인수가 맞지 않습니다: <error>'],
  oneArgument: [
    'The call has 1 argument, but the solution has only <found>',
    '호출의 인수는 1개인데 풀이에는 다음만 있습니다: <found>',
  ],
  argumentCount: [
    'The call has <count> arguments, but the solution has only <found>',
    '호출의 인수는 <count>개인데 풀이에는 다음만 있습니다: <found>',
  ],
  misfit: [
    'Argument <number> of <signature> does not fit: <error>',
    '<signature>의 <number>번째 인수가 맞지 않습니다: <error>',
  ],
  cannotHold: ['the type <type> cannot hold <value><advice>', '<type> 타입에 담을 수 없는 값입니다: <value><advice>'],
  constants: ['; its constants are <names>', '. 쓸 수 있는 상수: <names>'],
  keys: [
    "; the keys must be the names of a constructor's parameters: <lists>",
    '. 키는 생성자 매개변수의 이름이어야 합니다: <lists>',
  ],
  constructorThrew: ['the constructor of <type> threw <thrown>', '<type> 생성자에서 예외가 발생했습니다: <thrown>'],
  and: [' and ', ', '],
  or: [' or ', ' 또는 '],
});

/** Returned values that no answer can be equal to. */
export const UNUSABLE_VALUES = defineMessages('unusable', {
  pending: ['a promise that never settles', '끝나지 않는 Promise'],
  itself: ['the object itself', '객체 자신'],
  unreadable: ['a value that could not be read', '읽을 수 없는 값'],
  threw: ['a value that threw <name> when it was read', '읽을 때 <name> 예외가 발생하는 값'],
  tooDeep: ['a value that is nested more than <depth> levels deep', '<depth>단계보다 깊게 중첩된 값'],
  cyclicObject: ['an object that contains itself', '자기 자신을 포함하는 객체'],
  cyclic: ['a <type> that contains itself', '자기 자신을 포함하는 <type>'],
  listCycle: ['a linked list with a cycle', '사이클이 있는 연결 리스트'],
  treeCycle: ['a tree with a cycle', '사이클이 있는 트리'],
  notNode: ['a value that is not a <type>', '<type> 타입이 아닌 값'],
  mapKey: ['a Map with a key that is no string or number', '문자열도 숫자도 아닌 키가 있는 Map'],
  mapKeyTwice: [
    'a Map that has one key both as a number and as a string',
    '같은 키가 숫자와 문자열로 모두 들어 있는 Map',
  ],
  keyTwice: ['a map that has the key <key> twice', '<key> 키가 두 번 들어 있는 맵'],
  keyClass: ['a map with a key of the class <name>', '<name> 클래스의 키가 있는 맵'],
  dictKeyTwice: ['a dict with two keys that are the same as text', '문자열로 바꾸면 같아지는 두 키가 있는 dict'],
  dictKey: ['a dict with a key that is <key>', '키가 <key>인 dict'],
  set: ['a set, which has no order', '순서가 없는 set'],
  unordered: ['a <type>, which has no fixed order: return a List', 'List가 아니라 순서가 일정하지 않은 <type>'],
  anonymous: ['a lambda or an object of an anonymous class', '람다 또는 익명 클래스의 객체'],
  class: ['the class <name>', '<name> 클래스'],
  object: ['an object of the class <name>', '<name> 클래스의 객체'],
  a: ['a <type>', '<type>'],
  an: ['an <type>', '<type>'],
});
