// What the judge says about a solution's files. The Korean is model-written.
import { defineMessages } from './message.ts';

/** Why a file was not judged. Each stands alone, or goes on from the file's path. */
export const FILE_REASONS = defineMessages('file', {
  damaged: ['is damaged', '손상되었습니다'],
  climbsOut: ['has a path that climbs out of the archive', '경로가 압축 파일 밖을 가리킵니다'],
  badName: ['has a name that no file can have', '파일 이름으로 쓸 수 없는 이름입니다'],
  tooManyEntries: ['holds more than <count> entries', '항목이 <count>개보다 많습니다'],
  irregular: ['is not a regular file', '일반 파일이 아닙니다'],
  encrypted: ['is encrypted', '암호가 걸려 있습니다'],
  notZip: ['is damaged, or is not a zip', '손상되었거나 zip 파일이 아닙니다'],
  packing: ['is packed by method <method>, not by Deflate', 'Deflate가 아닌 방식(<method>)으로 압축되었습니다'],
  holds: ['holds <path>, which <fault>', '안에 든 <path>: <fault>'],
  largeWorkbook: [
    'unpacks to more than <limit>, and should hold this class alone',
    '압축을 풀면 제한(<limit>)을 넘습니다. 이 반의 자료만 들어 있어야 합니다',
  ],
  notSource: ['not source', '소스가 아닙니다'],
  copyOfGiven: ["a copy of the problem's own file", '문제에서 제공한 파일의 사본입니다'],
  link: ['is a link, and links are not followed', '링크이며, 링크는 따라가지 않습니다'],
  twice: ['is in the archive twice, with different contents', '압축 파일에 서로 다른 내용으로 두 번 들어 있습니다'],
  unreadable: ['cannot be read (<cause>)', '읽을 수 없습니다(<cause>)'],
  unpacksTooLarge: ['unpacks to more than <limit>', '압축을 풀면 제한(<limit>)을 넘습니다'],
  nestedTooDeep: ['is an archive nested more than <depth> deep', '<depth>단계보다 깊게 중첩된 압축 파일입니다'],
  tooManyArchives: [
    'is past the limit of <count> archives for a student',
    '학생당 압축 파일 수 제한(<count>개)을 넘었습니다',
  ],
  archivesTooLarge: [
    'is past the limit of <size> of archives for a student',
    '학생당 압축 파일 크기 제한(<size>)을 넘었습니다',
  ],
  tooManyFiles: ['is past the limit of <count> files for a student', '학생당 파일 수 제한(<count>개)을 넘었습니다'],
  emptyArchive: ['an empty archive', '빈 압축 파일입니다'],
  clutter: ['left by a tool or the system', '도구나 시스템이 남긴 파일입니다'],
  otherArchive: ['is an archive that is not a zip, .tar.gz or .tar', 'zip, .tar.gz, .tar가 아닌 압축 파일입니다'],
  empty: ['an empty file', '빈 파일입니다'],
  savedAs: ['is saved as <extension>, not as source', '소스가 아닌 <extension> 형식으로 저장되었습니다'],
  otherLanguage: ['is in a language that judge.yaml does not set up', 'judge.yaml에 설정되지 않은 언어입니다'],
  onlineText: [
    'is text typed into the course site, not a source file',
    '소스 파일이 아니라 강의 사이트에 입력한 글입니다',
  ],
  noExtension: ["looks like source, but has no language's extension", '소스로 보이지만 언어의 확장자가 없습니다'],
  copy: ['a copy of <file>', '<file> 파일의 사본입니다'],
  buildOutput: ['build output', '빌드 결과물입니다'],
  tooling: ['a test, script or configuration', '테스트, 스크립트 또는 설정 파일입니다'],
  laterAttempt: ['replaced by the attempt of <time>', '나중 제출(<time>)로 대체되었습니다'],
  receipt: ['a receipt', '제출 확인서입니다'],
  notDownloaded: ['is in <file>, but not in the download', '<file>에는 있지만 내려받은 자료에는 없습니다'],
  replaced: ['replaced by <file>', '<file> 파일로 대체되었습니다'],
  sameHandIn: ['the same as the hand-in of <id>', '<id> 학생의 제출물과 같습니다'],
  notSubmission: ['not a submission', '제출물이 아닙니다'],
  unnamed: ["is not named as a student's submission", '학생 제출물의 이름 형식이 아닙니다'],
  candidate: ['is a candidate that the policy must choose', '정책 파일에서 선택해야 하는 후보입니다'],
  partOfUnreadable: ['is part of a solution that cannot be read', '읽을 수 없는 풀이의 일부입니다'],
  noProblem: ['names no problem', '어느 문제의 풀이인지 알 수 없습니다'],
  notNeeded: ['not needed by the entry', '채점한 풀이에 필요하지 않습니다'],
  changedGiven: [
    'is a changed copy of a file that the problem provides, and there is no other solution',
    '문제에서 제공한 파일을 고친 사본이며, 다른 풀이는 없습니다',
  ],
  notSourceFile: ['is not a source file', '소스 파일이 아닙니다'],
  scoredByPolicy: ['the policy sets the score', '정책 파일에서 점수를 지정했습니다'],
  holdsTwice: ['holds <path> twice', '<path> 파일이 두 번 들어 있습니다'],
});

/** Why a solution's files cannot be read. */
export const SOURCE_FAULTS = defineMessages('source', {
  tooMuch: ['There is more than <limit> of source.', '소스의 크기가 제한(<limit>)을 넘었습니다.'],
  file: ['<path> <reason>.', '<path>: <reason>.'],
  brokenLink: [
    '<file> is a link that leads nowhere. Put the file itself in its place.',
    '<file> 링크가 가리키는 파일이 없습니다. 링크 대신 파일 자체를 넣으세요.',
  ],
  outsideLink: [
    '<file> leads outside the solution through a link. Put the file itself in its place.',
    '<file> 링크가 풀이 밖을 가리킵니다. 링크 대신 파일 자체를 넣으세요.',
  ],
  tooManyFolders: ['<folder> holds more than <count> folders.', '<folder> 안의 폴더가 <count>개보다 많습니다.'],
  fileTooLarge: [
    '<file> is larger than <limit>, the limit for a source file.',
    '<file>: 소스 파일 크기 제한(<limit>)을 넘었습니다.',
  ],
  tooManyFiles: ['The solution has more than <count> source files.', '풀이의 소스 파일이 <count>개보다 많습니다.'],
  tooLarge: [
    "The solution's source files are larger than <limit> in all.",
    '풀이의 소스 파일을 합친 크기가 제한(<limit>)을 넘었습니다.',
  ],
});

/** What a search for solutions left out. */
export const SKIPPED = defineMessages('skipped', {
  noAnswer: [
    '<file> was left out, because no .out or .ans file has its name.',
    '이름이 같은 .out 또는 .ans 파일이 없어서 <file> 파일을 제외했습니다.',
  ],
  noSolution: ['The problem <id> has no solution to judge.', '<id> 문제에는 채점할 풀이가 없습니다.'],
  giveAddress: [
    "If the problem is that site's, give its address there as the problem's `url`.",
    '그 사이트의 문제라면 그 주소를 문제의 `url`에 넣으세요.',
  ],
  noSuchProblem: [
    "Skipped <count> with no such problem: <paths>. Add it with `judge new <id>`, or correct the folder's name.",
    '해당하는 문제가 없는 <count>를 건너뛰었습니다: <paths>. `judge new <id>`로 문제를 추가하거나 폴더 이름을 고치세요.',
  ],
  noProblem: [
    'Skipped <count> whose problem is not in the workspace: <paths>. To add one, run `judge new <id>`.',
    '문제가 작업 공간에 없는 <count>를 건너뛰었습니다: <paths>. 문제를 추가하려면 `judge new <id>` 명령을 실행하세요.',
  ],
  ambiguous: [
    'Skipped <count> whose path fits several problems: <paths>. Name the file, and its problem with --problem.',
    '경로가 여러 문제에 맞는 <count>를 건너뛰었습니다: <paths>. 파일을 직접 지정하고 --problem으로 문제를 지정하세요.',
  ],
  otherSite: [
    "Skipped <count> in the folder of another site than its problem's: <paths>. If the problem is that site's, give its address there as the problem's `url`.",
    '문제와 다른 사이트의 폴더에 있는 <count>를 건너뛰었습니다: <paths>. 그 사이트의 문제라면 그 주소를 문제의 `url`에 넣으세요.',
  ],
  loose: [
    'Skipped <count> directly in solutions/: <paths>. A solution belongs in solutions/<id>/.',
    'solutions/ 바로 아래에 있는 <count>를 건너뛰었습니다: <paths>. 풀이는 solutions/<id>/ 폴더에 두세요.',
  ],
  unmatched: [
    "Skipped <count> matching no problem: <paths>. Put the problem's id in the path, or name the file with --problem.",
    '어느 문제에도 맞지 않는 <count>를 건너뛰었습니다: <paths>. 경로에 문제 ID를 넣거나, 파일을 --problem과 함께 지정하세요.',
  ],
  unwanted: [
    'Skipped <count> of another problem: <paths>. Leave out --problem to judge every path.',
    '다른 문제의 <count>를 건너뛰었습니다: <paths>. 모든 경로를 채점하려면 --problem을 빼세요.',
  ],
  twoEntries: [
    'Skipped <count> with more than one main.* or index.*: <paths>. Keep one in each folder.',
    'main.* 또는 index.* 파일이 여러 개인 <count>를 건너뛰었습니다: <paths>. 폴더마다 하나만 남기세요.',
  ],
  unused: [
    "Skipped <count> unused by the folder's main.* or index.*: <paths>. Rename that entry to judge each file by itself.",
    '폴더의 main.* 또는 index.*에서 쓰지 않는 <count>를 건너뛰었습니다: <paths>. 파일마다 따로 채점하려면 그 시작 파일의 이름을 바꾸세요.',
  ],
  given: [
    'Skipped <count> that the problem itself provides: <paths>. Such a file is not a solution.',
    '문제에서 제공하는 <count>를 건너뛰었습니다: <paths>. 이런 파일은 풀이가 아닙니다.',
  ],
  twoDefinitions: [
    'Skipped <count> in which several files could be the solution: <paths>. Keep one, or name the file.',
    '풀이일 수 있는 파일이 여러 개인 <count>를 건너뛰었습니다: <paths>. 하나만 남기거나 파일을 직접 지정하세요.',
  ],
  noMain: [
    'Skipped <count> of a Java project, unused and with no main method: <paths>. Add one to have it judged.',
    'Java 프로젝트에서 쓰이지 않고 main 메서드도 없는 <count>를 건너뛰었습니다: <paths>. 채점하려면 main 메서드를 추가하세요.',
  ],
  unknownLanguage: [
    'Skipped <count> of no known language: <paths>. Add the language under `languages` in judge.yaml.',
    '언어를 알 수 없는 <count>를 건너뛰었습니다: <paths>. judge.yaml의 `languages`에 언어를 추가하세요.',
  ],
  linked: [
    'Skipped <count> to a folder: <paths>. Name a link on the command line to search it.',
    '폴더를 가리키는 <count>를 건너뛰었습니다: <paths>. 링크 안을 찾으려면 명령줄에서 링크를 직접 지정하세요.',
  ],
  unreadable: [
    'Skipped <count> that cannot be read: <paths>. Check the permissions.',
    '읽을 수 없는 <count>를 건너뛰었습니다: <paths>. 권한을 확인하세요.',
  ],
});
