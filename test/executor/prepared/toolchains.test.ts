import { readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openLocalExecutor } from '../../../judge/executor/local/local-executor.ts';
import { PreparedFiles } from '../../../judge/executor/prepared/prepared-files.ts';
import { contentOf } from '../../../judge/files/content.ts';
import { canPrecompile, startsWithHeader } from '../../../judge/languages/native/precompiled-header.ts';
import { openWorkspace } from '../../../judge/workspace/workspace.ts';
import { folderOf, writeFiles } from '../../support/folder.ts';
import { needs } from '../../support/requirements.ts';
import { inEnglish } from '../../support/words.ts';

const INCLUDE = '#include <bits/stdc++.h>\n';
const MAIN = 'int main() { return answer(); }\n';
/** The real header takes seconds to precompile. This one also shows each macro that is defined before it. */
const HEADER = `#pragma once
#include <value.h>
#if defined NDEBUG || defined _GLIBCXX_DEBUG || defined int
#define VALUE 9
#endif
inline signed answer() { return VALUE; }\n`;

/** Builds in new executors that share a user cache. Each build tells whether a tool succeeded with a prepared file. */
function createBuilder(language: string, settings: object = {}) {
  const cache = folderOf();
  vi.stubEnv('XDG_CACHE_HOME', cache);
  const workspace = openWorkspace(folderOf({ 'judge.yaml': { languages: { [language]: settings } } }));
  let isFaster = false;
  const { run } = PreparedFiles.prototype;
  const spy = vi.spyOn(PreparedFiles.prototype, 'run').mockImplementation(function (tools, folder, command) {
    const runIn = async (cwd, tool) => {
      const result = await tools.runIn(cwd, tool);
      isFaster ||= result.ok && cwd === folder && tool.argv.length > command.argv.length;
      return result;
    };
    return run.call(this, { ...tools, runIn }, folder, command);
  });
  onTestFinished(() => spy.mockRestore());
  const buildAll = async (policy: string, sources) => {
    vi.stubEnv('JUDGE_PREPARE', policy);
    const executor = await openLocalExecutor(workspace.settings, { jobs: 1 });
    const [results, faster] = [{ key: await executor.toolchain(language) }, []];
    try {
      for (const [name, { libraries = [], quick, provided, driver, ...texts }] of Object.entries(sources)) {
        const filesOf = (all) => Object.fromEntries(Object.entries(all).map(([path, text]) => [path, contentOf(text)]));
        const given = { provided, driver: driver && { entry: Object.keys(driver)[0], files: filesOf(driver) } };
        const source = { language, entry: Object.keys(texts)[0], files: filesOf(texts), libraries, ...given };
        isFaster = false;
        const build = await executor.build({ source, typecheck: false, quick }, new AbortController().signal);
        results[name] = inEnglish(build.compileError) ?? build.program.hash;
        if (isFaster && build.program) faster.push(name);
      }
    } finally {
      await executor.close();
    }
    return { results, faster };
  };
  const folder = join(cache, 'local-judge/prepared');
  return {
    buildAll,
    storedFile: () => join(folder, readdirSync(folder).find((name) => name.includes('.file.')) ?? ''),
  };
}

it.runIf(needs('g++') && process.platform === 'linux')(
  'builds the same C++ programs and errors with a precompiled header as without',
  async () => {
    const headers = folderOf({ 'bits/stdc++.h': HEADER, 'value.h': '#define VALUE 1\n' });
    const { buildAll, storedFile } = createBuilder('cpp', { flags: ['-O1', '-w', `-isystem${headers}`] });
    const usual = { 'a.cpp': `// A comment\n${INCLUDE}#define int long long\nsigned main() { return answer(); }\n` };
    const sources = {
      usual,
      twice: { 'a.cpp': `${INCLUDE}#include "b.h"\n${MAIN}`, 'b.h': INCLUDE },
      macro: { 'a.cpp': `#define _GLIBCXX_DEBUG\n${INCLUDE}${MAIN}` },
      own: { 'a.cpp': `#include "bits/stdc++.h"\n${MAIN}`, 'bits/stdc++.h': 'int answer() { return 5; }' },
      shadowed: { 'a.cpp': INCLUDE + MAIN, libraries: [folderOf({ 'value.h': '#define VALUE 7\n' })] },
      wrong: { 'a.cpp': `${INCLUDE}int main() { return answer(1); }\n` },
    };
    const plain = await buildAll('never', sources);
    expect(plain.results.wrong).toMatch(/In file included from a.cpp:1/);
    expect(await buildAll('always', sources)).toEqual({ results: plain.results, faster: ['usual', 'twice'] });
    expect(readFileSync(storedFile(), 'latin1')).not.toContain('a.cpp');
    expect((await buildAll('auto', { usual })).faster).toEqual(['usual']);

    writeFiles(headers, { 'value.h': '#define VALUE 2\n' });
    const upgraded = await buildAll('auto', { usual });
    expect(upgraded.faster).toEqual([]);
    expect(upgraded.results.usual).not.toBe(plain.results.usual);
  },
);

it.runIf(needs('javac'))(
  'builds the same Java program with an archive, and after the archive is cut short',
  async () => {
    const { buildAll, storedFile } = createBuilder('java');
    const sources = {
      usual: { 'Main.java': 'class Main { public static void main(String[] args) {} }' },
      wrong: { 'Main.java': 'class Main { int a = b; }' },
    };
    const prepared = await buildAll('always', sources);
    expect(prepared.faster).toEqual(['usual']);
    truncateSync(storedFile(), statSync(storedFile()).size >> 1);
    expect(await buildAll('auto', sources)).toEqual({ results: prepared.results, faster: [] });
  },
);

it.runIf(needs('gcc') && process.platform === 'linux')(
  "compiles a driver or a provided file once, unless it may read a student's file",
  async () => {
    const { buildAll, storedFile } = createBuilder('c');
    const mainOf = (include) => `${include}\nint answer(void);\nint main(void) { return answer(); }\n`;
    const driven = { 'a.c': 'int answer(void) { return 1; }', driver: { 'main.c': mainOf('#include <stdio.h>') } };
    const course = {
      'course.h': 'int answer(void);',
      'course.c': '#include "course.h"\nint answer(void) { return 3; }',
    };
    const user = { 'a.c': mainOf('#include "course.h"'), ...course };
    const withHeader = { ...driven, 'course.h': '#define A', driver: { 'main.c': mainOf('#include "course.h"') } };
    const sources = {
      driven,
      other: { ...driven, 'a.c': 'int answer(void) { return 2; }' },
      missing: { ...driven, 'a.c': 'int other(void) { return 2; }' },
      wrong: { ...driven, 'a.c': 'int answer(void) { return b; }' },
      provided: { ...user, provided: ['course.h', 'course.c'] },
      edited: { ...user, 'course.c': 'int answer(void) { return 4; }', provided: ['course.h', 'course.c'] },
      providedHeader: { ...withHeader, provided: ['course.h'] },
      ownHeader: { ...user, provided: ['course.c'] },
      ownHeaderInDriver: withHeader,
      included: { ...driven, driver: { 'main.c': mainOf('#include "solution.h"') } },
    };
    const plain = await buildAll('never', sources);
    const faster = ['driven', 'other', 'provided', 'edited', 'providedHeader'];
    expect(await buildAll('always', sources)).toEqual({ results: plain.results, faster });
    expect(plain.results.missing).toContain('answer');
    expect(readFileSync(storedFile(), 'latin1')).not.toMatch(/\ba\.c/);
  },
);

it('lets only blanks and comments come before the header', () => {
  const allowed = ['', '\r\n\t', '// a\n/* b\n*/ ', '/**/ /* // */\n'];
  const macros = ['#define int long long\n', '#define NDEBUG\n', '/* a */\n#define A /* b */\n', '// a\r#define A\r'];
  const others = ['#pragma GCC optimize("O3")\n', '#pragma GCC target("avx2")\n', '#include <set>\n', '#if 0\n'];
  const comments = ['// ', '/* ', '// a \\\n', '// a ??/\n'];
  const starts = [...allowed, ...macros, ...others, ...comments];
  expect(starts.filter((start) => startsWithHeader(start + INCLUDE))).toEqual(allowed);
});

it("precompiles only under flags that cannot bring in a solution's files", () => {
  const folders = [folderOf({ 'bits/stdc++.h': '' })];
  expect(canPrecompile(['-O2', '-std=c++23', '-Wall', '-DA=1', '-fsanitize=address', '-static'], folders)).toBe(true);
  expect(['-I.', '-include', '@flags', '-Wp,-I.', '-Werror'].filter((flag) => canPrecompile([flag], folders))).toEqual(
    [],
  );
  expect(canPrecompile([], [folderOf()])).toBe(false);
});

it.runIf(needs('g++') && process.platform === 'linux')(
  "precompiles a problem program's own testlib.h, and builds the same program with it",
  async () => {
    const headers = folderOf({ 'bits/stdc++.h': '#pragma once\n' });
    const { buildAll } = createBuilder('cpp', { flags: ['-O2', '-w', `-isystem${headers}`] });
    const testlibOf = (value) => `#ifndef T\n#define T\nint answer() { return ${value}; }\n#endif\n`;
    const main = `#include "testlib.h"\n${MAIN}`;
    const first = { 'a.cpp': main, 'testlib.h': testlibOf(1), quick: true };
    const sources = {
      first,
      edited: { ...first, 'testlib.h': testlibOf(2) },
      shared: { 'a.cpp': main, 'lib/testlib.h': testlibOf(1), libraries: ['lib'], quick: true },
      second: { ...first, 'a.cpp': INCLUDE + main },
      macro: { ...first, 'a.cpp': `#define T\nint answer() { return 3; }\n${main}` },
      solution: { ...first, quick: undefined },
    };
    const plain = await buildAll('never', sources);
    expect(await buildAll('always', sources)).toEqual({ ...plain, faster: ['first', 'edited', 'shared', 'second'] });
    expect(plain.results.edited).not.toBe(plain.results.first);
    expect(plain.results.solution).not.toBe(plain.results.first);
  },
);
