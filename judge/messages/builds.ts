// The judge's own sentences in a compile error. The Korean is model-written.
import { defineMessage } from './message.ts';

/** Each is a whole line of a compile error. */
export const BUILD_ERRORS = {
  nodeOutside: defineMessage(
    '<place>: a solution can import only its own files, the libraries in judge.yaml and the modules of Node',
    '<place>: 풀이에서는 자신의 파일, judge.yaml의 라이브러리, Node 모듈만 import할 수 있습니다',
  ),
  nativeOutside: defineMessage(
    '<place>: a solution can include only its own files, the libraries in judge.yaml and system headers',
    '<place>: 풀이에서는 자신의 파일, judge.yaml의 라이브러리, 시스템 헤더만 include할 수 있습니다',
  ),
  rustOutside: defineMessage(
    '<place>: a solution can include only its own files and the libraries in judge.yaml',
    '<place>: 풀이에서는 자신의 파일과 judge.yaml의 라이브러리만 포함할 수 있습니다',
  ),
  rustSyntax: defineMessage(
    '<place>: rustc cannot parse the code here',
    '<place>: rustc가 이 위치의 코드를 해석할 수 없습니다',
  ),
  noMain: defineMessage(
    '<place>: no class has a method "public static void main(String[] args)"',
    '<place>: "public static void main(String[] args)" 메서드가 있는 클래스가 없습니다',
  ),
  noDriverMain: defineMessage(
    'In the driver <place>, no class has a method "public static void main(String[] args)".',
    '<place> 드라이버에 "public static void main(String[] args)" 메서드가 있는 클래스가 없습니다.',
  ),
  visualCpp: defineMessage(
    '<name:word> belongs to Visual C++: use the standard library',
    '<name>: Visual C++ 전용입니다. 표준 라이브러리를 사용하세요',
  ),
  wroteTooMuch: defineMessage(
    'the build wrote too much: is a large array initialised?',
    '컴파일 결과물이 너무 큽니다. 큰 배열을 초기화했는지 확인하세요',
  ),
  tooLarge: defineMessage(
    'the program is over <limit:amount>: is a large array initialised?',
    '프로그램 크기가 제한(<limit>)을 넘었습니다. 큰 배열을 초기화했는지 확인하세요',
  ),
  memoryLimit: defineMessage(
    'the build took more than <limit:amount> of memory',
    '컴파일에 쓴 메모리가 제한(<limit>)을 넘었습니다',
  ),
  timeLimit: defineMessage('the build took more than <limit:amount>', '컴파일 시간이 제한(<limit>)을 넘었습니다'),
  notDefined: defineMessage(
    'undefined reference: the solution does not define <name>',
    '정의되지 않은 참조: 풀이에 <name> 정의가 없습니다',
  ),
  driverError: defineMessage(
    "the problem's driver cannot use the solution: <error>",
    '문제의 드라이버가 풀이를 사용할 수 없습니다: <error>',
  ),
  driverNotBuilt: defineMessage(
    "the problem's driver cannot be built with the solution",
    '문제의 드라이버를 풀이와 함께 컴파일할 수 없습니다',
  ),
  driverErrors: defineMessage(
    "The problem's driver cannot use this solution:",
    '문제의 드라이버가 이 풀이를 사용할 수 없습니다:',
  ),
  needsClass: defineMessage('- it needs a class <name>', '- <name> 클래스가 필요합니다'),
  needsMember: defineMessage(
    '- it needs a <kind:word> <name> in <owner>',
    '- <owner>에 다음 선언이 필요합니다: <kind> <name>',
  ),
  needsSymbol: defineMessage('- it needs a <kind:word> <name>', '- 다음 선언이 필요합니다: <kind> <name>'),
};
