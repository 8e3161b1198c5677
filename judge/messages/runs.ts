// What the judge says about a whole run. The Korean is model-written.
import { defineMessages } from './message.ts';

/** Where merged reports disagree. */
export const MERGING = defineMessages('merging', {
  downloads: [
    'The students come from different downloads: <inputs>. Check that they are of one assignment.',
    '서로 다른 자료에서 가져온 학생들입니다: <inputs>. 같은 과제인지 확인하세요.',
  ],
  maxima: [
    'The totals are out of different maxima (<maxima>), so they do not compare.',
    '만점이 서로 달라(<maxima>) 총점을 비교할 수 없습니다.',
  ],
  oneStudent: ['1 student was', '학생 1명'],
  students: ['<count> students were', '학생 <count>명'],
  oneSolution: ['1 solution was', '풀이 1개'],
  solutions: ['<count> solutions were', '풀이 <count>개'],
  gradedTwice: [
    '<subject> graded more than once (<named>). The latest grading counts, unless it is an error and an earlier one of the same sources is not.',
    '<subject>을 두 번 이상 채점했습니다(<named>). 마지막 채점을 적용하되, 그것이 오류이고 같은 소스의 이전 채점이 정상이면 이전 채점을 적용합니다.',
  ],
  judgedTwice: [
    '<subject> judged more than once (<named>). The latest result counts, unless it has no score and an earlier one of the same source has.',
    '<subject>를 두 번 이상 채점했습니다(<named>). 마지막 결과를 적용하되, 그 결과에 점수가 없고 같은 소스의 이전 결과에 점수가 있으면 이전 결과를 적용합니다.',
  ],
  machines: [
    'The results come from different machines, so their times do not compare: <machines>.',
    '서로 다른 컴퓨터의 결과이므로 시간을 비교할 수 없습니다: <machines>.',
  ],
  toolchains: [
    'The results come from different <language> toolchains, so times and verdicts may differ: <versions>.',
    '서로 다른 <language> 버전의 결과이므로 시간과 판정이 다를 수 있습니다: <versions>.',
  ],
  timeScales: [
    'The results have different time scales (<scales>). Each shows its own limits.',
    '결과마다 시간 배율이 다릅니다(<scales>). 각 결과에는 그 결과의 제한을 표시합니다.',
  ],
  redacted: [
    'Some of the merged reports were redacted, so the whole is.',
    '합친 보고서 중 일부가 가려져 있어 전체를 가렸습니다.',
  ],
});
