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

/** The warnings of `judge check`. */
export const CHECKING = defineMessages('check', {
  leftOut: [
    '<path> was left out: its submodule or Git LFS object is not on this machine.',
    '<path>: 서브모듈 또는 Git LFS 객체가 이 컴퓨터에 없어 제외했습니다.',
  ],
  problemNotAtBase: [
    'Problem <id> does not load at the base, so its solutions count as new.',
    '기준 커밋에서 <id> 문제를 불러올 수 없어 그 풀이를 새 풀이로 처리합니다.',
  ],
  asAtBase: ['As at the base, <fault>', '기준 커밋과 같은 오류: <fault>'],
  workspaceNotAtBase: [
    'The workspace does not load at the base, so every solution counts as new.',
    '기준 커밋에서 작업 공간을 불러올 수 없어 모든 풀이를 새 풀이로 처리합니다.',
  ],
  shallow: [
    'This clone is shallow. Run `git fetch --unshallow`, or in GitHub Actions set `fetch-depth: 0`.',
    '얕은(shallow) 클론입니다. `git fetch --unshallow`를 실행하거나 GitHub Actions에서 `fetch-depth: 0`을 설정하세요.',
  ],
  forcePushed: ['A force-push may have replaced it.', '강제 푸시로 대체되었을 수 있습니다.'],
  unknownBase: [
    'The base <base> is no commit of this repository. <cause>',
    '기준(<base>)은 이 저장소의 커밋이 아닙니다. <cause>',
  ],
  unknownReplaced: [
    'This push replaces <commit>, which this clone does not have, so it cannot be the base.',
    '이 푸시가 대체하는 커밋(<commit>)이 이 클론에 없어 기준으로 삼을 수 없습니다.',
  ],
  unlisted: [
    'The judge does not check <count> whose path names a problem:',
    '경로에 문제 이름이 있는 <count>를 검사하지 않습니다:',
  ],
  listFolders: [
    'To have such files checked, add their folders to judge.yaml:',
    '이런 파일도 검사하려면 그 폴더를 judge.yaml에 추가하세요:',
  ],
  initAbove: [
    'To check a folder outside the workspace, run `judge init --solutions DIR` above it.',
    '작업 공간 밖의 폴더를 검사하려면 그 상위 폴더에서 `judge init --solutions DIR`을 실행하세요.',
  ],
  uncommitted: [
    'The judge did not check <count> whose problem is not in the commit:',
    '문제가 커밋에 없는 <count>를 검사하지 않았습니다:',
  ],
  commitProblems: [
    'To have such files checked, commit judge.yaml, problems/ and testcases/.',
    '이런 파일도 검사하려면 judge.yaml, problems/, testcases/를 커밋하세요.',
  ],
});
