import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inputFor } from '../../checkers/calls/json.ts';
import type { Session } from '../../executor/session.ts';
import { bytesOf, contentOf, writeContent } from '../../files/content.ts';
import { createTemporaryFolder } from '../../files/temporary.ts';
import { completeSource, invocationExtras } from '../../grading/full-source.ts';
import { limitsFor } from '../../grading/limits.ts';
import { ProblemPrograms } from '../../grading/problem-programs/programs.ts';
import { resolveCases } from '../../grading/problem-programs/resolve-cases.ts';
import type { Debugger } from '../../languages/debugger.ts';
import { debugJava } from '../../languages/java/debug.ts';
import { debugNative } from '../../languages/native/debug.ts';
import { debugNode } from '../../languages/node/debug.ts';
import { debugPython } from '../../languages/python/debug.ts';
import { word } from '../../messages/words.ts';
import { InputError } from '../../model/diagnostic.ts';
import { type Case, type ListedCase, type Problem, testOf } from '../../model/problem.ts';
import { DEFAULT_LIMITS, type ExecPlan } from '../exec/exec.ts';
import { runDebugger } from './processes.ts';

const DEBUGGERS: Readonly<Record<string, Debugger>> = {
  typescript: debugNode,
  javascript: debugNode,
  python: debugPython,
  java: debugJava,
  c: debugNative,
  cpp: debugNative,
};

export type DebugOutcome = { readonly debugged: boolean } | { readonly compileError: string };

/** Builds the file and hands it to its language's debugger, with no isolation and no time limit. It needs a session with no cache. */
export async function debugFile(
  plan: ExecPlan,
  session: Session,
  advise: (text: string) => void,
): Promise<DebugOutcome> {
  const { listed, signal } = plan;
  const { executor, settings } = session;
  const { language } = plan.source;
  const prepare = settings.languages[language]?.run ? undefined : DEBUGGERS[language];
  if (!prepare || !executor.commandOf) {
    throw new InputError(
      `--debug has no debugger for ${language}. It works for the built-in TypeScript, JavaScript, Python, Java, C and C++.`,
    );
  }
  if (plan.problem?.interactor || (listed && testOf(listed))) {
    throw new InputError('--debug needs a case with a fixed input, so it cannot run an interaction or a unit test.');
  }
  const problem = plan.problem && { ...plan.problem, suites: undefined };
  const source = { ...(problem ? completeSource(plan.source, problem, settings) : plan.source), debug: true as const };
  const build = await executor.build({ source, typecheck: false }, signal);
  if ('compileError' in build) return { compileError: word(build.compileError) };
  const { program } = build;
  const temporary = createTemporaryFolder();
  try {
    const testCase = problem && listed && (await resolveCase(problem, listed, session, signal));
    const input = testCase?.input ?? contentOf('');
    const inputPath = join(temporary.path, 'input');
    writeContent(inputPath, inputFor(problem ?? {}, program, input));
    const { args = [], files = {} } = problem ? invocationExtras(problem, testCase ?? {}, settings) : {};
    const [cwd, scratch] = [join(temporary.path, 'work'), join(temporary.path, 'debugger')];
    for (const folder of [cwd, scratch]) mkdirSync(folder);
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeContent(join(cwd, name), content);
    }
    const { memoryBytes } = limitsFor(problem?.limits ?? DEFAULT_LIMITS, language, settings);
    const { argv, env, folder } = await executor.commandOf(program, memoryBytes);
    const debugging = await prepare({
      source,
      program,
      argv,
      args,
      folder,
      scratch,
      inputPath,
      originals: findOriginals(plan),
    });
    advise(debugging.advice);
    return { debugged: await runDebugger(debugging, { cwd, env, inputPath, marksResults: program.marksResults }) };
  } finally {
    temporary.remove();
    executor.release(program);
  }
}

async function resolveCase(
  problem: Problem,
  listed: ListedCase,
  { executor, settings }: Session,
  signal: AbortSignal,
): Promise<Case> {
  const programs = new ProblemPrograms(problem, executor, settings, signal);
  try {
    const [testCase] = await resolveCases(programs, [listed]);
    if (!testCase || testCase.fault !== undefined) throw new Error(word(testCase?.fault ?? 'The case has no data.'));
    // A generated input is gone once its programs are closed.
    return { ...testCase, input: contentOf(bytesOf(testCase.input)) };
  } finally {
    await programs.close();
  }
}

/** A source's paths start from one folder above its entry. */
function findOriginals({ entry, source }: ExecPlan): Map<string, string> {
  const root = join(entry, ...source.entry.split('/').map(() => '..'));
  const found = Object.keys(source.files).map(
    (path) => [path, path === source.entry ? entry : join(root, path)] as const,
  );
  return new Map(found.filter(([, original]) => existsSync(original)));
}
