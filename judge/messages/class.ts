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
  unknownDays: [
    'The work is late, but the judge cannot tell by how many days. With the right number in place of 1, <advice>',
    '늦게 제출했지만 며칠 늦었는지 알 수 없습니다. 1을 실제 일수로 고쳐서, <advice>',
  ],
  unreadStatus: [
    "The judge cannot read the worksheet's status for <ids>. Export the worksheet in English.",
    '워크시트에서 다음 학생의 상태를 읽을 수 없습니다: <ids>. 워크시트를 영어로 내보내세요.',
  ],
  noLateness: [
    "The download does not say who was late. Give the course site's grading worksheet as --gradebook or --roster.",
    '내려받은 자료로는 누가 늦었는지 알 수 없습니다. 강의 사이트의 채점 워크시트를 --gradebook 또는 --roster로 지정하세요.',
  ],
  noDue: [
    'The download says when work was handed in, but not who was late. Add `due` to the policy.',
    '내려받은 자료에 제출 시각은 있지만 지각 여부는 없습니다. 정책 파일에 `due`를 추가하세요.',
  ],
  noTime: [
    'The download has no time to compare with `due` for <ids>, so their work counts as on time. Set `late` in the policy where it is late.',
    '다음 학생은 `due`와 비교할 제출 시각이 없어 제때 제출한 것으로 처리합니다: <ids>. 늦은 제출은 정책 파일에서 `late`를 지정하세요.',
  ],
  lowOverride: [
    'Student <student>: the policy sets the score for <problem> to <score>, but the work earns <earned> without it. If that is not meant, remove the score from the policy file.',
    '<student> 학생: 정책 파일이 정한 <problem> 문제의 점수는 <score>점이지만 채점 결과는 <earned>점입니다. 의도한 것이 아니라면 정책 파일에서 그 점수를 지우세요.',
  ],
  blankSheet: [
    'There was no <file>, so the judge wrote a blank one. Fill it in, and grade again.',
    '<file> 파일이 없어 빈 파일을 만들었습니다. 내용을 채우고 다시 채점하세요.',
  ],
  latePenalty: ['the late penalty', '지각 감점'],
  deadline: ['the deadline', '마감 시각'],
  decisions: ['the decisions for single students', '학생별 결정'],
  manualMarks: ['the manual marks', '수동 채점 항목'],
  marksSheet: ['the marks and comments', '수동 점수와 코멘트'],
  points: ["the problems' points", '문제별 배점'],
  roster: ['the roster', '명단'],
  teams: ['the teams', '팀'],
  policy: ['the policy', '정책'],
  ruleInFile: ['<rule> in <file>', '<file>의 <rule>'],
  droppedRules: [
    'GRADES MAY HAVE CHANGED: this run drops a policy that the last run used: <rules>. If that is not meant, grade again with the same assignment file, --policy or --roster before you upload anything.',
    '성적이 바뀌었을 수 있습니다. 지난 채점에 쓰인 정책이 이번에는 빠졌습니다: <rules>. 의도한 것이 아니라면 업로드하기 전에 같은 과제 파일, --policy 또는 --roster로 다시 채점하세요.',
  ],
});

/** Notes on the search for similar solutions. */
export const SIMILARITY = defineMessages('similarity', {
  merged: [
    'This report is merged: students of different reports were not compared with each other.',
    '합친 보고서입니다. 서로 다른 보고서의 학생끼리는 비교하지 않았습니다.',
  ],
  ofProblem: ['Problem <problem>: <text>', '문제 <problem>: <text>'],
  shortProblem: [
    'most solutions are too short or too ordinary to tell a copy from chance, so copies may be missed.',
    '풀이 대부분이 너무 짧거나 평범해서 베낀 것인지 우연인지 가릴 수 없습니다. 베낀 풀이가 빠졌을 수 있습니다.',
  ],
  boilerplate: [
    'nearly all solutions share some code, which was counted as starter code. If you gave none, look at that code.',
    '거의 모든 풀이에 같은 코드가 있어 시작 코드로 보았습니다. 시작 코드를 주지 않았다면 그 코드를 살펴보세요.',
  ],
  someShown: ['<kept> of <count> similar pairs are shown.', '유사한 쌍 <count>개 중 <kept>개를 표시합니다.'],
  largeSet: [
    '<count> solutions are alike throughout, so one represents them all in other pairs: <ids>.',
    '풀이 <count>개가 전체적으로 같아 다른 쌍에서는 하나가 대표합니다: <ids>.',
  ],
  unseen: ['these students are only in pairs that were left out: <ids>.', '다음 학생은 생략된 쌍에만 있습니다: <ids>.'],
  unread: ['<count> could not be read: <ids>.', '<count>를 읽을 수 없습니다: <ids>.'],
  tooShort: [
    '<count> had too little code to compare, apart from the starter code: <ids>.',
    '<count>는 시작 코드를 빼면 비교할 코드가 너무 적습니다: <ids>.',
  ],
  tooLong: [
    '<count> had too much code, so only the beginning was compared: <ids>.',
    '<count>는 코드가 너무 길어 앞부분만 비교했습니다: <ids>.',
  ],
});

/** What a teacher must know or decide about a download. */
export const INTAKE = defineMessages('intake', {
  unorderedAttempts: ['The judge cannot tell which attempt is the last.', '어느 제출이 마지막인지 알 수 없습니다.'],
  noStudentId: [
    '<origin> has a submitter with no student id, who is listed as <id>.',
    '<origin>에 학번이 없는 제출자가 있어 다음 ID로 표시합니다: <id>.',
  ],
  anonymous: [
    "The download is anonymous, and Canvas's gradebook has none of its ids. Post the grades to end the anonymity and download again, or grade without this file.",
    '내려받은 자료가 익명이어서 Canvas 성적부에 그 ID가 하나도 없습니다. 성적을 공개해 익명을 해제한 뒤 다시 내려받거나, 이 파일 없이 채점하세요.',
  ],
  readAsFrom: [
    '<file> was read as from <name>, with the id <id>.',
    '<file> 파일을 <name> 학생(ID <id>)의 것으로 읽었습니다.',
  ],
  sharedId: ['The download gives this id to <names>.', '내려받은 자료에서 여러 사람이 이 ID를 씁니다: <names>.'],
  rivals: [
    '<files> may be versions of one file, or different files.',
    '한 파일의 여러 버전인지 서로 다른 파일인지 알 수 없습니다: <files>.',
  ],
  differentHandIns: [
    'The team "<team>" has different hand-ins, from <ids>.',
    '"<team>" 팀의 제출물이 서로 다릅니다: <ids>.',
  ],
  maybeNamesakes: [
    'Two students may share this name. If they do, put their ids in place of the name in these files.',
    '이름이 같은 학생이 둘일 수 있습니다. 그렇다면 파일 이름에서 이름 대신 각자의 ID를 쓰세요.',
  ],
  namesakes: [
    'Two students are called "<name>". In the download, put each one\'s id in place of the name.',
    '이름이 "<name>"인 학생이 둘입니다. 내려받은 자료에서 이름 대신 각자의 ID를 쓰세요.',
  ],
  readAsClass: [
    '<folder> was read as a class of <ids>. If it is one student, put an empty folder beside it.',
    '<folder> 폴더를 다음 학생들의 반으로 읽었습니다: <ids>. 학생 한 명의 폴더라면 옆에 빈 폴더를 하나 만드세요.',
  ],
  namedLikeProblems: [
    "The students <ids> are named like problems. Say where the id stands, as in --pattern '{problem}/{id}'.",
    "학생의 이름(<ids>)이 문제의 이름과 같습니다. --pattern '{problem}/{id}'처럼 ID의 위치를 지정하세요.",
  ],
  onlyIgnored: [
    '<id> has nothing for <problem> but <file> (<reason>). To judge it, name it as an entry in the policy.',
    '<id> 학생의 <problem> 문제 제출물은 <file>뿐입니다(<reason>). 채점하려면 정책 파일에 entry로 지정하세요.',
  ],
  lookalikeIds: [
    "The ids <ids> differ only in case. If they are one student's, remove one.",
    '다음 ID는 대소문자만 다릅니다: <ids>. 같은 학생이라면 하나를 지우세요.',
  ],
  askAgain: [
    '<cause> Ask for it again, or set a score in the policy.',
    '<cause> 다시 제출받거나 정책 파일에서 점수를 지정하세요.',
  ],
  candidates: ['<cause> Candidates: <files>. To choose,', '<cause> 후보: <files>. 하나를 고르려면'],
  makeReadable: [
    '<cause> Check its permissions, and run the command again.',
    '<cause> 권한을 확인하고 명령을 다시 실행하세요.',
  ],
  tooManyFiles: ['There are more than <count> source files.', '소스 파일이 <count>개보다 많습니다.'],
  judgeAnyway: ['<cause> To judge <path> anyway,', '<cause> 그래도 <path> 파일을 채점하려면'],
  severalFiles: ['More than one file could be the solution.', '풀이일 수 있는 파일이 여러 개입니다.'],
  severalProblems: ['The path names several problems.', '경로가 여러 문제를 가리킵니다.'],
  judgeIt: ['<cause> To judge it,', '<cause> 채점하려면'],
  entryFitsSeveral: [
    "The policy's entry <entry> fits more than one file.",
    '정책 파일의 entry(<entry>)에 맞는 파일이 여러 개입니다.',
  ],
  chooseFrom: ['Choose from: <files>.', '다음 중에서 고르세요: <files>.'],
  noSource: ['There is no source file.', '소스 파일이 없습니다.'],
  entryFitsNone: [
    "The policy's entry <entry> names no file of this student. <others>",
    '정책 파일의 entry(<entry>)에 맞는 파일이 이 학생에게 없습니다. <others>',
  ],
  noneNamed: ['No file is named for <problem>.', '<problem> 문제의 이름이 붙은 파일이 없습니다.'],
  onlyEarlier: [
    'The last attempt has no file for <problem>, but an earlier one may.',
    '마지막 제출에는 <problem> 문제의 파일이 없지만 이전 제출에는 있을 수 있습니다.',
  ],
  orZero: ['To give 0 instead, use this line: <line>', '0점을 주려면 대신 다음 줄을 쓰세요: <line>'],
  addLine: [
    'put this under `students:` in the policy: <line>',
    '정책 파일의 `students:` 아래에 다음 줄을 넣으세요: <line>',
  ],
  replaceLines: [
    "put this in place of the student's lines in the policy: <line>",
    '정책 파일에서 이 학생의 줄을 다음 줄로 바꾸세요: <line>',
  ],
  lookFirst: [
    'see which problem each file solves, then <advice>',
    '각 파일이 어느 문제의 풀이인지 확인한 뒤, <advice>',
  ],
});
