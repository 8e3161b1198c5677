import type { Lang } from '../message.ts';

/** The verdicts that a student can do something about. */
export type Fault = 'WA' | 'PE' | 'TLE' | 'MLE' | 'OLE' | 'RE' | 'CE';

interface Advice {
  /** It completes the sentence that says which cases failed. */
  readonly phrase: string;
  readonly meaning: string;
  readonly steps: readonly string[];
}

const en: Record<Fault, Advice> = {
  WA: {
    phrase: 'gives a wrong answer',
    meaning: 'Your solution ran to its end, but its answer is not the expected one.',
    steps: [
      'Work out a small case by hand, and compare each step with what your code does.',
      'Try the smallest and the largest inputs that the problem allows, and special values such as 0.',
      'Remove any text that you print only for debugging.',
    ],
  },
  PE: {
    phrase: 'prints its answer in the wrong layout',
    meaning: 'Your answer has the right content, but its spaces or line breaks differ.',
    steps: ['Compare your spaces, blank lines and line breaks with those of the sample.'],
  },
  TLE: {
    phrase: 'takes too long',
    meaning: 'Your solution did not end within the time limit. Its answer was not checked.',
    steps: [
      'Check that every loop ends, and that your code does not wait for more input than there is.',
      'Count the steps that the largest input needs. If they are too many, you need a faster method.',
    ],
  },
  MLE: {
    phrase: 'uses too much memory',
    meaning: 'Your solution needed more memory than the limit allows.',
    steps: [
      'Work out how large your arrays become for the largest input.',
      'Look for a list or a recursion that grows without end.',
    ],
  },
  OLE: {
    phrase: 'prints too much',
    meaning: 'Your solution printed more than the limit allows, so it was stopped.',
    steps: ['Look for a loop that prints and never ends.', 'Remove any text that you print only for debugging.'],
  },
  RE: {
    phrase: 'crashes',
    meaning: 'Your solution stopped with an error, or with an exit code that is not 0.',
    steps: [
      'Look for an index outside an array, a missing value, a division by zero or a very deep recursion.',
      'Check that your code takes its input exactly as the problem describes it.',
    ],
  },
  CE: {
    phrase: 'does not compile',
    meaning: 'Your code could not be turned into a program that runs.',
    steps: [
      'Fix the first error first, because it often causes the later ones.',
      'Run the same file on your own computer before you hand it in.',
    ],
  },
};

const ko: Record<Fault, Advice> = {
  WA: {
    phrase: '오답',
    meaning: '풀이가 끝까지 실행되었지만 답이 정답과 다릅니다.',
    steps: [
      '작은 입력을 손으로 풀어 보고, 코드의 동작과 한 단계씩 비교하세요.',
      '문제에서 허용하는 가장 작은 입력과 가장 큰 입력, 0 같은 특별한 값을 넣어 보세요.',
      '디버깅용 출력이 남아 있다면 지우세요.',
    ],
  },
  PE: {
    phrase: '출력 형식 오류',
    meaning: '답의 내용은 맞지만 공백이나 줄바꿈이 다릅니다.',
    steps: ['공백, 빈 줄, 줄바꿈을 예제와 비교하세요.'],
  },
  TLE: {
    phrase: '시간 초과',
    meaning: '풀이가 제한 시간 안에 끝나지 않았습니다. 답은 검사하지 않았습니다.',
    steps: [
      '모든 반복문이 끝나는지, 주어진 것보다 많은 입력을 기다리지는 않는지 확인하세요.',
      '가장 큰 입력에 필요한 연산 횟수를 세어 보세요. 너무 많다면 더 빠른 방법이 필요합니다.',
    ],
  },
  MLE: {
    phrase: '메모리 초과',
    meaning: '풀이가 제한보다 많은 메모리를 사용했습니다.',
    steps: [
      '가장 큰 입력에서 배열이 얼마나 커지는지 계산해 보세요.',
      '끝없이 커지는 리스트나 재귀가 있는지 찾아보세요.',
    ],
  },
  OLE: {
    phrase: '출력 초과',
    meaning: '풀이가 제한보다 많이 출력해서 실행을 중단했습니다.',
    steps: ['끝나지 않고 계속 출력하는 반복문이 있는지 찾아보세요.', '디버깅용 출력이 남아 있다면 지우세요.'],
  },
  RE: {
    phrase: '런타임 에러',
    meaning: '풀이가 오류로 멈추었거나 0이 아닌 종료 코드로 끝났습니다.',
    steps: [
      '배열 범위를 벗어난 인덱스, 없는 값, 0으로 나누기, 너무 깊은 재귀가 있는지 찾아보세요.',
      '문제에서 설명한 그대로 입력을 받는지 확인하세요.',
    ],
  },
  CE: {
    phrase: '컴파일 에러',
    meaning: '코드를 실행할 수 있는 프로그램으로 만들지 못했습니다.',
    steps: [
      '첫 번째 오류부터 고치세요. 뒤의 오류는 첫 번째 오류 때문에 생기는 경우가 많습니다.',
      '제출하기 전에 같은 파일을 내 컴퓨터에서 실행해 보세요.',
    ],
  },
};

export const VERDICT_ADVICE: Readonly<Record<Lang, Readonly<Record<Fault, Advice>>>> = { en, ko };
