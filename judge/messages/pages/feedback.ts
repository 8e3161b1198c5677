import { counted } from '../counted.ts';
import type { Lang } from '../message.ts';

interface HiddenFailures {
  /** How many samples there are. All of them passed. */
  readonly samples: number;
  readonly failed: number;
  /** Some cases were skipped, so more might have failed. */
  readonly isLowerBound: boolean;
  /** It is empty where the problem has only one group. */
  readonly groups: readonly string[];
  readonly phrases: readonly string[];
}

const en = {
  feedback: 'Feedback',
  title: (student: string) => `Feedback for ${student}`,
  noGrade: 'No grade',
  whyNoGrade: {
    graded: 'Your work has not been judged yet.',
    missing: 'Nothing was graded, because no submission of yours was found. If you handed one in, tell your teacher.',
    empty: 'Nothing was graded, because no solution was found among your files. Ask your teacher what to do.',
    unmarked: 'Your teacher has not given all your marks yet. This is not a zero.',
    ambiguous:
      'It is not clear which of your files is the solution. This is not a zero: tell your teacher which it is.',
    error: 'Your work could not be read or judged in full. This is not a zero: your teacher has to look at it first.',
  },
  unsettledLateness: 'Your work was late, and your teacher has not yet set by how many days. This is not a zero.',
  whyNoResult: {
    found: 'Your solution has not been judged.',
    absent: 'No solution to this problem was found.',
    ambiguous: 'It is not clear which of your files counts, so none was judged.',
    error: 'Your files could not be read or judged.',
  },
  notDefined: (name: string) => `No solution to this problem was found. The judge looked for ${name} in your files.`,
  late: 'It was late.',
  latePenalty: (share: string) => `It was late, which takes off ${share}.`,
  noPenaltyOnOverride: 'Nothing is taken off a score that your teacher set.',
  overridden: 'Your teacher set this score.',
  comment: "Your teacher's comment:",
  notes: "Your teacher's notes",
  notesCounted:
    "Your marks already include the points of your teacher's notes. A mark stays between 0 and its maximum.",
  total: 'Total',
  problemLine: (id: string) => `Problem ${id}`,
  overrideLine: (id: string) => `Problem ${id}, set by the teacher`,
  penaltyLine: (percent: number, days: number) => `Late (${days ? `${counted(days, 'day')}, ` : ''}${percent}%)`,
  adjustLine: "The teacher's adjustment",
  floorLine: 'A total is never below 0',

  judgeFailed: 'The judge failed on this problem. That is not your fault, and it is not a zero.',
  unfinished: 'Judging did not finish. This is not a zero.',
  notCompiled: 'Your code does not compile, so no case was run.',
  partlyCompiled: 'Some of the tests do not compile with your code, so those were not run.',
  allPassed: (cases: number): string =>
    `You pass ${cases === 1 ? 'the only case' : cases === 2 ? 'both cases' : `all ${cases} cases`}.`,
  samplesFailed: (failed: number, samples: number, phrases: readonly string[]) =>
    `Your solution ${phrases.join(' or ')} on ${samples === 1 ? 'the sample' : `${failed} of the ${samples} samples`}.`,
  hiddenFailed: ({ samples, failed, isLowerBound, groups, phrases }: HiddenFailures) => {
    const passed = samples === 0 ? '' : `pass the ${samples === 1 ? 'sample' : 'samples'}, and `;
    const where = groups.length === 0 ? '' : ` of the ${groups.length === 1 ? 'group' : 'groups'} ${groups.join(', ')}`;
    const count = `${isLowerBound ? 'at least ' : ''}${counted(failed, 'hidden case')}`;
    return `You ${passed}fail ${count}${where}: your solution ${phrases.join(' or ')}.`;
  },

  hint: "Your teacher's hint:",
  dataHidden: 'You cannot see the data of a hidden case.',
  revealed: 'Your teacher lets you see the hidden cases that you failed.',
  wholeAnswer: 'The whole expected answer',
  answerStart: (size: string) => `The first ${size} of the expected answer`,
  moreFailures: (count: number) => counted(count, 'more failed case'),
  whatToTry: 'What it means, and what to try',
  oneFailureLosesGroup: (groups: readonly string[]) =>
    `A group earns its points only if every case in it passes, so one failure loses ${groups.length === 1 ? 'the whole group' : 'each of the groups'} ${groups.join(', ')}.`,
  lostThroughIncluded: (group: string, failed: readonly string[]) =>
    `The group ${group} also counts the cases of ${failed.join(', ')}, so a failure there costs points in ${group}.`,
  includes: (groups: readonly string[]) => `The cases of ${groups.join(', ')} count for this group too.`,
  oneFailureLosesAll: 'This problem earns its points only if every case passes. One failure loses them all.',
  cases: 'Cases',
  group: (name: string) => `Group ${name}`,
  allCases: 'All cases',
  noPoints: 'Samples without points',
  sample: 'sample',
  hiddenCase: (position: number) => `Hidden case ${position}`,
  passed: (count: number) => `${count} passed`,
  skipped: (count: number) => `${count} skipped`,
  whySkipped: 'A case is skipped once a failure has decided the score of its group.',
  source: 'Your code',
  limits: (time: string, memory: string) => `Limits: ${time}, ${memory}`,
  scaled: (own: number, worth: number) =>
    `The points below are out of the problem's own ${own}. In this assignment, the problem is worth ${worth}.`,
  judgeScore: (score: string) => `The judge's score: ${score}`,
  hash: (hash: string) => `hash ${hash}`,

  noScore: 'There is no score, because judging failed or did not finish. This is not a zero: tell the course staff.',
  wholeClass: 'There is no score: this format holds one student, and the report is of a class. See grades.csv.',
  notCounted: "not counted: only a problem's best solution is",
};

export type FeedbackMessages = typeof en;

const ko: FeedbackMessages = {
  feedback: '채점 결과',
  title: (student) => `${student} 채점 결과`,
  noGrade: '성적 없음',
  whyNoGrade: {
    graded: '과제가 아직 채점되지 않았습니다.',
    missing: '제출물을 찾지 못해 채점하지 않았습니다. 제출했다면 선생님께 알리세요.',
    empty: '제출한 파일에서 풀이를 찾지 못해 채점하지 않았습니다. 선생님께 문의하세요.',
    unmarked: '선생님이 아직 점수를 모두 입력하지 않았습니다. 0점이 아닙니다.',
    ambiguous: '어느 파일이 풀이인지 분명하지 않습니다. 0점이 아닙니다. 어느 파일인지 선생님께 알리세요.',
    error: '과제를 끝까지 읽거나 채점하지 못했습니다. 0점이 아닙니다. 선생님이 먼저 확인해야 합니다.',
  },
  unsettledLateness: '늦게 제출했지만, 며칠 늦었는지 선생님이 아직 정하지 않았습니다. 0점이 아닙니다.',
  whyNoResult: {
    found: '풀이가 채점되지 않았습니다.',
    absent: '이 문제의 풀이를 찾지 못했습니다.',
    ambiguous: '어느 파일을 채점할지 분명하지 않아 채점하지 않았습니다.',
    error: '파일을 읽거나 채점하지 못했습니다.',
  },
  notDefined: (name) => `이 문제의 풀이를 찾지 못했습니다. 제출한 파일에서 찾아본 이름: ${name}.`,
  late: '늦게 제출했습니다.',
  latePenalty: (share) => `늦게 제출해서 ${share} 감점되었습니다.`,
  noPenaltyOnOverride: '선생님이 정한 점수는 감점하지 않습니다.',
  overridden: '선생님이 정한 점수입니다.',
  comment: '선생님의 의견:',
  notes: '선생님의 메모',
  notesCounted:
    '선생님의 메모에 적힌 점수는 항목별 점수에 이미 반영되어 있습니다. 항목별 점수는 0점과 만점 사이입니다.',
  total: '합계',
  problemLine: (id) => `문제 ${id}`,
  overrideLine: (id) => `문제 ${id} (선생님이 정한 점수)`,
  penaltyLine: (percent, days) => `지각 제출 (${days ? `${days}일, ` : ''}${percent}%)`,
  adjustLine: '선생님의 점수 조정',
  floorLine: '합계는 0점보다 낮아지지 않음',

  judgeFailed: '이 문제를 채점하다가 채점기에 오류가 생겼습니다. 여러분의 잘못이 아니며, 0점이 아닙니다.',
  unfinished: '채점이 끝나지 않았습니다. 0점이 아닙니다.',
  notCompiled: '코드가 컴파일되지 않아 케이스를 하나도 실행하지 못했습니다.',
  partlyCompiled: '일부 테스트가 코드와 함께 컴파일되지 않아 그 테스트는 실행하지 못했습니다.',
  allPassed: (cases) => (cases === 1 ? '하나뿐인 케이스를 통과했습니다.' : `케이스 ${cases}개를 모두 통과했습니다.`),
  samplesFailed: (failed, samples, phrases) =>
    `${samples === 1 ? '예제' : `예제 ${samples}개 중 ${failed}개`}에서 실패했습니다(${phrases.join(', ')}).`,
  hiddenFailed: ({ samples, failed, isLowerBound, groups, phrases }) => {
    const passed = samples === 0 ? '' : '예제는 통과했지만 ';
    const where = groups.length === 0 ? '' : `${groups.join(', ')} 그룹의 `;
    return `${passed}${where}비공개 케이스 ${failed}개${isLowerBound ? ' 이상' : ''}에서 실패했습니다(${phrases.join(', ')}).`;
  },

  hint: '선생님의 힌트:',
  dataHidden: '비공개 케이스의 데이터는 볼 수 없습니다.',
  revealed: '실패한 비공개 케이스를 선생님이 공개했습니다.',
  wholeAnswer: '정답 전체 보기',
  answerStart: (size) => `정답의 처음 ${size} 보기`,
  moreFailures: (count) => `실패한 케이스 ${count}개 더 보기`,
  whatToTry: '결과의 뜻과 해 볼 일',
  oneFailureLosesGroup: (groups) =>
    `그룹의 케이스를 모두 통과해야 그 그룹의 점수를 받습니다. 실패한 케이스가 있는 ${groups.join(', ')} 그룹은 전체가 0점입니다.`,
  lostThroughIncluded: (group, failed) =>
    `${group} 그룹은 ${failed.join(', ')} 그룹의 케이스도 포함하므로, 그 케이스에서 실패하면 ${group} 그룹의 점수도 잃습니다.`,
  includes: (groups) => `${groups.join(', ')} 그룹의 케이스도 이 그룹의 점수에 반영됩니다.`,
  oneFailureLosesAll: '이 문제는 케이스를 모두 통과해야 점수를 받습니다. 하나만 실패해도 점수를 받지 못합니다.',
  cases: '케이스',
  group: (name) => `${name} 그룹`,
  allCases: '전체 케이스',
  noPoints: '배점이 없는 예제',
  sample: '예제',
  hiddenCase: (position) => `비공개 케이스 ${position}`,
  passed: (count) => `${count}개 통과`,
  skipped: (count) => `${count}개 건너뜀`,
  whySkipped: '앞선 실패로 그룹의 점수가 정해지면 남은 케이스는 건너뜁니다.',
  source: '제출한 코드',
  limits: (time, memory) => `제한: ${time}, ${memory}`,
  scaled: (own, worth) =>
    `아래 점수는 문제 자체의 ${own}점 만점 기준입니다. 이 과제에서 이 문제의 배점은 ${worth}점입니다.`,
  judgeScore: (score) => `채점기 점수: ${score}`,
  hash: (hash) => `해시 ${hash}`,

  noScore: '채점에 실패했거나 채점이 끝나지 않아 점수가 없습니다. 0점이 아닙니다. 담당 선생님께 알리세요.',
  wholeClass: '이 형식은 학생 한 명만 담는데 보고서는 학급 전체의 것이어서 점수가 없습니다. grades.csv 파일을 보세요.',
  notCounted: '반영되지 않음: 문제마다 가장 좋은 풀이만 반영합니다',
};

const MESSAGES: Readonly<Record<Lang, FeedbackMessages>> = { en, ko };

export function feedbackMessages({ lang = 'en' }: { readonly lang?: Lang }): FeedbackMessages {
  return MESSAGES[lang];
}
