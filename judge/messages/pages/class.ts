import { counted } from '../counted.ts';
import type { Lang } from '../message.ts';
import { FIGURE_MESSAGES } from './class-figures.ts';
import { PAIR_MESSAGES } from './class-pairs.ts';

const en = {
  ...FIGURE_MESSAGES.en,
  ...PAIR_MESSAGES.en,

  // A student's state.
  kinds: {
    graded: 'graded',
    ready: 'ready',
    missing: 'missing',
    empty: 'empty',
    ambiguous: 'ambiguous',
    error: 'error',
    unmarked: 'unmarked',
    unlisted: 'unlisted',
    unmatched: 'unmatched',
    forbidden: 'forbidden',
    late: 'late',
    moved: 'moved',
    overridden: 'overridden',
    zero: 'zero',
    partial: 'partial hand-in',
    none: 'none',
    case: 'case',
  },
  students: (count: number) => counted(count, 'student'),
  withStatus: (count: number, status: string) => `${count} ${status}`,
  withError: (count: number) => `${count} with an error`,
  unlistedCount: (count: number) => `${count} not on the roster`,
  unmatchedCount: (count: number) => counted(count, 'unmatched file'),
  daysLate: (days: number) => `${counted(days, 'day')} late`,
  penalty: (late: string, share: string) => `${late}, -${share}`,
  penaltyExceptOverrides: (late: string, share: string) => `${late}, -${share} except on overrides`,
  override: 'override',
  adjust: (points: string) => `adjust ${points}`,
  notOnRoster: 'not on the roster',

  // What needs attention.
  attention: 'Needs attention',
  fixes: {
    ambiguous: 'It is not clear which file counts. Name one under "entry" in the policy file.',
    error: 'It could not be read or judged. This is not a zero: grade again, or give a score in the policy file.',
    unmarked: 'A manual mark is blank, so there is no total yet. Fill in the marks sheet, and grade again.',
    unlisted: 'This student is not on the roster. Check the id, or add it to the roster.',
    unmatched: 'It matches no student or no problem. Rename it, or describe the names with --pattern.',
  },
  caseOf: (problem: string, name: string) => `${problem}, case ${name}`,
  nearlyEveryoneFails: (rate: string) => `Nearly everyone fails it: ${rate}.`,
  checkTheCase: 'Check its answer and the limits. After you fix it, grade again.',
  andMore: (places: string) => `${places} and more`,
  usesForbidden: (uses: string) => `It uses ${uses}, which the problem forbids. Nothing is deducted.`,
  moved: 'Grades that moved',

  // The table of students.
  givenNotes: 'Notes for students',
  showNotes: (count: number) => `Show the notes (${count})`,
  roster: 'Students',
  rosterLead: 'Choose a score to read the source. Where the policy changed a score, it reads raw → final.',
  rosterLabel: 'Students and problems',
  filterByStatus: 'Filter by status',
  allStudents: 'All students',
  headings: { id: 'Id', name: 'Name', status: 'Status', notes: 'Notes' },
  totalOf: (most: number) => `Total of ${most}`,
  scrollForScores: 'Scroll sideways for the scores →',
  noStudent: 'No student matches the filter.',
  shownStudents: (shown: number, count: number) => `${shown} of ${counted(count, 'student')}`,
  nothingMatches: 'Nothing here is about the students that the filter shows.',

  // Files.
  files: 'Files',
  layout: (name: string) => `${name} layout`,
  fileCount: (count: number) => counted(count, 'file'),
  fates: {
    used: (count: number) => `${count} used`,
    ignored: (count: number) => `${count} ignored`,
    unmatched: (count: number) => `${count} unmatched`,
  },
};

export type ClassMessages = typeof en;

const ko: ClassMessages = {
  ...FIGURE_MESSAGES.ko,
  ...PAIR_MESSAGES.ko,

  kinds: {
    graded: '채점 완료',
    ready: '채점 가능',
    missing: '미제출',
    empty: '풀이 없음',
    ambiguous: '파일 불분명',
    error: '오류',
    unmarked: '수동 채점 대기',
    unlisted: '명단에 없음',
    unmatched: '대상 불명',
    forbidden: '금지된 이름',
    late: '지각',
    moved: '성적 변경',
    overridden: '점수 직접 지정',
    zero: '0점',
    partial: '일부만 제출',
    none: '없음',
    case: '케이스',
  },
  students: (count) => `학생 ${count}명`,
  withStatus: (count, status) => `${status} ${count}명`,
  withError: (count) => `오류 ${count}명`,
  unlistedCount: (count) => `명단에 없는 학생 ${count}명`,
  unmatchedCount: (count) => `대상을 찾지 못한 파일 ${count}개`,
  daysLate: (days) => `${days}일 지각`,
  penalty: (late, share) => `${late}, ${share} 감점`,
  penaltyExceptOverrides: (late, share) => `${late}, ${share} 감점 (직접 지정한 점수는 제외)`,
  override: '점수 직접 지정',
  adjust: (points) => `조정 ${points}`,
  notOnRoster: '명단에 없음',

  attention: '확인 필요',
  fixes: {
    ambiguous: '어느 파일을 채점할지 분명하지 않습니다. 정책 파일의 "entry"에 하나를 지정하세요.',
    error: '읽거나 채점하지 못했습니다. 0점이 아닙니다. 다시 채점하거나 정책 파일에 점수를 적으세요.',
    unmarked: '수동 채점 점수가 비어 있어 총점이 아직 없습니다. 점수표를 채운 뒤 다시 채점하세요.',
    unlisted: '명단에 없는 학생입니다. 학번을 확인하거나 명단에 추가하세요.',
    unmatched: '해당하는 학생이나 문제가 없습니다. 파일 이름을 바꾸거나 --pattern으로 이름 형식을 지정하세요.',
  },
  caseOf: (problem, name) => `${problem}, 케이스 ${name}`,
  nearlyEveryoneFails: (rate) => `거의 모든 학생이 틀렸습니다: ${rate}.`,
  checkTheCase: '정답과 제한을 확인하세요. 고친 뒤에는 다시 채점하세요.',
  andMore: (places) => `${places} 등`,
  usesForbidden: (uses) => `문제에서 금지한 이름을 사용했습니다: ${uses}. 감점은 없습니다.`,
  moved: '바뀐 성적',

  givenNotes: '학생에게 남긴 메모',
  showNotes: (count) => `메모 보기 (${count})`,
  roster: '학생',
  rosterLead: '점수를 누르면 소스 코드를 볼 수 있습니다. 정책으로 바뀐 점수는 원점수 → 최종 점수로 표시합니다.',
  rosterLabel: '학생과 문제',
  filterByStatus: '상태로 거르기',
  allStudents: '모든 학생',
  headings: { id: '학번', name: '이름', status: '상태', notes: '비고' },
  totalOf: (most) => `총점 (${most}점 만점)`,
  scrollForScores: '옆으로 밀면 점수가 보입니다 →',
  noStudent: '조건에 맞는 학생이 없습니다.',
  shownStudents: (shown, count) => `학생 ${count}명 중 ${shown}명`,
  nothingMatches: '조건에 맞는 학생에 해당하는 항목이 없습니다.',

  files: '파일',
  layout: (name) => `${name} 구조`,
  fileCount: (count) => `파일 ${count}개`,
  fates: {
    used: (count) => `사용 ${count}개`,
    ignored: (count) => `무시 ${count}개`,
    unmatched: (count) => `대상 불명 ${count}개`,
  },
};

const CLASS_MESSAGES: Readonly<Record<Lang, ClassMessages>> = { en, ko };

export function classMessages({ lang = 'en' }: { readonly lang?: Lang } = {}): ClassMessages {
  return CLASS_MESSAGES[lang];
}
