import type { Session } from '../executor/session.ts';
import { contentOf } from '../files/content.ts';
import { echoSourceOf, type Language } from '../languages/language.ts';
import type { FrameworkStatus, LanguageStatus } from '../model/commands/doctor.ts';
import { messageOf } from '../model/diagnostic.ts';
import type { Problem, Solution } from '../model/problem.ts';
import { decidingCase } from '../model/report/result.ts';
import type { Framework } from '../model/suites.ts';
import { MB } from '../model/units.ts';
import { grade } from './grade.ts';

const LINE = contentOf('echo 1 2 3\n');

const ECHO: Problem = {
  id: 'echo',
  title: 'Echo',
  limits: { cpuMs: 10_000, memoryBytes: 512 * MB, outputBytes: MB },
  checker: { kind: 'lines' },
  groups: [{ name: 'all', points: 100, scoring: 'all' }],
  // The first run also pays for reading the runtime from disk.
  cases: ['cold', 'warm'].map((name) => ({ name, group: 'all', sample: true, input: LINE, answer: LINE })),
  expect: new Map(),
};

/** Judges the language's echo program in the same way as a solution. */
export async function checkLanguage(language: Language, session: Session): Promise<LanguageStatus> {
  const { id } = language;
  let version: string;
  try {
    ({ version } = await session.executor.toolchain(id));
  } catch (error) {
    return { id, state: 'missing', message: messageOf(error) };
  }
  const source = echoSourceOf(language);
  if (!source) return { id, state: 'untried', version, message: 'Give it an `echo` program in judge.yaml to try it.' };

  const solution: Solution = {
    problem: ECHO.id,
    path: source.entry,
    language: id,
    expected: ['AC'],
    readSource: () => source,
  };
  const [result] = (await grade({ problems: [ECHO], solutions: [solution], warnings: [] }, session)).results;
  const warm = result?.cases.at(-1);
  if (result?.verdict === 'AC' && warm) {
    return { id, state: 'works', version, startMs: warm.cpuMs, baseMemoryBytes: warm.memoryBytes };
  }
  const failing = decidingCase(result?.cases ?? []);
  const cause = [result?.message, failing?.message, failing?.stderr].filter(Boolean).join('\n');
  return { id, state: 'broken', version, message: `${result?.verdict}: ${cause}` };
}

const FRAMEWORK_LANGUAGES: readonly (readonly [Framework, string])[] = [
  ['unittest', 'python'],
  ['pytest', 'python'],
  ['junit4', 'java'],
  ['junit5', 'java'],
  ['vitest', 'typescript'],
];

export function checkFrameworks({ executor }: Session): Promise<FrameworkStatus[]> {
  const check = async ([id, language]: readonly [Framework, string]): Promise<FrameworkStatus> => {
    try {
      return { id, state: 'found', version: await executor.framework?.(language, id) };
    } catch (error) {
      return { id, state: 'missing', message: messageOf(error) };
    }
  };
  return Promise.all(FRAMEWORK_LANGUAGES.map(check));
}
