// What the judge says about the machine that it runs on. The Korean is model-written.
import { defineMessages } from './message.ts';

/** What an unconfined solution could do. */
export const EXPOSURES = defineMessages('exposure', {
  files: ['read the answers and read or change your files', '정답 읽기와 파일 읽기·수정'],
  permissions: ["change your files' permissions", '파일 권한 변경'],
  processes: ['start processes', '프로세스 실행'],
  signals: ['signal your other programs', '다른 프로그램에 시그널 보내기'],
  services: ["reach this machine's local services", '이 컴퓨터의 로컬 서비스 접속'],
  network: ['reach the network', '네트워크 접속'],
});

/** What makes results from this machine less certain. */
export const MACHINE_WARNINGS = defineMessages('machineWarning', {
  unconfined: [
    'Solutions are not confined here: one could <abilities>.',
    '여기서는 풀이가 격리되지 않습니다. 풀이가 할 수 있는 일: <abilities>.',
  ],
  supervisorBroken: ['it does not run (<cause>)', '실행되지 않습니다(<cause>)'],
  noCompiler: ['no C compiler (cc) is on PATH', 'PATH에 C 컴파일러(cc)가 없습니다'],
  notCompiled: ['<compiler> could not compile it: <error>', '<compiler> 명령으로 컴파일하지 못했습니다: <error>'],
  needsLinux: ['it needs Linux', 'Linux가 필요합니다'],
  portable: [
    'The portable runner is used instead of the supervisor: <cause>.',
    'supervisor 대신 portable 실행기를 사용합니다: <cause>.',
  ],
  trustedOnly: ['<exposure> Judge only code that you trust.', '<exposure> 믿을 수 있는 코드만 채점하세요.'],
  asJudgeError: ['a JE', '채점 오류'],
  asRuntimeError: ['an RE with a note', '안내가 붙은 런타임 에러'],
  stack: [
    'This machine limits the stack to <size> (`ulimit -s`), so deep recursion can crash. Such a crash is <verdict>.',
    '이 컴퓨터의 스택 제한은 <size>(`ulimit -s`)이므로 깊은 재귀가 실패할 수 있습니다. 그런 실패의 판정: <verdict>.',
  ],
  addressSpace: [
    'This machine limits address space to <size> (`ulimit -v` or `-d`), so a right solution can fail. A crash that this may have caused is a JE.',
    '이 컴퓨터의 주소 공간 제한은 <size>(`ulimit -v` 또는 `-d`)이므로 맞는 풀이도 실패할 수 있습니다. 이 때문일 수 있는 실패는 채점 오류로 처리합니다.',
  ],
  threads: [
    'This machine has few threads left (`ulimit -u` or `pids.max`), so a solution with many threads can fail.',
    '이 컴퓨터에 남은 스레드가 적어(`ulimit -u` 또는 `pids.max`) 스레드를 많이 쓰는 풀이는 실패할 수 있습니다.',
  ],
  fewerSlots: [
    'The judge runs <slots> at a time instead of <wanted>, since this machine limits threads or open files (`ulimit -u`, `-n`).',
    '이 컴퓨터의 스레드 또는 열린 파일 수 제한(`ulimit -u`, `-n`) 때문에 한 번에 <wanted>개가 아니라 <slots>개씩 실행합니다.',
  ],
  unproven: [
    "No <language> program has run to its end, so the fault may be this machine's. To let the judge check, give languages.<language> an `echo` program in judge.yaml.",
    '끝까지 실행된 <language> 프로그램이 없어 이 컴퓨터의 문제일 수 있습니다. 채점기가 확인할 수 있도록 judge.yaml의 languages.<language>에 `echo` 프로그램을 지정하세요.',
  ],
});

/** What is wrong with a toolchain, and how to fix it. */
export const TOOLCHAINS = defineMessages('toolchain', {
  starved: [
    'This machine limits address space (`ulimit -v` or `-d`), which may be the cause.',
    '이 컴퓨터의 주소 공간 제한(`ulimit -v` 또는 `-d`)이 원인일 수 있습니다.',
  ],
  notFound: ['<command> was not found. <installHint>', '<command> 명령을 찾을 수 없습니다. <installHint>'],
  broken: [
    '<command> does not work (<said>). <installHint>',
    '<command> 명령이 동작하지 않습니다(<said>). <installHint>',
  ],
  fixFlags: ['Correct `flags` in judge.yaml.', 'judge.yaml의 `flags`를 고치세요.'],
  noPackage: [
    'The package <name> is missing. Install the judge again, with its optional dependencies.',
    '<name> 패키지가 없습니다. 선택적 의존성을 포함해 채점기를 다시 설치하세요.',
  ],
  fixNode: [
    'Correct `command` in judge.yaml, or remove it to use the Node that runs the judge.',
    'judge.yaml의 `command`를 고치거나, 채점기를 실행한 Node를 쓰려면 지우세요.',
  ],
  installJava: [
    'Install a JDK: `apt install default-jdk`, or `brew install openjdk` on macOS.',
    'JDK를 설치하세요: `apt install default-jdk`, macOS에서는 `brew install openjdk`.',
  ],
  noJars: [
    '<name> is not installed. Install it with `apt install <debian>`, or set languages.java.junit in judge.yaml to a folder of jars or to the junit-platform-console-standalone jar.',
    '<name> 라이브러리가 설치되어 있지 않습니다. `apt install <debian>` 명령으로 설치하거나, judge.yaml의 languages.java.junit에 jar 폴더나 junit-platform-console-standalone jar를 지정하세요.',
  ],
  notInJars: [
    '<name>, or a part of it, is not in <path>. Set languages.java.junit in judge.yaml to a folder with all the jars that the tests need. The junit-platform-console-standalone jar holds JUnit 4 and 5.',
    '<path>에 <name> 라이브러리나 그 일부가 없습니다. judge.yaml의 languages.java.junit에 테스트에 필요한 jar가 모두 있는 폴더를 지정하세요. junit-platform-console-standalone jar에는 JUnit 4와 5가 들어 있습니다.',
  ],
  noJavac: [
    '<home> can run Java but has no javac. <installHint>',
    '<home>에서 Java는 실행되지만 javac가 없습니다. <installHint>',
  ],
  colonInPath: [
    'Java cannot run a program from a temporary folder with ":" in its path. Set TMPDIR to another.',
    '경로에 ":"가 있는 임시 폴더에서는 Java 프로그램을 실행할 수 없습니다. TMPDIR을 다른 폴더로 설정하세요.',
  ],
  installPython: [
    'Install Python 3: `apt install python3`, or `brew install python` on macOS.',
    'Python 3을 설치하세요: `apt install python3`, macOS에서는 `brew install python`.',
  ],
  installPytest: [
    'These tests need pytest, which <python> does not have. Install it with `<python> -m pip install pytest` or `apt install python3-pytest`, or name another Python as `languages.python.command` in judge.yaml.',
    '이 테스트에는 pytest가 필요하지만 <python>에는 없습니다. `<python> -m pip install pytest`나 `apt install python3-pytest`로 설치하거나, judge.yaml의 `languages.python.command`에 다른 Python을 지정하세요.',
  ],
  installCpp: [
    'Install a C++ compiler: `apt install g++`, or `xcode-select --install` on macOS.',
    'C++ 컴파일러를 설치하세요: `apt install g++`, macOS에서는 `xcode-select --install`.',
  ],
  installC: [
    'Install a C compiler: `apt install gcc`, or `xcode-select --install` on macOS.',
    'C 컴파일러를 설치하세요: `apt install gcc`, macOS에서는 `xcode-select --install`.',
  ],
  install: [
    'Install it, or correct languages.<id> in judge.yaml.',
    '설치하거나 judge.yaml의 languages.<id> 설정을 고치세요.',
  ],
  installRust: [
    'Install Rust: `apt install rustc`, or `brew install rust` on macOS.',
    'Rust를 설치하세요: `apt install rustc`, macOS에서는 `brew install rust`.',
  ],
  unknown: [
    'The language <id> is not set up here. Describe it in judge.yaml.',
    '<id> 언어가 설정되어 있지 않습니다. judge.yaml에 설정하세요.',
  ],
  echoNotBuilt: ['The echo program of <language> does not build.', '<language>의 echo 프로그램이 컴파일되지 않습니다.'],
  echoFails: [
    "Even a <language> program that only repeats a line fails here. Check the problem's limits, this machine, and languages.<language> in judge.yaml.\n<failure>",
    '한 줄을 그대로 출력하는 <language> 프로그램조차 여기서는 실패합니다. 문제의 제한, 이 컴퓨터, judge.yaml의 languages.<language> 설정을 확인하세요.\n<failure>',
  ],
  echoDiffers: ['It was given "<line>", and printed <printed>.', '입력은 "<line>"인데 출력은 <printed>입니다.'],
});

/** Why this machine could not judge a solution. */
export const MACHINE_FAULTS = defineMessages('machine', {
  busy: [
    'The machine was too busy to run the program. Close other programs, or lower --jobs.',
    '컴퓨터가 너무 바빠 프로그램을 실행하지 못했습니다. 다른 프로그램을 닫거나 --jobs 값을 낮추세요.',
  ],
  outOfMemory: [
    'The machine ran out of memory and killed the program. Close other programs, or lower --jobs.',
    '컴퓨터의 메모리가 부족해 프로그램이 강제 종료되었습니다. 다른 프로그램을 닫거나 --jobs 값을 낮추세요.',
  ],
  fullDisk: [
    'The disk that holds <folder> is full. Free some space, or set TMPDIR.',
    '<folder> 폴더가 있는 디스크가 가득 찼습니다. 공간을 확보하거나 TMPDIR을 설정하세요.',
  ],
  supervisorEnded: [
    'The supervisor ended unexpectedly (<cause>).',
    'supervisor가 예기치 않게 종료되었습니다(<cause>).',
  ],
  nul: ["A program's <key> cannot hold a NUL.", '프로그램의 <key> 값에는 NUL을 넣을 수 없습니다.'],
  notStarted: ['Could not start <command>: <cause>.', '<command> 프로그램을 시작하지 못했습니다: <cause>.'],
  lostLayers: [
    'A worker could not set up <layers>, which worked a moment ago.',
    '조금 전까지 동작하던 격리 기능을 설정하지 못했습니다: <layers>.',
  ],
  noShell: ['Could not start /bin/sh.', '/bin/sh를 시작하지 못했습니다.'],
  silentShell: [
    'The shell that ran the program did not say how it ended.',
    '프로그램을 실행한 셸이 종료 상태를 알리지 않았습니다.',
  ],
  fileChanged: [
    '<path> changed while the judge was using it. Run the command again.',
    '채점 중에 <path> 파일이 바뀌었습니다. 명령을 다시 실행하세요.',
  ],
  fileShrank: [
    'A file shrank while the judge was using it. Run the command again.',
    '채점 중에 파일의 크기가 줄었습니다. 명령을 다시 실행하세요.',
  ],
  noexec: [
    'No program may be started in <folder> (noexec). Set TMPDIR to another folder.',
    '<folder> 폴더에서는 프로그램을 실행할 수 없습니다(noexec). TMPDIR을 다른 폴더로 설정하세요.',
  ],
  limited: [
    'This machine limits <limits>. Start the judge from a shell without that limit.',
    '이 컴퓨터에 다음 제한이 있습니다: <limits>. 그 제한이 없는 셸에서 채점기를 실행하세요.',
  ],
  lowerJobs: ['Close other programs, or lower --jobs.', '다른 프로그램을 닫거나 --jobs 값을 낮추세요.'],
  mayHaveFailed: [
    "This machine's limit on <limit> may have made the program fail. Start the judge from a shell without that limit.",
    '이 컴퓨터의 제한 때문에 프로그램이 실패했을 수 있습니다: <limit>. 그 제한이 없는 셸에서 채점기를 실행하세요.',
  ],
  needsTmp: [
    'The program needs /tmp or /dev/shm, which it gets only with the mount-namespace (see `judge doctor`), and only in a case with no files.',
    '프로그램에 /tmp 또는 /dev/shm이 필요합니다. 이 폴더는 mount-namespace가 있고(`judge doctor` 참고) 파일이 없는 케이스에서만 쓸 수 있습니다.',
  ],
});

/** The limits that a machine can set. */
export const MACHINE_LIMITS = defineMessages('limit', {
  addressSpace: ['address space (`ulimit -v` or `-d`)', '주소 공간(`ulimit -v` 또는 `-d`)'],
  fileSize: ['file size (`ulimit -f`)', '파일 크기(`ulimit -f`)'],
  cpuTime: ['CPU time (`ulimit -t`)', 'CPU 시간(`ulimit -t`)'],
  processes: ['processes (`ulimit -u` or `pids.max`)', '프로세스 수(`ulimit -u` 또는 `pids.max`)'],
  openFiles: ['open files (`ulimit -n`)', '열린 파일 수(`ulimit -n`)'],
  fileSizeOf: ['file size (<limit>, `ulimit -f`)', '파일 크기(<limit>, `ulimit -f`)'],
  cpuTimeOf: ['CPU time (<limit>, `ulimit -t`)', 'CPU 시간(<limit>, `ulimit -t`)'],
  openFilesOf: ['open files (<limit>, `ulimit -n`)', '열린 파일 수(<limit>, `ulimit -n`)'],
  threads: ['threads (`ulimit -u` or `pids.max`)', '스레드 수(`ulimit -u` 또는 `pids.max`)'],
  addressSpaceOf: ['address space (<limit>, `ulimit -v` or `-d`)', '주소 공간(<limit>, `ulimit -v` 또는 `-d`)'],
  stackOf: ['the stack (<limit>, `ulimit -s`)', '스택(<limit>, `ulimit -s`)'],
});
