// The words for a class's similar pairs.

const en = {
  similar: 'Similar pairs',
  forReview: 'These pairs are for review; nothing is deducted. Short solutions often look alike by chance.',
  passagesLead: 'Each matching passage has its own letter and colour.',
  noPairs: 'No two solutions are notably alike.',
  and: 'and',
  cluster: (students: number, pairs: number) => `${students} students, linked by ${pairs} pairs`,
  likeness: (exact: boolean): string => (exact ? 'identical' : 'same but for names, values or layout'),
  previousMatch: '↑ Previous match',
  nextMatch: '↓ Next match',
  match: (letter: string, index: number, count: number) => `Match ${letter} (${index} of ${count})`,
  previousPair: '← Previous pair',
  nextPair: 'Next pair →',
  noListing: 'The report does not hold this code.',
};

const ko: typeof en = {
  similar: '유사한 풀이',
  forReview: '검토용 목록이며 감점은 없습니다. 짧은 풀이는 우연히 비슷한 경우가 많습니다.',
  passagesLead: '일치하는 구간마다 글자와 색이 다릅니다.',
  noPairs: '눈에 띄게 비슷한 풀이가 없습니다.',
  and: '및',
  cluster: (students, pairs) => `${pairs}쌍으로 이어진 학생 ${students}명`,
  likeness: (exact) => (exact ? '완전히 같음' : '이름, 값, 서식만 다름'),
  previousMatch: '↑ 이전 구간',
  nextMatch: '↓ 다음 구간',
  match: (letter, index, count) => `구간 ${letter} (${index} / ${count})`,
  previousPair: '← 이전 쌍',
  nextPair: '다음 쌍 →',
  noListing: '보고서에 이 코드가 들어 있지 않습니다.',
};

export const PAIR_MESSAGES = { en, ko };
