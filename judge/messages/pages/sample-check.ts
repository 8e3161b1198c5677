// The sentences of the part of a handout's page that checks the samples. The Korean is model-written.
import type { Lang } from '../message.ts';

/** Why the page gives no verdict. Each sentence may name one detail, such as a module. */
const REASONS = {
  checker: {
    en: () => 'This page cannot check the samples, because a checker program decides which outputs are right.',
    ko: () => '이 문제는 체커 프로그램이 정답을 판정하므로 이 페이지에서 예제를 확인할 수 없습니다.',
  },
  interactor: {
    en: () => 'This page cannot check the samples, because the problem is interactive.',
    ko: () => '인터랙티브 문제이므로 이 페이지에서 예제를 확인할 수 없습니다.',
  },
  driver: {
    en: () => "This page cannot check the samples, because the problem's own main program runs your code.",
    ko: () => '문제에 딸린 메인 프로그램이 코드를 실행하므로 이 페이지에서 예제를 확인할 수 없습니다.',
  },
  noSamples: {
    en: () => 'This problem has no samples to check.',
    ko: () => '이 문제에는 확인할 예제가 없습니다.',
  },
  noAnswer: {
    en: () => 'This page does not have the answer of this sample.',
    ko: () => '이 페이지에는 이 예제의 정답이 없습니다.',
  },
  sampleFiles: {
    en: () => 'This sample reads or writes files, and this page has no files.',
    ko: () => '이 예제는 파일을 읽거나 쓰는데, 이 페이지에서는 파일을 쓸 수 없습니다.',
  },
  prompts: {
    en: (difference) =>
      `This page cannot tell your prompts from your answer, as the judge can. With the prompts, the output differs. ${difference}`,
    ko: (difference) =>
      `이 페이지는 채점기와 달리 안내 문구와 답을 구별할 수 없습니다. 안내 문구를 포함한 출력은 정답과 다릅니다. ${difference}`,
  },
  language: {
    en: (file) => `This page runs only TypeScript and JavaScript, so it cannot run ${file}.`,
    ko: (file) => `이 페이지는 TypeScript와 JavaScript만 실행하므로 이 파일은 실행할 수 없습니다: ${file}`,
  },
  largeSource: {
    en: (size) => `This page runs only code that is smaller than ${size}.`,
    ko: (size) => `이 페이지는 ${size}보다 작은 코드만 실행합니다.`,
  },
  encoding: {
    en: (file) => `This page cannot read ${file}. Save it as UTF-8, or paste its text.`,
    ko: (file) => `파일을 읽을 수 없습니다: ${file}. UTF-8로 저장하거나 내용을 붙여 넣으세요.`,
  },
  syntax: {
    en: (error) => `This page cannot read the code as TypeScript or JavaScript, and runs no other language. ${error}`,
    ko: (error) => `코드를 TypeScript나 JavaScript로 읽을 수 없습니다. 다른 언어는 실행하지 않습니다. ${error}`,
  },
  otherLanguage: {
    en: (name) =>
      `This looks like ${name}. This page runs TypeScript and JavaScript, and runs no other language. It cannot say whether your code is right.`,
    ko: (name) =>
      `${name} 코드로 보입니다. 이 페이지는 TypeScript와 JavaScript만 실행하므로 코드가 맞는지 알 수 없습니다.`,
  },
  dialect: {
    en: () =>
      'This code means one thing in TypeScript and another in JavaScript. Choose its file, whose name tells the language.',
    ko: () => '이 코드는 TypeScript일 때와 JavaScript일 때 뜻이 다릅니다. 언어를 알 수 있도록 파일을 선택하세요.',
  },
  runtime: {
    en: () => "This page cannot run this language as your teacher's judge does.",
    ko: () => '이 페이지는 이 언어를 선생님의 채점기와 같은 방식으로 실행할 수 없습니다.',
  },
  newer: {
    en: (version) =>
      `Your code has syntax or a regular expression that is newer than the judge's Node ${version}, so it may fail there.`,
    ko: (version) =>
      `채점기의 Node ${version}보다 새로운 문법이나 정규 표현식을 사용했으므로 채점할 때 실패할 수 있습니다.`,
  },
  stopped: {
    en: () => 'You stopped the check.',
    ko: () => '확인을 중지했습니다.',
  },
  module: {
    en: (name) => `This page does not have the module ${name}.`,
    ko: (name) => `이 페이지에 없는 모듈입니다: ${name}`,
  },
  feature: {
    en: (name) => `Your code uses ${name}, which this page does not have.`,
    ko: (name) => `이 페이지에 없는 기능을 사용했습니다: ${name}`,
  },
  file: {
    en: (name) => `Your code opens the file ${name}, and this page has no files. It has only the standard input.`,
    ko: (name) => `코드가 파일을 엽니다: ${name}. 이 페이지에서는 표준 입력만 읽을 수 있습니다.`,
  },
  format: {
    en: () =>
      'Your code prints a value, such as a promise or an error, that this page cannot write exactly as Node does.',
    ko: () => '프로미스나 오류처럼 이 페이지가 Node와 똑같이 표시할 수 없는 값을 출력했습니다.',
  },
  sort: {
    en: () =>
      'The function that you give to sort() does not define one order, so this browser may sort differently from Node. It should return a negative number, zero or a positive number.',
    ko: () =>
      'sort()에 넘긴 함수가 순서를 하나로 정하지 않아 이 브라우저와 Node의 결과가 다를 수 있습니다. 음수, 0, 양수 중 하나를 반환해야 합니다.',
  },
  stack: {
    en: () =>
      "Your code filled the browser's stack. The judge has a larger one, so only an endless recursion must fail.",
    ko: () => '브라우저의 스택이 가득 찼습니다. 채점기의 스택은 더 크므로 무한 재귀가 아니라면 통과할 수도 있습니다.',
  },
  memory: {
    en: () => 'Your code asked for more memory than the browser gives.',
    ko: () => '코드가 브라우저가 허용하는 것보다 많은 메모리를 요청했습니다.',
  },
  time: {
    en: (time) => `This page stopped your code after ${time}. It may be too slow, or it may never end.`,
    ko: (time) => `${time} 후에 실행을 멈췄습니다. 코드가 너무 느리거나 끝나지 않는 것일 수 있습니다.`,
  },
  output: {
    en: (size) => `This page stopped your code, because it printed more than ${size}.`,
    ko: (size) => `출력이 ${size}보다 많아 실행을 멈췄습니다.`,
  },
  failure: {
    en: (error) => `The check failed in this browser. This says nothing about your code. ${error}`,
    ko: (error) => `이 브라우저에서 확인에 실패했습니다. 코드가 틀렸다는 뜻은 아닙니다. ${error}`,
  },
} satisfies Record<string, Record<Lang, (detail: string) => string>>;

const LABELS = {
  heading: { en: 'Check the samples', ko: '예제 확인' },
  scope: {
    en: "This page checks only the samples. The judge also has hidden cases. Times here are not the judge's times, and this page does not check memory or types. Your code stays on this computer.",
    ko: '이 페이지는 예제만 확인합니다. 채점에는 숨겨진 테스트도 쓰입니다. 여기의 시간은 채점기의 시간과 다르며, 메모리와 타입은 검사하지 않습니다. 코드는 이 컴퓨터 밖으로 나가지 않습니다.',
  },
  source: {
    en: 'Paste your TypeScript or JavaScript here, or drop its file.',
    ko: 'TypeScript 또는 JavaScript 코드를 붙여 넣거나 파일을 끌어다 놓으세요.',
  },
  choose: { en: 'Or choose a file:', ko: '또는 파일 선택:' },
  check: { en: 'Check', ko: '확인' },
  stop: { en: 'Stop', ko: '중지' },
  stdout: { en: 'What your code printed', ko: '코드가 출력한 내용' },
  needsScript: { en: 'The check needs JavaScript to be turned on.', ko: '확인하려면 JavaScript를 켜야 합니다.' },
  empty: { en: 'There is no code to check yet.', ko: '아직 확인할 코드가 없습니다.' },
  running: { en: 'The samples are running…', ko: '예제를 실행하고 있습니다…' },
  noVerdict: { en: 'No verdict', ko: '판정 없음' },
  printed: { en: 'Other output', ko: '그 밖의 출력' },
} satisfies Record<string, Record<Lang, string>>;

const SUMMARY: Record<Lang, (passed: number, undecided: number, all: number) => string> = {
  en: (passed, undecided, all) =>
    `Samples passed: ${passed} of ${all}.${undecided > 0 ? ` Samples with no verdict: ${undecided}.` : ''}`,
  ko: (passed, undecided, all) =>
    `예제 ${all}개 중 ${passed}개를 통과했습니다.${undecided > 0 ? ` ${undecided}개는 판정하지 못했습니다.` : ''}`,
};

const FORBIDDEN: Record<Lang, (name: string, lines: readonly number[]) => string> = {
  en: (name, lines) =>
    `This problem forbids ${name}, and your code uses it on line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}.`,
  ko: (name, lines) => `이 문제에서 금지된 이름을 사용했습니다: ${name} (${lines.join(', ')}번째 줄).`,
};

export const SAMPLE_CHECK = { forbidden: FORBIDDEN, reasons: REASONS, labels: LABELS, summary: SUMMARY };

export type Reason = keyof typeof REASONS;
