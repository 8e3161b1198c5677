// What the judge says about cases that come from other people. The Korean is model-written.
import { defineMessages } from './message.ts';

export const ORIGIN = defineMessages('origin', {
  cases: [
    "The cases come from <origin>. They are not the site's own.",
    '테스트 케이스의 출처는 <origin>입니다. 사이트의 공식 데이터가 아닙니다.',
  ],
  referenceFails: [
    'The reference <file> fails case <name>, so this failure is not counted against the solution. Fix the case or the reference.\n<cause>',
    '모범 답안(<file>)이 테스트 케이스(<name>)를 통과하지 못하므로 이 실패는 풀이의 잘못으로 보지 않습니다. 테스트 케이스나 모범 답안을 고치세요.\n<cause>',
  ],
});
