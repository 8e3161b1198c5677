// What the judge says about a failed case. The Korean is model-written.
import { defineMessages } from './message.ts';

/** Why a case failed. */
export const FAILURES = defineMessages('failure', {
  outputLimit: ['output passed the limit of <limit>', '출력이 제한(<limit>)을 넘었습니다'],
  moreInput: [
    'Your program asked for more input than this case has',
    '프로그램이 이 케이스에 있는 것보다 많은 입력을 요구했습니다',
  ],
  moreInputAt: [
    'Your program asked for more input at <place>, but this case has no more',
    '프로그램이 <place>에서 입력을 더 요구했지만, 이 케이스에는 남은 입력이 없습니다',
  ],
  memoryLimit: ['memory passed the limit of <limit>', '메모리 사용량이 제한(<limit>)을 넘었습니다'],
  stackLimit: [
    'memory passed the limit of <limit>, as stack: is a recursion endless?',
    '스택이 메모리 제한(<limit>)을 넘었습니다. 재귀가 끝나는지 확인하세요',
  ],
  heapLimit: ['ran out of heap under the limit of <limit>', '메모리 제한(<limit>) 안에서 힙이 부족했습니다'],
  cpuLimit: ['CPU time passed the limit of <limit>', 'CPU 시간이 제한(<limit>)을 넘었습니다'],
  wallLimit: [
    'wall time passed the limit of <limit>: it slept or waited',
    '실제 경과 시간이 제한(<limit>)을 넘었습니다. 프로그램이 멈춰 있거나 무언가를 기다렸습니다',
  ],
  exitCode: [
    'the program should end with exit code <expected>, but it ended with <actual>',
    '프로그램이 종료 코드 <expected>(으)로 끝나야 하는데 <actual>(으)로 끝났습니다',
  ],
  threads: ['started too many threads', '스레드를 너무 많이 만들었습니다'],
  scratch: ['wrote too much to its scratch folder', '임시 폴더에 너무 많은 데이터를 썼습니다'],
  notWritten: ['did not write <file> as a regular file', '<file> 파일을 일반 파일로 작성하지 않았습니다'],
  fileLimit: ['<file> passed the output limit of <limit>', '<file> 파일이 출력 제한(<limit>)을 넘었습니다'],
  emptyFile: ['<file> is empty', '<file> 파일이 비어 있습니다'],
  wrongFile: ['<file>, <difference>', '<file> 파일, <difference>'],
  extraResult: [
    'expected no more output after the last result, got <actual>',
    '마지막 결과 뒤에 출력이 더 있습니다: <actual>',
  ],
  call: ['<call> <outcome>', '<call> 호출: <outcome>'],
  step: ['step <step>: <call> <outcome>, after <earlier>', '<step>단계, <call> 호출: <outcome>. 앞선 호출: <earlier>'],
});

/** What a checker says about an output. */
export const DIFFERENCES = defineMessages('difference', {
  nothing: ['printed nothing', '아무것도 출력하지 않았습니다'],
  onlyPrompts: ['printed nothing but prompts', '안내 문구 외에는 아무것도 출력하지 않았습니다'],
  endedEarly: [
    'line <line>: output ended early, expected <expected>',
    '<line>번째 줄: 출력이 일찍 끝났습니다. 이어서 나와야 할 값은 <expected>입니다',
  ],
  extraOutput: [
    'line <line>: expected no more output, got <actual>',
    '<line>번째 줄: 출력이 끝나야 하는데 더 출력했습니다: <actual>',
  ],
  mismatch: [
    'line <line>: expected <expected>, got <actual>',
    '<line>번째 줄: 정답은 <expected>인데 출력은 <actual>입니다',
  ],
  noReason: ['rejected, with no reason given', '오답으로 판정되었으며, 이유는 제공되지 않았습니다'],
  partlyRight: ['partly right', '부분적으로 맞았습니다'],
  noPoints: ['no points', '점수를 받지 못했습니다'],
});

/** What was looked for in an output, and not found. */
export const SEARCHES = defineMessages('search', {
  missing: ['the output should contain <wanted>, but it does not', '출력에 있어야 할 내용이 없습니다: <wanted>'],
  nothing: [
    'the output should contain <wanted>, but the program printed nothing',
    '아무것도 출력하지 않았습니다. 출력에 있어야 할 내용: <wanted>',
  ],
  otherCase: [
    'the output should contain <wanted>, with the same capital and small letters',
    '대소문자가 다릅니다. 출력에 있어야 할 내용: <wanted>',
  ],
  text: ['the text <text>', '문자열 <text>'],
  word: ['<text> as a whole word or number', '다른 단어나 수의 일부가 아닌 <text>'],
  line: ['a line that is exactly <text>', '내용이 정확히 <text>인 줄'],
  lineStart: ['a line that starts with <text>', '<text>(으)로 시작하는 줄'],
  lineEnd: ['a line that ends with <text>', '<text>(으)로 끝나는 줄'],
  pattern: ['text that fits the pattern <pattern> (a regular expression)', '패턴(정규 표현식) <pattern>에 맞는 문자열'],
  tooLong: [
    'An output of <size> is too long to search for the pattern <pattern>. Simplify the pattern, or lower the output limit.',
    '출력(<size>)이 너무 길어서 패턴 <pattern>을(를) 찾을 수 없습니다. 패턴을 단순하게 하거나 출력 제한을 낮추세요.',
  ],
});

/** The names of what cannot be seen in an output. */
export const SPACES = defineMessages('space', {
  space: ['a space', '공백'],
  tab: ['a tab', '탭'],
  lineBreak: ['a line break', '줄바꿈'],
  verticalTab: ['a vertical tab', '수직 탭'],
  formFeed: ['a form feed', '폼 피드'],
  carriageReturn: ['a carriage return', '캐리지 리턴'],
  end: ['the end of the output', '출력의 끝'],
});

/** How a program crashed. */
export const CRASHES = defineMessages('crash', {
  placed: ['<what> at <place>', '<what> (위치: <place>)'],
});

/** How a program ended, where the runtime's own words do not say it. */
export const ENDINGS = defineMessages('ending', {
  exitCode: ['exit code <code>', '종료 코드 <code>'],
  signal: ['<signal> (<cause>)', '<signal> (<cause>)'],
  signalled: ['<signal>: <exception>', '<signal>: <exception>'],
  inDriver: ["<exception> (in the problem's driver)", '<exception> (문제의 드라이버에서)'],
  driverAssertion: ["An assertion failed in the problem's driver", '문제의 드라이버에서 assert가 실패했습니다'],
});

/** What a signal usually means. */
export const SIGNAL_CAUSES = defineMessages('signalCause', {
  memory: ['invalid memory access', '잘못된 메모리 접근'],
  arithmetic: ['division by zero, or another arithmetic fault', '0으로 나누기 등의 산술 오류'],
  aborted: ['aborted', '비정상 종료'],
  instruction: [
    'illegal instruction; often a function that returns no value',
    '잘못된 명령어, 주로 값을 반환하지 않는 함수가 원인',
  ],
  fileSize: ['wrote too large a file', '너무 큰 파일을 씀'],
});

/** Advice that follows a failure. */
export const HINTS = defineMessages('hint', {
  useStdio: [
    'It opens a file, but the input comes on stdin and the answer goes to stdout',
    '코드가 파일을 열고 있습니다. 입력은 표준 입력으로 받고, 답은 표준 출력으로 출력하세요',
  ],
  onlyPrompts: [
    'It prints more than the answer. Only a prompt before a read, and a label such as "Sum =", are ignored',
    '답 이외의 내용을 출력합니다. 입력을 읽기 전의 안내 문구와 "합 =" 같은 이름표만 무시됩니다',
  ],
  prompt: [
    'It prints a prompt or a label with the answer: print the answer alone',
    '답과 함께 안내 문구를 출력합니다. 답만 출력하세요',
  ],
  denied: [
    'A solution may not use other files, the network or other processes',
    '풀이에서는 다른 파일, 네트워크, 다른 프로세스를 사용할 수 없습니다',
  ],
  noBrowser: [
    'There is no browser here: read stdin, and print with console.log',
    '채점 환경은 브라우저가 아닙니다. 표준 입력을 읽고 console.log로 출력하세요',
  ],
  threadDied: [
    'A thread died of an exception, which stderr shows',
    '스레드 하나가 예외로 종료되었습니다. 표준 에러를 확인하세요',
  ],
  reopensStdout: [
    'Each time /dev/stdout is opened for writing, what was printed before is erased: print in the usual way',
    '/dev/stdout을 쓰기용으로 열 때마다 앞서 출력한 내용이 지워집니다. 일반적인 방법으로 출력하세요',
  ],
  topLevelAwait: [
    'A top-level await never ended: does it wait for more input than there is?',
    '최상위 await가 끝나지 않았습니다. 주어진 것보다 많은 입력을 기다리는지 확인하세요',
  ],
  recursionLimit: [
    'Python stops early unless sys.setrecursionlimit is called',
    'sys.setrecursionlimit을 호출하지 않으면 Python은 깊은 재귀를 일찍 중단합니다',
  ],
  voidMain: [
    'A `void main` leaves its exit code to chance: declare `int main`',
    '`void main`은 종료 코드가 정해지지 않습니다. `int main`으로 선언하세요',
  ],
  smallStack: [
    'This machine limits the stack to <limit>, so deep recursion may be the cause',
    '이 컴퓨터의 스택 제한은 <limit>이므로 깊은 재귀가 원인일 수 있습니다',
  ],
  flush: ['Does it flush its output before it reads?', '입력을 읽기 전에 출력 버퍼를 비우는지(flush) 확인하세요'],
});

/** A failure with its advice. */
export const HINTED = defineMessages('hinted', {
  hinted: ['<failure>. <hint>', '<failure>. <hint>'],
});
