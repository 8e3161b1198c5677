import { existsSync, readdirSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openLocalExecutor } from '../../judge/executor/local/local-executor.ts';
import { ToolServer } from '../../judge/executor/local/tool-server.ts';
import { contentOf } from '../../judge/files/content.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf } from '../support/folder.ts';
import { needs, onLinux } from '../support/requirements.ts';
import { inEnglish } from '../support/words.ts';

const mainOf = (body: string) => `public class Main { public static void main(String[] args) { ${body} } }`;
const HASH = /^[\da-f]{64}$/;
const HELPER = 'public class Helper { static int secret() { return 7; } }';
const USES_HELPER = mainOf('System.out.println("값 " + Helper.secret());');

/** Gives each source's program or error, the names of those that a server built, and the number of servers. */
async function buildAll(sources, java = {}) {
  const serve = vi.spyOn(ToolServer.prototype, 'serve');
  const start = vi.spyOn(ToolServer, 'start');
  const { settings } = openWorkspace(folderOf({ 'judge.yaml': { languages: { java } } }));
  const executor = await openLocalExecutor(settings, { jobs: 1 });
  const [results, served] = [{}, []];
  try {
    for (const [name, { callee, ...texts }] of Object.entries(sources)) {
      const files = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, contentOf(text)]));
      const source = { language: 'java', entry: 'Main.java', files, libraries: [], callee };
      serve.mockClear();
      const build = await executor.build({ source, typecheck: false }, new AbortController().signal);
      results[name] = inEnglish(build.compileError) ?? build.program.hash;
      if (serve.mock.settledResults[0]?.value) served.push(name);
    }
    const folders = start.mock.calls.map(([{ folder }]) => folder).filter(existsSync);
    return { results, served, servers: start.mock.calls.length, left: folders.map((one) => readdirSync(one)) };
  } finally {
    await executor.close();
    for (const spy of [serve, start]) spy.mockRestore();
  }
}

const hasServers = needs('javac') && needs('Linux', onLinux);

it.runIf(hasServers)('builds in one javac what a new javac builds, and lets nothing pass between sources', async () => {
  const sources = {
    first: { 'Main.java': mainOf('') },
    helped: { 'Main.java': USES_HELPER, 'Helper.java': HELPER },
    unhelped: { 'Main.java': USES_HELPER },
    otherHelper: { 'Main.java': USES_HELPER, 'Helper.java': HELPER.replace('int', 'long') },
    plain: { 'Main.java': mainOf('') },
  };
  // With a variable of the user's, each build has its own javac.
  const alone = await buildAll(sources, { env: { UNUSED: '1' } });
  expect(alone).toMatchObject({ served: [], servers: 0 });
  expect(alone.results.unhelped).toContain('cannot find symbol');
  expect(await buildAll(sources)).toEqual({
    ...alone,
    served: ['helped', 'otherHelper', 'plain'],
    servers: 1,
    left: [[]],
  });
});

it.runIf(hasServers)('starts no server for a lone build, even if it needs javac twice', async () => {
  const lone = { 'Main.java': 'class Main { int one() { return 1; } }', callee: { kind: 'function', name: 'one' } };
  expect(await buildAll({ lone })).toMatchObject({ results: { lone: expect.stringMatching(HASH) }, servers: 0 });
});

it.runIf(hasServers)('leaves a source that crashes the server to a new javac, and starts another server', async () => {
  // The server overflows by 400 terms. A new javac may do so from 800, depending on when its code is compiled.
  const sumOf = (terms: number) => ({ 'Main.java': mainOf(`int a = 0; a = a${' + a'.repeat(terms)};`) });
  const { results, served, servers, left } = await buildAll({ a: sumOf(1), deep: sumOf(550), b: sumOf(2) });
  expect(results.deep).toMatch(HASH);
  expect([served, servers, left]).toEqual([['b'], 2, [[]]]);
});

it.runIf(hasServers)('builds without a server where none can start, and does not try again', async () => {
  const start = vi.spyOn(ToolServer.prototype, 'greets').mockResolvedValue(false);
  onTestFinished(() => start.mockRestore());
  const one = { 'Main.java': mainOf('') };
  const { results, served, servers } = await buildAll({ a: one, b: one, c: one });
  expect([results.b, results.c, served, servers]).toEqual([results.a, results.a, [], 1]);
});
