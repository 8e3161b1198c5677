// The common faults of the judge, the machine or a problem. A test finds each in the source.
// The Korean is model-written.
import { defineMessage } from './message.ts';

/** Each is one sentence, without its full stop. */
export const JUDGE_ERRORS = [
  defineMessage('The machine was too busy to run the program', '컴퓨터가 너무 바빠 프로그램을 실행하지 못했습니다'),
  defineMessage(
    'The machine ran out of memory and killed the program',
    '컴퓨터의 메모리가 부족해 프로그램이 강제 종료되었습니다',
  ),
  defineMessage('Close other programs, or lower --jobs', '다른 프로그램을 닫거나 --jobs 값을 낮추세요'),
  defineMessage('The disk that holds <folder> is full', '<folder> 폴더가 있는 디스크가 가득 찼습니다'),
  defineMessage('Free some space, or set TMPDIR', '공간을 확보하거나 TMPDIR을 설정하세요'),
  defineMessage(
    "This machine's limit on <limit> may have made the program fail",
    '이 컴퓨터의 제한 때문에 프로그램이 실패했을 수 있습니다: <limit>',
  ),
  defineMessage('Start the judge from a shell without that limit', '그 제한이 없는 셸에서 채점기를 실행하세요'),
  defineMessage('The compiler had not ended after <time>', '컴파일러가 <time> 안에 끝나지 않았습니다'),
  defineMessage('The compiler was ended by <signal>', '컴파일러가 <signal> 시그널로 종료되었습니다'),
  defineMessage('A part of the compiler crashed or was ended by a signal', '컴파일러의 일부가 비정상 종료되었습니다'),
  defineMessage('The machine could not run the compiler', '컴파일러를 실행하지 못했습니다'),
  defineMessage(
    'The compiler failed, and named no error in the source',
    '컴파일러가 실패했지만 소스의 오류는 알리지 않았습니다',
  ),
  defineMessage('The compiler refuses even a correct program', '컴파일러가 올바른 프로그램도 거부합니다'),
  defineMessage(
    'Check its installation, and <key:word> in judge.yaml',
    '설치 상태와 judge.yaml의 <key> 설정을 확인하세요',
  ),
  defineMessage('<command:word> was not found', '<command> 명령을 찾을 수 없습니다'),
  defineMessage('Install it, or correct <key:word> in judge.yaml', '설치하거나 judge.yaml의 <key> 설정을 고치세요'),
  defineMessage(
    'Install <tool>: `<linux>`, or `<mac>` on macOS',
    '설치가 필요합니다(<tool>): `<linux>`, macOS에서는 `<mac>`',
  ),
  defineMessage('The language <id> is not set up here', '<id> 언어가 설정되어 있지 않습니다'),
  defineMessage('Describe it in judge.yaml', 'judge.yaml에 설정하세요'),
  defineMessage(
    'The judge cannot call a <kind:callee> in <language> by itself',
    '채점기는 <language>의 <kind>를 직접 호출할 수 없습니다',
  ),
  defineMessage('Add "<line>" to <file:word>', '<file> 파일에 "<line>" 줄을 추가하세요'),
  defineMessage('The driver <file> fails with the reference too', '<file> 드라이버가 모범 답안에서도 실패합니다'),
  defineMessage('Fix one of them', '둘 중 하나를 고치세요'),
  defineMessage('The <role:role> <file> does not build', '<role>(<file>) 컴파일에 실패했습니다'),
  defineMessage(
    'This source built when it was last graded, but does not build here',
    '지난 채점에서는 컴파일된 소스가 여기서는 컴파일되지 않습니다',
  ),
  defineMessage(
    'Use the earlier toolchain, or add --no-cache to make it a CE',
    '이전 컴파일러를 사용하거나, 컴파일 에러로 처리하려면 --no-cache를 추가하세요',
  ),
  defineMessage('Grading was interrupted', '채점이 중단되었습니다'),
  defineMessage('Run the command again to resume', '이어서 채점하려면 명령을 다시 실행하세요'),
];

/** The programs that a problem can have. */
export const ROLES = [
  defineMessage('checker', '체커'),
  defineMessage('interactor', '인터랙터'),
  defineMessage('generator', '생성기'),
  defineMessage('validator', '검증기'),
  defineMessage('reference', '모범 답안'),
];
