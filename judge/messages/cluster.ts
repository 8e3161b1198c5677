// What the judge says about a queue and its workers. The Korean is model-written.
import { defineMessages } from './message.ts';

/** The faults and warnings of a run under `--queue`. */
export const QUEUE = defineMessages('queue', {
  onWorker: ['On the worker <name>: <error>', '<name> 워커에서: <error>'],
  jobLost: [
    'This job was sent <count> times. Each time, its worker stopped or Redis lost it.',
    '이 작업을 <count>번 보냈지만 매번 워커가 멈추거나 Redis가 작업을 잃었습니다.',
  ],
  dataLost: [
    'Redis has lost the data of this run. Run the command again. If this repeats, raise the `maxmemory` of Redis.',
    'Redis가 이번 실행의 데이터를 잃었습니다. 명령을 다시 실행하세요. 반복되면 Redis의 `maxmemory`를 늘리세요.',
  ],
  dataDamaged: ['Data was damaged on its way through Redis.', 'Redis를 거치는 동안 데이터가 손상되었습니다.'],
  outputDamaged: ['An output was damaged on its way through Redis.', 'Redis를 거치는 동안 출력이 손상되었습니다.'],
  noToolchain: ['No worker has a toolchain for <language>.', '<language> 도구가 있는 워커가 없습니다.'],
  builtElsewhere: [
    'A source that built on another worker does not build here:\n<errors>',
    '다른 워커에서 컴파일된 소스가 여기서는 컴파일되지 않습니다:\n<errors>',
  ],
  wrongVersion: ['It runs judge <own>, not <wanted>.', '채점기 버전이 <own>입니다. 필요한 버전은 <wanted>입니다.'],
  malformed: [
    'The job is malformed, or names a path outside its folder.',
    '작업의 형식이 잘못되었거나 폴더 밖의 경로를 가리킵니다.',
  ],
  connectionLost: ['The connection to Redis at <name> was lost<detail>.', 'Redis(<name>) 연결이 끊어졌습니다<detail>.'],
  unlikeMachines: [
    'The workers have different machines, so times and verdicts may differ: <list>.',
    '워커의 컴퓨터가 서로 달라 시간과 판정이 다를 수 있습니다: <list>.',
  ],
  unlikeToolchains: [
    'The workers have different <id> toolchains, so times and verdicts may differ: <list>.',
    '워커의 <id> 버전이 서로 달라 시간과 판정이 다를 수 있습니다: <list>.',
  ],
  workerHas: ['<name> has <what>', '<name>: <what>'],
  otherBuild: [
    'The worker <name> runs another build of this version of the judge.',
    '<name> 워커는 같은 버전의 다른 빌드를 실행합니다.',
  ],
  rejected: ['The worker <name> is not used: <reason>', '<name> 워커는 사용하지 않습니다: <reason>'],
  noWorker: [
    'No worker is ready at <name>. Start one with `judge worker --queue URL`.',
    '<name>에 준비된 워커가 없습니다. `judge worker --queue URL`로 시작하세요.',
  ],
  otherVersion: ['it runs judge <version>, and this is <own>.', '워커의 채점기 버전은 <version>, 여기는 <own>입니다.'],
  unconfined: [
    'it does not confine programs, and this command requires that.',
    '이 명령에는 격리가 필요한데 워커가 프로그램을 격리하지 않습니다.',
  ],
  otherFiles: [
    'The files that languages.<id> names are not the same on the worker <name> as here. Copy them there, and restart the worker.',
    'languages.<id>에 지정한 파일이 <name> 워커와 여기에서 서로 다릅니다. 파일을 복사하고 워커를 다시 시작하세요.',
  ],
  otherSettings: [
    'The worker <name> has other settings for <id>. Give it the same languages.<id> in its judge.yaml as here.',
    '<name> 워커의 <id> 설정이 다릅니다. 워커의 judge.yaml에 여기와 같은 languages.<id> 설정을 넣으세요.',
  ],
  lacksToolchain: [
    'The worker <name> has no toolchain for <id>. Give it the same languages.<id> in its judge.yaml as here, and run `judge doctor` there.',
    '<name> 워커에 <id> 도구가 없습니다. 워커의 judge.yaml에 여기와 같은 languages.<id> 설정을 넣고 `judge doctor`를 실행하세요.',
  ],
  lacksPackages: [
    'Python on the worker <name> cannot import <packages>. Install that there, and restart the worker.',
    '<name> 워커의 Python에서 다음을 import할 수 없습니다: <packages>. 설치하고 워커를 다시 시작하세요.',
  ],
});
