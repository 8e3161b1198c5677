// The words that only the Markdown report has. It takes the others from the HTML report.
import { counted } from '../counted.ts';
import type { Lang } from '../message.ts';

const en = {
  note: 'Note',
  warning: 'Warning',
  judgedAt: (time: string, version: string, cpu: string) => `Judged at ${time} by judge ${version} on ${cpu}.`,

  passed: 'Passed',
  notableCase: 'Notable case',
  slowest: 'slowest',
  moreSolutions: (count: number) => counted(count, 'more solution'),
  moreWarnings: (count: number) => counted(count, 'more warning'),
  leftOut: (parts: readonly string[]) => `The JSON report has ${parts.join(' and ')}, for which there is no room here.`,
  moreFailures: (count: number) => `The JSON report has the details of ${counted(count, 'more failure')}.`,

  classTitle: 'Class report',
  dryRunTitle: 'Class report: dry run',
  headings: {
    attention: ['What', 'Who', 'Fix'],
    flagged: ['Case', 'Students'],
    mistakes: ['Problem', 'Mistake', 'Evidence'],
    moves: ['Student', 'Total'],
    rates: ['Problem', 'Case', 'Rate', 'Students'],
    pairs: ['Alike', 'Problem', 'Student', 'Student'],
    ignored: ['Ignored', 'Why'],
  },
  total: 'Total',
  legend: 'Where the policy changed a score, it reads raw → final.',
  flagged: 'Cases that nearly everyone fails',
  nearlyEveryoneFails: 'nearly everyone fails',
  rates: 'Pass rates',
  spread: 'Spread of scores',
  spreadOf: (count: number, spread: string) => `Of ${count} graded: ${spread}.`,
  filesIn: (input: string, counts: string) => `${input} has ${counts}.`,
  moreRows: (count: number) => `The HTML and JSON reports have ${count} more, for which there is no room here.`,
  moreCode: '… the HTML report has the rest',
  pair: (index: number, share: string) => `Pair ${index}, ${share} alike; &gt; marks what matches`,
};

const ko: typeof en = {
  note: '참고',
  warning: '경고',
  judgedAt: (time, version, cpu) => `채점 시각: ${time} · 채점기 버전: ${version} · CPU: ${cpu}`,

  passed: '통과',
  notableCase: '주요 케이스',
  slowest: '가장 느림',
  moreSolutions: (count) => `풀이 ${count}개`,
  moreWarnings: (count) => `경고 ${count}개`,
  leftOut: (parts) => `공간이 부족해 싣지 못한 ${parts.join(', ')}는 JSON 보고서에 있습니다.`,
  moreFailures: (count) => `나머지 실패 ${count}개의 자세한 내용은 JSON 보고서에 있습니다.`,

  classTitle: '학급 보고서',
  dryRunTitle: '학급 보고서: 시험 실행',
  headings: {
    attention: ['종류', '대상', '해결 방법'],
    flagged: ['케이스', '학생'],
    mistakes: ['문제', '실수', '근거'],
    moves: ['학생', '총점'],
    rates: ['문제', '케이스', '통과율', '학생'],
    pairs: ['유사도', '문제', '학생', '학생'],
    ignored: ['무시한 파일', '이유'],
  },
  total: '총점',
  legend: '정책으로 바뀐 점수는 원점수 → 최종 점수로 표시합니다.',
  flagged: '거의 모든 학생이 틀린 케이스',
  nearlyEveryoneFails: '거의 모두 틀림',
  rates: '통과율',
  spread: '점수 분포',
  spreadOf: (count, spread) => `채점한 학생 ${count}명: ${spread}.`,
  filesIn: (input, counts) => `${input}: ${counts}.`,
  moreRows: (count) => `공간이 부족해 싣지 못한 ${count}개는 HTML 보고서와 JSON 보고서에 있습니다.`,
  moreCode: '… 나머지는 HTML 보고서에 있습니다',
  pair: (index, share) => `${index}번째 쌍, 유사도 ${share}. &gt; 표시는 일치하는 줄입니다`,
};

const MARKDOWN_MESSAGES: Readonly<Record<Lang, typeof en>> = { en, ko };

export function markdownMessages({ lang = 'en' }: { readonly lang?: Lang }): typeof en {
  return MARKDOWN_MESSAGES[lang];
}
