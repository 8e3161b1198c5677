// What the judge says about a problem's own files. The Korean is model-written.
import { defineMessages } from './message.ts';

/** The programs that a problem can have. */
export const ROLES = defineMessages('role', {
  checker: ['checker', '체커'],
  interactor: ['interactor', '인터랙터'],
  generator: ['generator', '생성기'],
  validator: ['validator', '검증기'],
  reference: ['reference', '모범 답안'],
});

/** What is wrong with a problem's own programs or cases. */
export const PROBLEM_FAULTS = defineMessages('problem', {
  badScore: [
    'it gave the score "<score>", where a number from 0 to <most> belongs',
    '점수는 0 이상 <most> 이하의 수여야 하는데 "<score>" 값을 주었습니다',
  ],
  kattisExit: [
    'exit code <code>, where Kattis has <accepted> and <rejected><said>',
    '종료 코드 <code>, Kattis의 종료 코드는 <accepted>, <rejected>입니다<said>',
  ],
  noPoints: [
    'it exited with <code>, but its stderr does not start with "points"',
    '종료 코드는 <code>인데 표준 에러가 "points"로 시작하지 않습니다',
  ],
  testlibExit: [
    'exit code <code>, where testlib has 0, 1, 2 and 7',
    '종료 코드 <code>, testlib의 종료 코드는 0, 1, 2, 7입니다',
  ],
  outsideFolder: ['The file name <name> leads outside its folder.', '파일 이름이 폴더 밖을 가리킵니다: <name>'],
  noDriver: [
    'The problem has no driver for <language>. Add "driver: { <language>: PATH }" to problems/<id>.yaml, or give this student a score in the assignment file.',
    '이 문제에는 <language> 드라이버가 없습니다. problems/<id>.yaml에 "driver: { <language>: PATH }"를 추가하거나 과제 파일에서 이 학생의 점수를 지정하세요.',
  ],
  driverFails: [
    'The driver <file> fails with the reference too. Fix one of them.\n<cause>',
    '<file> 드라이버가 모범 답안에서도 실패합니다. 둘 중 하나를 고치세요.\n<cause>',
  ],
  checkDriver: [
    'No <language> solution of <problem> passes any case. Check its driver, <file>, with a solution that you trust.',
    '<problem> 문제의 <language> 풀이 중 테스트 케이스를 하나라도 통과한 것이 없습니다. 믿을 수 있는 풀이로 드라이버(<file>)를 확인하세요.',
  ],
  ranWhole: [
    'No <language> solution of <problem> passes any case. The problem has no driver for <language>, so they were run as whole programs.',
    '<problem> 문제의 <language> 풀이 중 테스트 케이스를 하나라도 통과한 것이 없습니다. 이 문제에는 <language> 드라이버가 없어 완전한 프로그램으로 실행했습니다.',
  ],
  function: ['function', '함수'],
  class: ['class', '클래스'],
  cannotCall: [
    'The judge cannot call a <kind> in <language> by itself. Add "driver: { <language>: PATH }" to problems/<id>.yaml.',
    '채점기는 <language>의 <kind>를 직접 호출할 수 없습니다. problems/<id>.yaml에 "driver: { <language>: PATH }"를 추가하세요.',
  ],
  mayBeCrash: [
    'exit code <code> may be a crash. To reject an output, start the message with "wrong answer"',
    '종료 코드(<code>)가 비정상 종료일 수 있습니다. 오답으로 판정하려면 메시지를 "wrong answer"로 시작하세요',
  ],
  notBuilt: ['The <role> <file> does not build.\n<error>', '<role>(<file>) 컴파일에 실패했습니다.\n<error>'],
  failed: ['The <role> <file> failed: <cause><said>', '<role>(<file>) 실행에 실패했습니다: <cause><said>'],
  threadDied: ['a thread died of an exception', '스레드 하나가 예외로 종료되었습니다'],
  noGenerator: ['The problem <id> has no generator.', '<id> 문제에 생성기가 없습니다.'],
  noReference: ['The problem <id> has no reference.', '<id> 문제에 모범 답안이 없습니다.'],
  refused: ['<file> refuses the input: <cause>', '검증기(<file>)가 입력을 거부했습니다: <cause>'],
  invalidInput: ['The input is invalid. <rejection>', '입력이 올바르지 않습니다. <rejection>'],
  invalidGenerated: ['The generated input is invalid. <rejection>', '생성된 입력이 올바르지 않습니다. <rejection>'],
  noneWorks: [
    "No <language> solution works with the problem's own <files>, so the fault may lie there. Fix that code, or put a right <language> solution in solutions/<problem>/ to show that it works.\nThis solution got <verdict>: <cause>",
    '문제의 코드(<files>)와 함께 동작하는 <language> 풀이가 없어 그 코드가 원인일 수 있습니다. 코드를 고치거나, 동작함을 보이려면 solutions/<problem>/에 올바른 <language> 풀이를 넣으세요.\n이 풀이의 판정은 <verdict>입니다: <cause>',
  ],
});

/** Why a case's calls or their answers cannot be used. */
export const CALL_FAULTS = defineMessages('callFault', {
  input: ["The case's input cannot be used: <error>", '테스트 케이스의 입력을 사용할 수 없습니다: <error>'],
  answer: ["The case's answer cannot be used: <error>", '테스트 케이스의 정답을 사용할 수 없습니다: <error>'],
  badLine: ['it has the line <line>, which is not a JSON value.', 'JSON 값이 아닌 줄이 있습니다: <line>'],
  lineCount: ['it must have one line for each call: <count>.', '호출마다 한 줄씩 <count>줄이 있어야 합니다.'],
  ownInput: ['its input cannot be used: <error>', '입력을 사용할 수 없습니다: <error>'],
  printedMore: ['it printed more than its results', '결과 외의 내용을 출력했습니다'],
  threw: [
    'threw <thrown>. If it should, write the case with "throws"',
    '예외가 발생했습니다. <thrown>. 의도한 것이라면 케이스에 "throws"를 쓰세요',
  ],
  undefinedValue: [
    'returned undefined, which not every language can return',
    '모든 언어에서 반환할 수는 없는 undefined를 반환했습니다',
  ],
  tooDeep: ['it is nested more than <depth> levels deep.', '<depth>단계보다 깊게 중첩되어 있습니다.'],
  badJson: ['it is not valid JSON at <rest>. <wanted>', '<rest> 부분이 올바른 JSON이 아닙니다. <wanted>'],
  cutJson: ['it is not valid JSON at its end. <wanted>', '끝부분이 올바른 JSON이 아닙니다. <wanted>'],
  shape: ['it has the wrong shape. <wanted>', '형태가 잘못되었습니다. <wanted>'],
  noCall: ['its output is no call: <error>', '출력이 호출 형식이 아닙니다: <error>'],
  emptyResults: [
    '<names> returned nothing in every case, so a solution that does nothing would pass. Return the answer, or write "returns: null" where nothing is the answer.',
    '<names>: 모든 케이스에서 반환값이 없어 아무것도 하지 않는 풀이도 통과합니다. 답을 반환하거나, 반환값이 없는 것이 정답이라면 "returns: null"을 쓰세요.',
  ],
  functionShape: [
    'It must be one JSON array of the arguments, such as [[1, 2], "a"].',
    '[[1, 2], "a"]처럼 인수를 담은 JSON 배열 하나여야 합니다.',
  ],
  classShape: [
    'It must be one JSON object, such as {"args": [], "steps": [{"call": "push", "args": [1]}]}.',
    '{"args": [], "steps": [{"call": "push", "args": [1]}]}처럼 JSON 객체 하나여야 합니다.',
  ],
});
