// Why a file of a download was not judged. A test finds each in the source. The Korean is model-written.
import { defineMessage } from './message.ts';

/** Each stands alone, or goes on from the file's path. */
export const FILE_REASONS = [
  defineMessage('not a submission', '제출물이 아닙니다'),
  defineMessage('not needed by the entry', '채점한 풀이에 필요하지 않습니다'),
  defineMessage('names no problem', '어느 문제의 풀이인지 알 수 없습니다'),
  defineMessage('left by a tool or the system', '도구나 시스템이 남긴 파일입니다'),
  defineMessage('an empty file', '빈 파일입니다'),
  defineMessage('an empty archive', '빈 압축 파일입니다'),
  defineMessage('a test, script or configuration', '테스트, 스크립트 또는 설정 파일입니다'),
  defineMessage("a copy of the problem's own file", '문제에서 제공한 파일의 사본입니다'),
  defineMessage('a copy of <file>', '<file> 파일의 사본입니다'),
  defineMessage('replaced by the attempt of <time>', '나중 제출(<time>)로 대체되었습니다'),
  defineMessage('replaced by <file>', '<file> 파일로 대체되었습니다'),
  defineMessage('the same as the hand-in of <id>', '<id> 학생의 제출물과 같습니다'),
  defineMessage("is not named as a student's submission", '학생 제출물의 이름 형식이 아닙니다'),
  defineMessage('is a candidate that the policy must choose', '정책 파일에서 선택해야 하는 후보입니다'),
  defineMessage('is part of a solution that cannot be read', '읽을 수 없는 풀이의 일부입니다'),
  defineMessage('is an archive that is not a zip, .tar.gz or .tar', 'zip, .tar.gz, .tar가 아닌 압축 파일입니다'),
  defineMessage('is saved as <extension>, not as source', '소스가 아닌 <extension> 형식으로 저장되었습니다'),
  defineMessage('is in a language that judge.yaml does not set up', 'judge.yaml에 설정되지 않은 언어입니다'),
  defineMessage(
    'is text typed into the course site, not a source file',
    '소스 파일이 아니라 강의 사이트에 입력한 글입니다',
  ),
  defineMessage("looks like source, but has no language's extension", '소스로 보이지만 언어의 확장자가 없습니다'),
  defineMessage('is a link, and links are not followed', '링크이며, 링크는 따라가지 않습니다'),
  defineMessage('is not a regular file', '일반 파일이 아닙니다'),
  defineMessage('is not a source file', '소스 파일이 아닙니다'),
  defineMessage(
    'is in the archive twice, with different contents',
    '압축 파일에 서로 다른 내용으로 두 번 들어 있습니다',
  ),
  defineMessage('is in <file>, but not in the download', '<file>에는 있지만 내려받은 자료에는 없습니다'),
  defineMessage(
    'is a changed copy of a file that the problem provides, and there is no other solution',
    '문제에서 제공한 파일을 고친 사본이며, 다른 풀이는 없습니다',
  ),
  defineMessage('is an archive nested more than <depth:number> deep', '<depth>단계보다 깊게 중첩된 압축 파일입니다'),
  defineMessage(
    'is past the limit of <count:number> archives for a student',
    '학생당 압축 파일 수 제한(<count>개)을 넘었습니다',
  ),
  defineMessage(
    'is past the limit of <size> of archives for a student',
    '학생당 압축 파일 크기 제한(<size>)을 넘었습니다',
  ),
  defineMessage(
    'is past the limit of <count:number> files for a student',
    '학생당 파일 수 제한(<count>개)을 넘었습니다',
  ),
  defineMessage('is larger than <size>, the limit for a source file', '소스 파일 크기 제한(<size>)을 넘었습니다'),
  defineMessage('cannot be read (<cause>)', '읽을 수 없습니다(<cause>)'),
  defineMessage('holds more than <count:number> entries', '항목이 <count>개보다 많습니다'),
  defineMessage('is encrypted', '암호가 걸려 있습니다'),
  defineMessage('is damaged', '손상되었습니다'),
  defineMessage('is damaged, or is not a zip', '손상되었거나 zip 파일이 아닙니다'),
];
