// The judge's own sentences in a compile error. The Korean is model-written.
import { defineMessages } from './message.ts';

/** Each is a whole line of a compile error. */
export const BUILD_ERRORS = defineMessages('build', {
  nodeOutside: [
    '<place>: a solution can import only its own files, the libraries in judge.yaml and the modules of Node',
    '<place>: 풀이에서는 자신의 파일, judge.yaml의 라이브러리, Node 모듈만 import할 수 있습니다',
  ],
  nativeOutside: [
    '<place>: a solution can include only its own files, the libraries in judge.yaml and system headers',
    '<place>: 풀이에서는 자신의 파일, judge.yaml의 라이브러리, 시스템 헤더만 include할 수 있습니다',
  ],
  rustOutside: [
    '<place>: a solution can include only its own files and the libraries in judge.yaml',
    '<place>: 풀이에서는 자신의 파일과 judge.yaml의 라이브러리만 포함할 수 있습니다',
  ],
  rustSyntax: ['<place>: rustc cannot parse the code here', '<place>: rustc가 이 위치의 코드를 해석할 수 없습니다'],
  noMain: [
    '<place>: no class has a method "public static void main(String[] args)"',
    '<place>: "public static void main(String[] args)" 메서드가 있는 클래스가 없습니다',
  ],
  noDriverMain: [
    'In the driver <place>, no class has a method "public static void main(String[] args)".',
    '<place> 드라이버에 "public static void main(String[] args)" 메서드가 있는 클래스가 없습니다.',
  ],
  visualCpp: [
    '<name> belongs to Visual C++: use the standard library',
    '<name>: Visual C++ 전용입니다. 표준 라이브러리를 사용하세요',
  ],
  wroteTooMuch: [
    'the build wrote too much: is a large array initialised?',
    '컴파일 결과물이 너무 큽니다. 큰 배열을 초기화했는지 확인하세요',
  ],
  tooLarge: [
    'the program is over <limit>: is a large array initialised?',
    '프로그램 크기가 제한(<limit>)을 넘었습니다. 큰 배열을 초기화했는지 확인하세요',
  ],
  memoryLimit: ['the build took more than <limit> of memory', '컴파일에 쓴 메모리가 제한(<limit>)을 넘었습니다'],
  timeLimit: ['the build took more than <limit>', '컴파일 시간이 제한(<limit>)을 넘었습니다'],
  notDefined: [
    'undefined reference: the solution does not define <name>',
    '정의되지 않은 참조: 풀이에 <name> 정의가 없습니다',
  ],
  driverError: [
    "the problem's driver cannot use the solution: <error>",
    '문제의 드라이버가 풀이를 사용할 수 없습니다: <error>',
  ],
  driverNotBuilt: [
    "the problem's driver cannot be built with the solution",
    '문제의 드라이버를 풀이와 함께 컴파일할 수 없습니다',
  ],
  driverErrors: ["The problem's driver cannot use this solution:", '문제의 드라이버가 이 풀이를 사용할 수 없습니다:'],
  suiteErrors: ['The tests cannot use this solution:', '테스트가 이 풀이를 사용할 수 없습니다:'],
  needsClass: ['- it needs a class <name>', '- <name> 클래스가 필요합니다'],
  needsMember: ['- it needs a <kind> <name> in <owner>', '- <owner>에 다음 선언이 필요합니다: <kind> <name>'],
  needsSymbol: ['- it needs a <kind> <name>', '- 다음 선언이 필요합니다: <kind> <name>'],
});

/** Why a build is a judge error, and not the solution's fault. */
export const BUILD_FAULTS = defineMessages('buildFault', {
  nothingToRun: [
    'The build left nothing to run. In judge.yaml, `build` must write {program}, or `run` use {source}.',
    '빌드 결과에 실행할 것이 없습니다. judge.yaml에서 `build`가 {program}을 만들거나 `run`이 {source}를 써야 합니다.',
  ],
  driverName: [
    'A driver cannot be called <name>. Give it another name.',
    '드라이버의 이름으로 쓸 수 없습니다: <name>. 다른 이름을 쓰세요.',
  ],
  typescript: ['The TypeScript compiler failed: <output>', 'TypeScript 컴파일러가 실패했습니다: <output>'],
  withDriver: [
    "The solution compiles alone, but not with the problem's driver.\n<errors>",
    '풀이만으로는 컴파일되지만 문제의 드라이버와 함께는 컴파일되지 않습니다.\n<errors>',
  ],
  withHarness: [
    'The solution compiles alone, but not with the code that calls it.\n<errors>',
    '풀이만으로는 컴파일되지만 풀이를 호출하는 코드와 함께는 컴파일되지 않습니다.\n<errors>',
  ],
  esbuild: ['esbuild failed: <output>', 'esbuild가 실패했습니다: <output>'],
  javaHarness: [
    'The judge could not compile its own Java code, which needs JDK 8 or later.\n<output>',
    '채점기의 Java 코드를 컴파일하지 못했습니다. JDK 8 이상이 필요합니다.\n<output>',
  ],
  driverSyntax: ["The problem's driver has a syntax error: <error>", '문제의 드라이버에 문법 오류가 있습니다: <error>'],
  providedSyntax: [
    'A file that the problem provides has a syntax error: <error>',
    '문제에서 제공한 파일에 문법 오류가 있습니다: <error>',
  ],
  pythonDriver: [
    "Python cannot compile the problem's driver: <output>",
    'Python이 문제의 드라이버를 컴파일하지 못했습니다: <output>',
  ],
  pythonHarness: ['Python cannot compile the call: <output>', 'Python이 호출 코드를 컴파일하지 못했습니다: <output>'],
  notAgain: [
    'A source that built before does not build now:\n<errors>',
    '전에는 컴파일되던 소스가 지금은 컴파일되지 않습니다:\n<errors>',
  ],
  refusesAll: [
    'The compiler refuses even a correct program. Check its installation, and languages.<language> in judge.yaml.\n<errors>',
    '컴파일러가 올바른 프로그램도 거부합니다. 설치 상태와 judge.yaml의 languages.<language> 설정을 확인하세요.\n<errors>',
  ],
  neverEnded: ['The compiler had not ended after <time>.', '컴파일러가 <time> 안에 끝나지 않았습니다.'],
  signalled: ['The compiler was ended by <signal>.', '컴파일러가 <signal> 시그널로 종료되었습니다.'],
  partCrashed: ['A part of the compiler crashed or was ended by a signal.', '컴파일러의 일부가 비정상 종료되었습니다.'],
  notRun: ['The machine could not run the compiler.', '컴파일러를 실행하지 못했습니다.'],
  noError: [
    'The compiler failed, and named no error in the source.',
    '컴파일러가 실패했지만 소스의 오류는 알리지 않았습니다.',
  ],
  builtBefore: [
    'This source built when it was last graded, but does not build here. Use the earlier toolchain, or add --no-cache to make it a CE.\n<errors>',
    '지난 채점에서는 컴파일된 소스가 여기서는 컴파일되지 않습니다. 이전 컴파일러를 사용하거나, 컴파일 에러로 처리하려면 --no-cache를 추가하세요.\n<errors>',
  ],
});
