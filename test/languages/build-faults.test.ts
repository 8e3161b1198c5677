import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { assignBlame } from '../../judge/languages/build-faults.ts';
import { folderOf } from '../support/folder.ts';
import { JUDGE, PLAIN_ENV, reportOf } from '../support/judge.ts';
import { itJudges } from '../support/programs.ts';
import { needs } from '../support/requirements.ts';
import { SUM_CASES, sumProblem } from '../support/sum.ts';
import { rowsIn } from './rows.ts';

it.each([
  ['disk', '/usr/bin/ld: final link failed: No space left on device\ncollect2: error: ld returned 1 exit status'],
  ['disk', "{standard input}: Fatal error: can't write 9 bytes to section .data of a.o: 'No space left on device'"],
  ['disk', 'a.c:3:1: fatal error: error writing to a.s: Disk quota exceeded\n    3 | }\ncompilation terminated.'],
  ['disk', '.java/A.java:1: error: error while writing A: No space left on device\nclass A {}\n^\n1 error'],
  ['file size', 'gcc: internal compiler error: File size limit exceeded signal terminated program as'],
  ['resources', 'virtual memory exhausted: Cannot allocate memory'],
  ['resources', '\ncc1plus: out of memory allocating 65536 bytes after a total of 1024 bytes'],
  ['resources', 'In file included from a.c:1:\n/usr/include/a.h:2:10: fatal error: b.h: Too many open files'],
  ['resources', 'Error occurred during initialization of VM\nCould not reserve enough space for object heap'],
  [
    'signal',
    '{standard input}:9: Error: no such instruction\ngcc: fatal error: Terminated signal terminated program cc1',
  ],
  ['signal', 'a.c:1:5: warning: unused\na.c:2:1: internal compiler error: Segmentation fault'],
  ['signal', 'collect2: fatal error: ld terminated with signal 11 [Segmentation fault]'],
  ['signal', 'clang: error: unable to execute command: Hangup'],
  [
    'signal',
    'Stack dump:\n1.\ta.c:3:1: current parser token\nclang: error: clang frontend command failed due to signal',
  ],
  ['nothing', 'collect2: error: ld returned 1 exit status\n'],
  ['unknown', 'Line 3: syntax error'],
  ['source', 'a.c:1:2: error: ld: No space left on device'],
  ['source', 'a.c:1:2: error: #error a.c:1:1: fatal error: a.s: No space left on device'],
  ['source', 'error: a: No space left on device\n --> a.rs:1:1'],
  ['source', 'A.java:1: error: illegal start of type\nld: No space left on device\n^'],
])('blames %s for %j', (on, output) => expect(assignBlame(output).on).toBe(on));

describe("a source that prints a machine's words", () => {
  const refused = (source: string) => rowsIn('a.c', 'gcc')(source, { verdict: 'CE' });
  const KILLED = 'gcc: fatal error: Killed signal terminated program cc1';
  itJudges({
    '#error': refused('#error No space left on device'),
    '#include': refused('#include "a: No space left on device"'),
    '#line': refused(`#line 1 "${KILLED}"\nint x = ;`),
    '#pragma GCC error': refused(`#pragma GCC error "\\n${KILLED}\\n"`),
    '#pragma message': refused(`#pragma message "\\n${KILLED}\\n"\nint main() { absent(); }`),
    'the assembler': refused(`asm(".error \\"ld: No space left on device\\""); int main() {}`),
  });
});

const problem = sumProblem({}, SUM_CASES.slice(0, 1));
const sumIn = (head: string) => `#include <stdio.h>\n${head}\nint main() { puts("3"); }`;

describe.runIf(needs('gcc'))('a sound source', () => {
  it('is a JE that names a low ulimit, and is built again without it', async () => {
    const root = folderOf({ ...problem, 'solutions/sum/a.c': sumIn('int memo[4000000] = {1};') });
    const argv = ['-c', 'ulimit -f 8000; exec "$0" "$1" run --json', process.execPath, JUDGE];
    const { stdout } = await execa('sh', argv, { cwd: root, env: PLAIN_ENV, reject: false });
    expect(JSON.parse(stdout).results).toMatchObject([
      { verdict: 'JE', message: expect.stringContaining('ulimit -f') },
    ]);
    expect((await reportOf(root, ['run'])).results).toMatchObject([{ verdict: 'AC' }]);
  });

  it.each(['TERM', 'SEGV'])('is a JE where SIG%s ends the assembler, after a build that worked', async (signal) => {
    const tools = folderOf({ as: `#!/bin/sh\ncat > .s; grep -q doomed .s && kill -${signal} $$; exec as "$@" .s` });
    chmodSync(join(tools, 'as'), 0o755);
    const root = folderOf({
      ...problem,
      'judge.yaml': { languages: { c: { flags: `-B${tools}/`, readable: [tools] } } },
      'solutions/sum/a.c': sumIn(''),
      'solutions/sum/b.c': sumIn('int doomed;'),
    });
    const { results } = await reportOf(root, ['run', '--jobs', '1']);
    expect(results).toMatchObject([{ verdict: 'AC' }, { verdict: 'JE', message: expect.stringContaining('a signal') }]);
  });
});
