import { posix } from 'node:path';
import { hasExtension } from '../discovery/source-tree.ts';
import type { Invocation } from '../executor/executor.ts';
import { languagesOf } from '../languages/registry.ts';
import { MessageError } from '../messages/error.ts';
import { PROBLEM_FAULTS } from '../messages/problems.ts';
import type { CaseExtras, Files, Problem, Source } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';

/** Adds what the problem builds with every solution: its sanitizers, its provided files, and a driver or the name to call. */
export function completeSource(written: Source, problem: Problem, settings: Settings): Source {
  const source = withNativeOptions(written, problem, settings);
  const { callee, drivers, provided } = problem;
  if (!callee && !drivers && !provided) return source;
  const language = languagesOf(settings).find(({ id }) => id === source.language);
  const extensions = language ? [...language.extensions, ...language.companions] : [];
  const whole = provided ? addProvided(source, provided, extensions) : source;

  const driver = drivers?.[source.language]?.readSource();
  if (driver)
    return {
      ...whole,
      driver: { entry: driver.entry, files: driver.files, ...(driver.aliases && { aliases: driver.aliases }) },
    };
  if (!callee) return whole;
  if (language?.callsFunctions) return { ...whole, callee };
  throw new MessageError(
    PROBLEM_FAULTS.cannotCall({ kind: PROBLEM_FAULTS[callee.kind](), language: source.language, id: problem.id }),
  );
}

export function isNative(language: string): boolean {
  return language === 'c' || language === 'cpp';
}

/** Adds what a problem asks of a C or C++ build. Flags in judge.yaml have already chosen how to optimise. */
function withNativeOptions(source: Source, { limits, ignorePrompts }: Problem, settings: Settings): Source {
  if (!isNative(source.language)) return source;
  const asAtHome = ignorePrompts && !settings.languages[source.language]?.flags;
  return { ...source, ...(limits.sanitize && { sanitize: true }), ...(asAtHome && { asAtHome }) };
}

/** The problem's own copy of a file replaces the student's, which may be out of date or edited. */
function addProvided(source: Source, provided: Files, extensions: readonly string[]): Source {
  const folder = posix.dirname(source.entry);
  const all = Object.entries(provided);
  const code = all
    .map(([name, content]) => [posix.join(folder, name), content] as const)
    .filter(([path]) => path !== source.entry && hasExtension(path, extensions));
  const data = all.filter(([name]) => !hasExtension(name, extensions));
  return {
    ...source,
    files: { ...source.files, ...Object.fromEntries(code) },
    provided: code.map(([path]) => path),
    ...(data.length > 0 && { dataFiles: Object.fromEntries(data) }),
  };
}

/** Gives a solution the arguments and the working folder that a case and its problem ask for. */
export function invocationExtras(
  { provided = {} }: Problem,
  { argv, files, writes }: CaseExtras,
  settings: Settings,
): Pick<Invocation, 'args' | 'files' | 'collect' | 'isSolution'> {
  const names = Object.keys(provided);
  const code = names.length > 0 ? languagesOf(settings).flatMap(({ extensions }) => extensions) : [];
  // A working folder of its own costs time, so provided code alone does not get one.
  const needsFolder = files || writes || names.some((name) => !hasExtension(name, [...code, '.h', '.hpp']));
  return {
    ...(argv && { args: argv }),
    ...(needsFolder && { files: { ...provided, ...files }, isSolution: true }),
    ...(writes && { collect: Object.keys(writes) }),
  };
}
