// The words for a class as a whole: its figures, common mistakes and pass rates.
import { counted } from '../counted.ts';

/** A sentence in pieces, so that each format can set the case's name and the output as code. */
type Pieces<Code> = (string | Code)[];

const en = {
  // The figures at the top.
  overview: 'The class at a glance',
  mean: 'Mean',
  meanNote: (median: number, count: number) => `median ${median}, ${count} graded`,
  nobodyGraded: 'nobody has a total yet',
  tallies: { zero: 'Zeros', late: 'Late', partial: 'Partial hand-ins' },
  tallyNotes: { zero: 'have a total of 0', late: 'missed the deadline', partial: 'left out a problem' },

  // Common mistakes.
  mistakes: 'Common mistakes',
  mistakesLead: "Each group first fails in the same way. Open one to see each student's evidence.",
  noMistakes: 'No two students first fail in the same way.',
  moreMistakes: (count: number) => `${count} more`,
  print: <Code>(count: number, name: Code, output: Code): Pieces<Code> => [
    `${count} students print `,
    output,
    ' on ',
    name,
  ],
  failOn: <Code>(count: number, name: Code, way: string): Pieces<Code> => [`${count} students ${way} on `, name],
  notCompiled: (count: number) => `${count} students get the same compile error`,
  ways: {
    nothing: 'print nothing',
    WA: 'give the same wrong answer',
    PE: 'lay out the answer in the same wrong way',
    RE: 'crash in the same way',
    TLE: 'run out of time',
    MLE: 'run out of memory',
    OLE: 'print too much',
    other: 'fail',
  },
  answerIs: (answer: string) => `the answer is ${answer}`,
  previousStudent: '← Previous student',
  nextStudent: 'Next student →',
  position: (index: number, count: number) => `${index} of ${count}`,

  // Scores and pass rates.
  scores: 'Scores and pass rates',
  spread: 'Spread of totals',
  spreadText: (mean: number, median: number, lowest: number, highest: number) =>
    `mean ${mean}, median ${median}, lowest ${lowest}, highest ${highest}`,
  ratesLead: 'the case that the fewest students pass comes first',
  rateHeadings: { name: 'Case', share: 'Pass rate', passed: 'Passed', failed: 'Failed', unreached: 'Never reached' },
  unreachedNote: 'A student never reaches a case after an earlier failure in its group, or after a compile error.',
  moreCases: (count: number) => counted(count, 'more case'),
  rateText: (passed: number, ran: number) => `${passed} of ${ran} passed`,
  unreached: (count: number) => `${count} never reached it`,
};

const ko: typeof en = {
  overview: '학급 요약',
  mean: '평균',
  meanNote: (median, count) => `중앙값 ${median}, ${count}명 채점`,
  nobodyGraded: '총점이 나온 학생이 아직 없습니다',
  tallies: { zero: '0점', late: '지각', partial: '일부만 제출' },
  tallyNotes: { zero: '총점이 0점인 학생', late: '마감 후에 제출한 학생', partial: '빠진 문제가 있는 학생' },

  mistakes: '자주 나온 실수',
  mistakesLead: '같은 방식으로 처음 틀린 학생들입니다. 항목을 열면 학생별 실행 결과를 볼 수 있습니다.',
  noMistakes: '같은 방식으로 처음 틀린 학생들이 없습니다.',
  moreMistakes: (count) => `${count}개 더 보기`,
  print: (count, name, output) => [`학생 ${count}명이 `, name, '에서 출력한 값: ', output],
  failOn: (count, name, way) => [`학생 ${count}명이 `, name, `에서 ${way}`],
  notCompiled: (count) => `학생 ${count}명이 같은 컴파일 에러를 냈습니다`,
  ways: {
    nothing: '아무것도 출력하지 않았습니다',
    WA: '같은 오답을 냈습니다',
    PE: '출력 형식을 똑같이 틀렸습니다',
    RE: '같은 런타임 에러를 냈습니다',
    TLE: '시간 제한을 넘겼습니다',
    MLE: '메모리 제한을 넘겼습니다',
    OLE: '출력 제한을 넘겼습니다',
    other: '틀렸습니다',
  },
  answerIs: (answer) => `정답: ${answer}`,
  previousStudent: '← 이전 학생',
  nextStudent: '다음 학생 →',
  position: (index, count) => `${index} / ${count}`,

  scores: '점수와 통과율',
  spread: '총점 분포',
  spreadText: (mean, median, lowest, highest) => `평균 ${mean}, 중앙값 ${median}, 최저 ${lowest}, 최고 ${highest}`,
  ratesLead: '통과한 학생이 적은 케이스부터 표시합니다',
  rateHeadings: { name: '케이스', share: '통과율', passed: '통과', failed: '실패', unreached: '미실행' },
  unreachedNote: '같은 그룹의 앞 케이스에서 틀렸거나 컴파일 에러가 나면 그 케이스는 실행되지 않습니다.',
  moreCases: (count) => `케이스 ${count}개 더 보기`,
  rateText: (passed, ran) => `${ran}명 중 ${passed}명 통과`,
  unreached: (count) => `${count}명은 실행 안 됨`,
};

export const FIGURE_MESSAGES = { en, ko };
