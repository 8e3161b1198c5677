// What the judge tells a teacher about a class. The Korean is model-written.
import { defineMessages } from './message.ts';

/** Why a student has no grade, or one that the teacher should check. */
export const MARKS = defineMessages('mark', {
  fillIn: ['Fill in <marks> in <file>.', '<file> 파일에 다음 점수를 입력하세요: <marks>.'],
  judgeError: ['A judge error: <cause>', '채점 오류: <cause>'],
  interrupted: [
    'Grading was interrupted. Run the command again to resume.',
    '채점이 중단되었습니다. 이어서 채점하려면 명령을 다시 실행하세요.',
  ],
});

/** Notes on the search for similar solutions. */
export const SIMILARITY = defineMessages('similarity', {
  merged: [
    'This report is merged: students of different reports were not compared with each other.',
    '합친 보고서입니다. 서로 다른 보고서의 학생끼리는 비교하지 않았습니다.',
  ],
});
