// What the judge says about a teacher's unit tests. The Korean is model-written.
import { defineMessages } from './message.ts';

/** Why a solution did not pass a test. */
export const TEST_FAILURES = defineMessages('unitTest', {
  notLoaded: ['The tests could not load the solution: <cause>', '테스트가 풀이를 불러오지 못했습니다. <cause>'],
  endedEarly: ['The program ended before the test did', '테스트가 끝나기 전에 프로그램이 종료되었습니다'],
  skipped: ['The test was skipped, so it did not pass', '테스트를 건너뛰었으므로 통과하지 못했습니다'],
  notRun: ['The test never started, so it did not pass', '테스트가 시작되지 않았으므로 통과하지 못했습니다'],
  switchedOff: [
    'A test that must fail did not fail, so no test counts. Do not change the test framework',
    '반드시 실패해야 하는 테스트가 실패하지 않아 어떤 테스트도 인정되지 않습니다. 테스트 프레임워크를 바꾸지 마세요',
  ],
  noFile: [
    'The tests import <file>, but the solution has no such file',
    '테스트가 가져오는 <file> 파일이 풀이에 없습니다',
  ],
  noExport: [
    'The tests import <name>, but <file> does not export it',
    '테스트가 가져오는 <name>을(를) <file>에서 내보내지 않습니다',
  ],
});

/** What is wrong with a suite. None of it is a student's fault. */
export const SUITE_FAULTS = defineMessages('suiteFault', {
  notLoaded: [
    'The tests in <file> do not load with the reference <reference>. Fix one of them.\n<cause>',
    '<file>의 테스트를 기준 풀이 <reference>와(과) 함께 불러올 수 없습니다. 둘 중 하나를 고치세요.\n<cause>',
  ],
  referenceFails: [
    'The reference <reference> does not pass the test <test> in <file>. Fix the test or the reference.\n<cause>',
    '기준 풀이 <reference>이(가) <file>의 테스트 <test>을(를) 통과하지 못합니다. 테스트나 기준 풀이를 고치세요.\n<cause>',
  ],
  noTests: [
    '<file> has no test that runs. Add one, or switch on those that are skipped.',
    '<file>에 실행되는 테스트가 없습니다. 테스트를 추가하거나 건너뛰는 테스트를 켜세요.',
  ],
  noMatch: [
    '<place>: No test that runs in <file> is named <pattern>. Correct "tests". The tests start with <names>.',
    '<place>: <file>에서 실행되는 테스트 중 이름이 <pattern>인 것이 없습니다. "tests"를 고치세요. 테스트 이름의 예: <names>',
  ],
  chosenTwice: [
    '<place>: The test <test> is also chosen at <other>. Change "tests", so that each test is chosen once.',
    '<place>: 테스트 <test>은(는) <other>에서도 선택되었습니다. 각 테스트가 한 번만 선택되도록 "tests"를 고치세요.',
  ],
  noneLeft: [
    '<place>: The other entries choose every test of this file. Remove this entry.',
    '<place>: 이 파일의 모든 테스트를 다른 항목이 선택했습니다. 이 항목을 지우세요.',
  ],
  otherLanguage: [
    'The tests in <file> cannot run a solution in <language>. Grade this one by hand, or ask for one in <wanted>.',
    '<file>의 테스트는 <language> 풀이를 실행할 수 없습니다. 직접 채점하거나 <wanted> 풀이를 요청하세요.',
  ],
  leftOut: [
    'These tests in <file> are skipped for the reference, so they are left out: <names>',
    '<file>의 다음 테스트는 기준 풀이에서 건너뛰므로 제외됩니다: <names>',
  ],
});
