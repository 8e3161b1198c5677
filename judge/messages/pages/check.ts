import { counted } from '../counted.ts';
import type { Lang } from '../message.ts';

const en = {
  against: (base?: string) =>
    base ? `Compared with ${base}` : 'There is no base, so every solution must meet its expectation',
  counts: (judged: number, unchanged: number) => `${judged} judged, ${unchanged} unchanged`,
  judgeFailed: 'The judge failed, so the check is not passed',
  answersChanged: (problems: number, solutions: number) =>
    `Check failed for the changed answers of ${counted(problems, 'problem')}${solutions > 0 ? `, and for ${counted(solutions, 'solution')}` : ''}`,
  failed: (solutions: number) => `Check failed for ${counted(solutions, 'solution')}`,
  didNotFinish: 'The check did not finish',
  leftOut: (files: number) => `The check left out ${counted(files, 'changed file')}. Nothing else got worse`,
  nothingToJudge: 'There is no solution to judge',
  passed: 'Nothing got worse',

  error: 'judge error',
  worse: 'worse',
  new: 'new failure',
  old: 'old failure',
  affected: 'affected',
  undecided: 'unfinished',
  fixed: 'fixed',
  fine: 'as expected',
  slower: 'slower',
  removed: 'removed',
  notJudged: 'not judged',
  newAnswers: 'new answers',

  casesOf: (count: number, problem: string) => `${counted(count, 'case')} of problem ${problem}`,
  otherAnswers: (count: number, names: string) =>
    `the reference gives other answers than at the base to ${counted(count, 'case')}: ${names}`,
  keepAnswers: 'if the new answers are right, write each as the "output" of its case',
  move: (verdict: string, score: string) => `${verdict}; score ${score}`,
  noScore: 'none',
  renamed: (path: string) => `renamed from ${path}`,
  baseNotJudged: 'the base could not be judged, so this failure counts as new',
  onlyAnswers: 'its verdict changed only where the answers changed',
  lostCase: (name: string, move: string) => `case ${name}: ${move}`,
  moreCases: (count: number) => `and ${counted(count, 'more case')}`,
  slowdown: (blocks: boolean, name: string, factor: string, times: string) =>
    `${blocks ? 'past --max-slowdown' : 'warning'}: case ${name} is ${factor}× slower, ${times}`,
};

export type CheckMessages = Readonly<typeof en>;

/** The Korean sentences are model-written. */
const ko: CheckMessages = {
  against: (base) => (base ? `비교 기준: ${base}` : '비교 기준이 없으므로 모든 풀이가 예상대로여야 합니다'),
  counts: (judged, unchanged) => `채점 ${judged}개, 변경 없음 ${unchanged}개`,
  judgeFailed: '채점기 오류로 검사를 통과하지 못했습니다',
  answersChanged: (problems, solutions) =>
    `정답이 바뀐 문제 ${problems}개${solutions > 0 ? `와 풀이 ${solutions}개` : ''} 때문에 검사에 실패했습니다`,
  failed: (solutions) => `풀이 ${solutions}개가 검사에 실패했습니다`,
  didNotFinish: '검사가 끝나지 않았습니다',
  leftOut: (files) => `바뀐 파일 ${files}개는 검사하지 않았습니다. 그 밖에 나빠진 것은 없습니다`,
  nothingToJudge: '채점할 풀이가 없습니다',
  passed: '나빠진 것이 없습니다',

  error: '채점 오류',
  worse: '나빠짐',
  new: '새 실패',
  old: '기존 실패',
  affected: '영향받음',
  undecided: '채점 미완료',
  fixed: '고쳐짐',
  fine: '예상대로',
  slower: '느려짐',
  removed: '삭제됨',
  notJudged: '채점하지 않음',
  newAnswers: '정답 바뀜',

  casesOf: (count, problem) => `문제 ${problem}의 케이스 ${count}개`,
  otherAnswers: (count, names) => `모범 풀이가 케이스 ${count}개에서 이전과 다른 답을 냅니다: ${names}`,
  keepAnswers: '새 답이 맞다면 각 케이스의 "output"에 적으세요',
  move: (verdict, score) => `${verdict}; 점수 ${score}`,
  noScore: '없음',
  renamed: (path) => `이전 이름: ${path}`,
  baseNotJudged: '이전 버전을 채점할 수 없어서 새 실패로 봅니다',
  onlyAnswers: '정답이 바뀐 케이스에서만 결과가 달라졌습니다',
  lostCase: (name, move) => `케이스 ${name}: ${move}`,
  moreCases: (count) => `그 밖에 케이스 ${count}개`,
  slowdown: (blocks, name, factor, times) =>
    `${blocks ? '--max-slowdown 초과' : '경고'}: ${name} 케이스가 ${factor}배 느려졌습니다, ${times}`,
};

const CHECK_MESSAGES: Readonly<Record<Lang, CheckMessages>> = { en, ko };

export function checkMessages({ lang = 'en' }: { readonly lang?: Lang }): CheckMessages {
  return CHECK_MESSAGES[lang];
}
