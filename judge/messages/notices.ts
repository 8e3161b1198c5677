// A report's warnings, and what it tells a teacher about a student. A test finds each in the source.
// The Korean is model-written.
import { defineMessage } from './message.ts';

/** Each is one sentence, without its full stop. */
export const NOTICES = [
  defineMessage('Ask for it again, or set a score in the policy', '다시 제출받거나 정책 파일에서 점수를 지정하세요'),
  defineMessage('Check its permissions, and run the command again', '권한을 확인하고 명령을 다시 실행하세요'),
  defineMessage('More than one file could be the solution', '풀이일 수 있는 파일이 여러 개입니다'),
  defineMessage('The path names several problems', '경로가 여러 문제를 가리킵니다'),
  defineMessage('No file is named for <problem>', '<problem> 문제의 이름이 붙은 파일이 없습니다'),
  defineMessage('There is no source file', '소스 파일이 없습니다'),
  defineMessage('There are more than <count:number> source files', '소스 파일이 <count>개보다 많습니다'),
  defineMessage(
    "The policy's entry <entry> fits more than one file",
    '정책 파일의 entry(<entry>)에 맞는 파일이 여러 개입니다',
  ),
  defineMessage(
    "The policy's entry <entry> names no file of this student",
    '정책 파일의 entry(<entry>)에 맞는 파일이 이 학생에게 없습니다',
  ),
  defineMessage('Choose from: <files>', '다음 중에서 고르세요: <files>'),
  defineMessage('Fill in <marks> in <file>', '<file> 파일에 다음 점수를 입력하세요: <marks>'),
  defineMessage(
    'The work is late, but the judge cannot tell by how many days',
    '늦게 제출했지만 며칠 늦었는지 알 수 없습니다',
  ),
  defineMessage('The team "<team>" has different hand-ins, from <ids>', '"<team>" 팀의 제출물이 서로 다릅니다: <ids>'),
  defineMessage('The download gives this id to <names>', '내려받은 자료에서 여러 사람이 이 ID를 씁니다: <names>'),
  defineMessage('The judge cannot tell which attempt is the last', '어느 제출이 마지막인지 알 수 없습니다'),
  defineMessage('Two students may share this name', '이름이 같은 학생이 둘일 수 있습니다'),
  defineMessage(
    'If they do, put their ids in place of the name in these files',
    '그렇다면 파일 이름에서 이름 대신 각자의 ID를 쓰세요',
  ),
  defineMessage('Two students are called "<name>"', '이름이 "<name>"인 학생이 둘입니다'),
  defineMessage(
    "In the download, put each one's id in place of the name",
    '내려받은 자료에서 이름 대신 각자의 ID를 쓰세요',
  ),
  defineMessage('The download does not say who was late', '내려받은 자료로는 누가 늦었는지 알 수 없습니다'),
  defineMessage(
    "Give the course site's grading worksheet as --gradebook or --roster",
    '강의 사이트의 채점 워크시트를 --gradebook 또는 --roster로 지정하세요',
  ),
  defineMessage(
    'The download says when work was handed in, but not who was late',
    '내려받은 자료에 제출 시각은 있지만 지각 여부는 없습니다',
  ),
  defineMessage('Add `due` to the policy', '정책 파일에 `due`를 추가하세요'),
  defineMessage(
    'The download has no time to compare with `due` for <ids>, so their work counts as on time',
    '다음 학생은 `due`와 비교할 제출 시각이 없어 제때 제출한 것으로 처리합니다: <ids>',
  ),
  defineMessage('Set `late` in the policy where it is late', '늦은 제출은 정책 파일에서 `late`를 지정하세요'),
  defineMessage(
    'Student <student>: the policy sets the score for <problem> to <score>, but the work earns <earned> without it',
    '<student> 학생: 정책 파일이 정한 <problem> 문제의 점수는 <score>점이지만 채점 결과는 <earned>점입니다',
  ),
  defineMessage(
    'If that is not meant, remove the score from the policy file',
    '의도한 것이 아니라면 정책 파일에서 그 점수를 지우세요',
  ),
  defineMessage(
    'GRADES MAY HAVE CHANGED: this run drops a policy that the last run used: <rules>',
    '성적이 바뀌었을 수 있습니다. 지난 채점에 쓰인 정책이 이번에는 빠졌습니다: <rules>',
  ),
  defineMessage(
    'If that is not meant, grade again with the same assignment file, --policy or --roster before you upload anything',
    '의도한 것이 아니라면 업로드하기 전에 같은 과제 파일, --policy 또는 --roster로 다시 채점하세요',
  ),
  defineMessage('There was no <file>, so the judge wrote a blank one', '<file> 파일이 없어 빈 파일을 만들었습니다'),
  defineMessage('Fill it in, and grade again', '내용을 채우고 다시 채점하세요'),
  defineMessage(
    '<id> has nothing for <problem> but <file> (<reason:reason|text>)',
    '<id> 학생의 <problem> 문제 제출물은 <file>뿐입니다(<reason>)',
  ),
  defineMessage('To judge it, name it as an entry in the policy', '채점하려면 정책 파일에 entry로 지정하세요'),
  defineMessage('The ids <ids> differ only in case', '다음 ID는 대소문자만 다릅니다: <ids>'),
  defineMessage("If they are one student's, remove one", '같은 학생이라면 하나를 지우세요'),
  defineMessage(
    '<file> was taken for an earlier version of <newer>',
    '<file> 파일을 <newer>의 이전 버전으로 처리했습니다',
  ),
  defineMessage('Check that the grade is theirs', '그 학생의 성적이 맞는지 확인하세요'),
  defineMessage(
    'No <language:word> solution of <problem> passes any case',
    '<problem> 문제의 <language> 풀이 중 테스트 케이스를 하나라도 통과한 것이 없습니다',
  ),
  defineMessage(
    'Check its driver, <file>, with a solution that you trust',
    '믿을 수 있는 풀이로 드라이버(<file>)를 확인하세요',
  ),
  defineMessage(
    'The problem has no driver for <language>, so they were run as whole programs',
    '이 문제에는 <language> 드라이버가 없어 완전한 프로그램으로 실행했습니다',
  ),
  defineMessage(
    'The portable runner is used instead of the supervisor: <cause>',
    'supervisor 대신 portable 실행기를 사용합니다: <cause>',
  ),
  defineMessage(
    'Solutions are not confined here: one could <abilities>',
    '여기서는 풀이가 격리되지 않습니다. 풀이가 할 수 있는 일: <abilities>',
  ),
  defineMessage('Judge only code that you trust', '믿을 수 있는 코드만 채점하세요'),
  defineMessage(
    'This machine limits the stack to <size> (`ulimit -s`), so deep recursion can crash',
    '이 컴퓨터의 스택 제한은 <size>(`ulimit -s`)이므로 깊은 재귀가 실패할 수 있습니다',
  ),
  defineMessage('Such a crash is <verdict>', '그런 실패의 판정: <verdict>'),
  defineMessage(
    'The results come from different machines, so their times do not compare: <machines>',
    '서로 다른 컴퓨터의 결과이므로 시간을 비교할 수 없습니다: <machines>',
  ),
  defineMessage(
    'The results come from different <language> toolchains, so times and verdicts may differ: <versions>',
    '서로 다른 <language> 버전의 결과이므로 시간과 판정이 다를 수 있습니다: <versions>',
  ),
  defineMessage(
    'Some of the merged reports were redacted, so the whole is',
    '합친 보고서 중 일부가 가려져 있어 전체를 가렸습니다',
  ),
  defineMessage(
    'This report is merged: students of different reports were not compared with each other',
    '합친 보고서입니다. 서로 다른 보고서의 학생끼리는 비교하지 않았습니다',
  ),
  defineMessage(
    'Problem <problem>: <kept:number> of <count:number> similar pairs are shown',
    '문제 <problem>: 유사한 쌍 <count>개 중 <kept>개를 표시합니다',
  ),
  defineMessage(
    'Problem <problem>: <count:number> solutions are alike throughout, so one represents them all in other pairs: <ids>',
    '문제 <problem>: 풀이 <count>개가 전체적으로 같아 다른 쌍에서는 하나가 대표합니다: <ids>',
  ),
  defineMessage(
    'Problem <problem>: these students are only in pairs that were left out: <ids>',
    '문제 <problem>: 다음 학생은 생략된 쌍에만 있습니다: <ids>',
  ),
  defineMessage(
    'Problem <problem>: <count:count> could not be read: <ids>',
    '문제 <problem>: 풀이 <count>개를 읽을 수 없습니다: <ids>',
  ),
  defineMessage(
    'Problem <problem>: <count:count> had too little code to compare, apart from the starter code: <ids>',
    '문제 <problem>: 풀이 <count>개는 시작 코드를 빼면 비교할 코드가 너무 적습니다: <ids>',
  ),
  defineMessage(
    'Problem <problem>: <count:count> had too much code, so only the beginning was compared: <ids>',
    '문제 <problem>: 풀이 <count>개는 코드가 너무 길어 앞부분만 비교했습니다: <ids>',
  ),
  defineMessage(
    'This machine limits address space to <size> (`ulimit -v` or `-d`), so a right solution can fail',
    '이 컴퓨터의 주소 공간 제한은 <size>(`ulimit -v` 또는 `-d`)이므로 맞는 풀이도 실패할 수 있습니다',
  ),
  defineMessage('A crash that this may have caused is a JE', '이 때문일 수 있는 실패는 채점 오류로 처리합니다'),
  defineMessage(
    'This machine has few threads left (`ulimit -u` or `pids.max`), so a solution with many threads can fail',
    '이 컴퓨터에 남은 스레드가 적어(`ulimit -u` 또는 `pids.max`) 스레드를 많이 쓰는 풀이는 실패할 수 있습니다',
  ),
  defineMessage(
    'The students come from different downloads: <inputs>',
    '서로 다른 자료에서 가져온 학생들입니다: <inputs>',
  ),
  defineMessage('Check that they are of one assignment', '같은 과제인지 확인하세요'),
  defineMessage(
    'The totals are out of different maxima (<maxima>), so they do not compare',
    '만점이 서로 달라(<maxima>) 총점을 비교할 수 없습니다',
  ),
  defineMessage('The results have different time scales (<scales>)', '결과마다 시간 배율이 다릅니다(<scales>)'),
  defineMessage('Each shows its own limits', '각 결과에는 그 결과의 제한을 표시합니다'),
  defineMessage('<folder> was read as a class of <ids>', '<folder> 폴더를 다음 학생들의 반으로 읽었습니다: <ids>'),
  defineMessage(
    'If it is one student, put an empty folder beside it',
    '학생 한 명의 폴더라면 옆에 빈 폴더를 하나 만드세요',
  ),
  defineMessage(
    '<file> has no page for <ids>, because <cause>',
    '<file> 파일에 다음 학생의 페이지가 없습니다: <ids> (<cause>)',
  ),
  defineMessage('Send their pages from feedback/', 'feedback/ 폴더의 페이지를 따로 보내세요'),
  defineMessage(
    '<file> was not written by this run, and may hold other grades',
    '<file> 파일은 이번 채점에서 만든 것이 아니므로 성적이 다를 수 있습니다',
  ),
  defineMessage(
    'Grades have changed, so the <file> of an earlier run is taken away',
    '성적이 바뀌어 이전 채점에서 만든 <file> 파일을 치웠습니다',
  ),
  defineMessage('Give --gradebook to fill it in again', '다시 채우려면 --gradebook을 지정하세요'),
  defineMessage('The solution has more than <count:number> source files', '풀이의 소스 파일이 <count>개보다 많습니다'),
  defineMessage('Put the file itself in its place', '링크 대신 파일 자체를 넣으세요'),
  defineMessage('<file> is a link that leads nowhere', '<file> 링크가 가리키는 파일이 없습니다'),
  defineMessage('<file> leads outside the solution through a link', '<file> 링크가 풀이 밖을 가리킵니다'),
  defineMessage('<path:path> <reason:reason>', '<path>: <reason>'),
];

/** A number with its noun. The Korean sentence around it has the noun. */
export const COUNTS = [
  defineMessage('<count:number> solution', '<count>'),
  defineMessage('<count:number> solutions', '<count>'),
  defineMessage('<count:number> argument', '<count>'),
  defineMessage('<count:number> arguments', '<count>'),
];

/** What to write in the policy. The line to copy ends each of them. */
export const POLICY_ADVICE = [
  defineMessage(
    'put this under `students:` in the policy: <line>',
    '정책 파일의 `students:` 아래에 다음 줄을 넣으세요: <line>',
  ),
  defineMessage(
    "put this in place of the student's lines in the policy: <line>",
    '정책 파일에서 이 학생의 줄을 다음 줄로 바꾸세요: <line>',
  ),
  defineMessage(
    'see which problem each file solves, then <advice:advice>',
    '각 파일이 어느 문제의 풀이인지 확인한 뒤, <advice>',
  ),
  defineMessage('With the right number in place of 1, <advice:advice>', '1을 실제 일수로 고쳐서, <advice>'),
  defineMessage('To judge it, <advice:advice>', '채점하려면 <advice>'),
  defineMessage('To judge <file> anyway, <advice:advice>', '그래도 <file> 파일을 채점하려면 <advice>'),
];

/** How sentences are put together. */
export const PARAGRAPHS = [
  defineMessage('A judge error: <cause:paragraph|text>', '채점 오류: <cause>'),
  defineMessage(
    'The <role:role> <file> failed: <cause:hinted|failure|ending|crash|text>',
    '<role>(<file>) 실행에 실패했습니다: <cause>',
  ),
  defineMessage('<first:sentence>. <rest:paragraph|advice|text>', '<first>. <rest>'),
  defineMessage('<only:sentence>.', '<only>.'),
];
