import { dirname, join } from 'node:path';
import { contentOfFile } from '../../files/content.ts';
import { relativePath, statOf } from '../../files/paths.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { isProgram, type Problem } from '../../model/problem.ts';
import { ANY_VERDICT } from '../../model/verdict.ts';
import { findPath, suggestPath } from '../paths.ts';
import { readYamlFile, sortDiagnostics, type YamlFile } from '../yaml/file.ts';
import { readLimitNotes } from '../yaml/quantities.ts';
import { quoted } from '../yaml/schema-errors.ts';
import { checkAssignmentKeys, readAssignmentKeys } from './assignment-keys.ts';
import type { ProblemDeclarations } from './case-checks.ts';
import { type CasesFile, readCasesFile } from './cases-file.ts';
import { checkGroups, groupNames, readGroups } from './groups.ts';
import { checkPrograms, programOf, referenceProgramOf, type WorkspaceLayout } from './problem-programs.ts';
import { DEFAULT_OUTPUT_BYTES, type ProblemSpec, problemSchema } from './problem-schema.ts';
import { checkSolutionNames, createSolutionNames, type SolutionNames } from './solution-names.ts';

/** A problem's two files, relative to the workspace. */
interface ProblemFiles {
  readonly id: string;
  readonly spec: string;
  readonly cases: string | undefined;
}

type Programs = Pick<Problem, 'checker' | 'interactor' | 'generators' | 'validators' | 'referenceProgram'>;

export type ProblemReading = { problem?: Problem; diagnostics: Diagnostic[] };

/** Reads a problem and its cases. The result has no problem if there are diagnostics. */
export function readProblem(layout: WorkspaceLayout, files: ProblemFiles): ProblemReading {
  const { root } = layout;
  const { id } = files;
  const file = readYamlFile(join(root, files.spec), files.spec, problemSchema);
  const noCases = `The problem has no cases. Write them in testcases/${id}.yaml.`;
  const { cases, suites, usedGroups, ...casesFile }: CasesFile = files.cases
    ? readCasesFile(root, files.cases, declaredIn(file), layout.kinds)
    : { cases: [], diagnostics: [{ file: files.spec, message: noCases }] };
  const solutions = createSolutionNames(layout, id);
  const ownDiagnostics = sortDiagnostics([
    ...file.diagnostics,
    ...checkGroups(file, usedGroups),
    ...checkStatement(file, join(root, 'problems')),
    ...checkPrograms(file, layout),
    ...checkInteraction(file),
    ...checkAssignmentKeys(file, layout),
    ...checkSolutionNames(file, solutions, layout),
  ]);
  const diagnostics = [...ownDiagnostics, ...casesFile.diagnostics];
  if (!file.value || diagnostics.length > 0) return { diagnostics };
  const notes = readLimitNotes(file.textAt(['limits', 'time']), file.textAt(['limits', 'memory']));
  const statement = file.value.statement && findPath(join(root, 'problems'), file.value.statement);
  const stated = {
    ...problemOf(id, file.value, solutions),
    ...(statement && {
      statement: {
        path: relativePath(root, statement),
        folder: dirname(statement),
        root,
        content: contentOfFile(statement),
      },
    }),
  };
  const programs = programsOf(id, file.value, solutions, layout, suites);
  const groups = readGroups(file.value, layout);
  const sanitize = file.value.sanitize && { file: files.spec, line: file.diagnosticAt(['sanitize'], '').line ?? 1 };
  const limits = { ...stated.limits, ...notes, ...(sanitize && { sanitize }) };
  return { problem: { ...stated, ...programs, limits, groups, cases, ...(suites && { suites }) }, diagnostics };
}

/** Reads the cases even if there are none yet, or a group is empty. Groups or cases with errors are left out. */
export function readCasesSoFar(
  root: string,
  files: ProblemFiles,
): Pick<ProblemDeclarations, 'groups'> & Pick<CasesFile, 'cases'> {
  const declared = declaredIn(readYamlFile(join(root, files.spec), files.spec, problemSchema));
  return { groups: declared.groups, cases: files.cases ? readCasesFile(root, files.cases, declared).cases : [] };
}

function problemOf(
  id: string,
  spec: ProblemSpec,
  solutions: SolutionNames,
): Omit<Problem, 'cases' | 'checker' | 'groups'> {
  const { limits, expect = {}, url, origin, reference } = spec;
  const onDisk = (name: string): string => solutions.find(name)?.name ?? name;
  const expectations = Object.entries(expect).map(([name, expectation]) => ({ ...expectation, name: onDisk(name) }));
  const scores = new Map(expectations.flatMap(({ name, score }) => (score === undefined ? [] : [[name, score]])));
  return {
    id,
    title: spec.title?.replace(/[\s\p{Cc}]+/gu, ' ').trim() || id,
    ...(url && { url }),
    ...(origin && { origin }),
    limits: {
      cpuMs: limits.time,
      memoryBytes: limits.memory,
      outputBytes: limits.output ?? DEFAULT_OUTPUT_BYTES,
      ...(limits.allowances && { allowances: limits.allowances }),
    },
    expect: new Map(expectations.map(({ name, verdict = ANY_VERDICT }) => [name, verdict])),
    ...(scores.size > 0 && { expectedScores: scores }),
    ...(typeof reference === 'string' && solutions.find(reference) && { reference: onDisk(reference) }),
  };
}

function programsOf(
  id: string,
  spec: ProblemSpec,
  solutions: SolutionNames,
  layout: WorkspaceLayout,
  suites: Problem['suites'],
): Programs {
  const { checker = { kind: 'lines' }, interactor, generator, validator } = spec;
  const solution = typeof spec.reference === 'string' && solutions.find(spec.reference)?.path;
  const reference = typeof spec.reference === 'string' ? { program: spec.reference } : spec.reference;
  const assignment = readAssignmentKeys(spec, layout);
  return {
    ...assignment,
    checker: isProgram(checker)
      ? {
          kind: 'program',
          protocol: checker.protocol,
          ...(checker.trim && { trim: true }),
          ...programOf(checker, layout),
        }
      : checker,
    ...(interactor && { interactor: { protocol: interactor.protocol, ...programOf(interactor, layout) } }),
    ...(generator && {
      generators: generator.map((one) => ({ ...programOf(one, layout), ...(one.takes && { takes: one.takes }) })),
    }),
    ...(validator && { validators: validator.map((one) => programOf(one, layout)) }),
    ...(reference && {
      referenceProgram: solution
        ? referenceProgramOf(id, solution, layout, { ...assignment, suites })
        : programOf(reference, layout),
    }),
  };
}

function declaredIn(file: YamlFile<ProblemSpec>): ProblemDeclarations {
  // If the problem's file cannot be parsed, it may hold any key, so the cases get no errors for a missing one.
  const mayHave = (...path: string[]): boolean => file.has(path) || file.keysAt([]).length === 0;
  return {
    groups: groupNames(file),
    callee: (['function', 'class'] as const).find((key) => file.has([key])),
    shape: { types: file.value?.types, inPlace: file.value?.inPlace },
    hasInteractor: file.has(['interactor']),
    hasGenerator: mayHave('generator'),
    generators: file.value && (file.value.generator ?? []).map(({ program }) => program),
    hasReference: mayHave('reference'),
    answersEveryInput: file.has(['origin']) && file.has(['reference']),
    hasCheckerOrInteractor: mayHave('checker', 'program') || mayHave('interactor'),
  };
}

function checkInteraction(file: YamlFile<ProblemSpec>): Diagnostic[] {
  if (file.value?.interactor?.protocol !== 'kattis' || file.value.checker?.kind !== 'program') return [];
  return [
    file.diagnosticAt(['checker'], 'A Kattis interactor leaves no output for a checker to read. Remove "checker".'),
  ];
}

function checkStatement(file: YamlFile<unknown>, folder: string): Diagnostic[] {
  const typed = file.textAt(['statement'])?.trim();
  if (!typed || statOf(findPath(folder, typed) ?? '')?.isFile()) return [];
  const fix = suggestPath(folder, typed, ' "statement" is a path, relative to problems/.');
  return [file.diagnosticAt(['statement'], `There is no file ${quoted(typed)}.${fix}`)];
}
