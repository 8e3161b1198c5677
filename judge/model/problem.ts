import { MessageError } from '../messages/error.ts';
import type { Message } from '../messages/message.ts';
import type { Content } from './content.ts';
import type { SourceLine } from './execution.ts';
import type { Allowance } from './settings.ts';
import type { Framework, SuiteSource } from './suites.ts';
import type { Verdict } from './verdict.ts';

export interface Limits {
  readonly cpuMs: number;
  readonly memoryBytes: number;
  /** The limit for stdout and stderr together. */
  readonly outputBytes: number;
}

/** Marks the limits that are the same in every language: no allowance is added to them. */
export interface NoAllowance {
  readonly noExtraTime?: boolean;
  readonly noExtraMemory?: boolean;
}

/** The limits as a problem states them, before a language's allowance and the time scale. */
export interface ProblemLimits extends Limits, NoAllowance {
  /** The problem's own allowances, by language id. They hold for the languages that judge.yaml gives none. */
  readonly allowances?: Readonly<Record<string, Allowance>>;
  /** C and C++ run under sanitizers. This is where the problem's file asks for that. */
  readonly sanitize?: SourceLine;
}

/** All that a build may read. Paths use `/` and are relative to a root that holds them all. */
export interface Source {
  /** The build keeps all that a debugger needs. It is never cached. */
  readonly debug?: true;
  readonly language: string;
  readonly entry: string;
  readonly files: Readonly<Record<string, Content>>;
  /** The version of C or C++, as `-std=` takes it. It replaces that of judge.yaml. */
  readonly standard?: string;
  /** Builds C or C++ with sanitizers. `false` also turns off those of the user's flags. */
  readonly sanitize?: boolean;
  /** Builds C or C++ without the optimiser, as a plain `gcc a.c` does, if the program may use a value that it never set. */
  readonly asAtHome?: true;
  /** Builds C or C++ so that a crash prints its calls, without the optimiser or with it. */
  readonly trace?: 'plain' | 'optimized';
  /** Library folders, which a language puts on its search path. */
  readonly libraries: readonly string[];
  /** Imported names that the author's tsconfig.json maps to one of `files`, such as `@/heap`. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** The program calls this function or class of the entry, in the way that model/calls.ts describes. */
  readonly callee?: Callee;
  /** The problem's own main program. It starts the program, and reaches the entry under the name `solution`. */
  readonly driver?: Pick<Source, 'entry' | 'files' | 'aliases'>;
  /** The program runs these unit tests on the entry, in the way that model/suites.ts describes. */
  readonly suite?: SuiteSource;
  /** The paths of those `files` that the problem provides. They lie beside the entry, and are not the student's work. */
  readonly provided?: readonly string[];
  /** The provided files that are not code. They are copied beside the program. */
  readonly dataFiles?: Files;
}

/** What a problem asks for in place of a program. */
export interface Callee {
  readonly kind: 'function' | 'class';
  readonly name: string;
  /** The arguments of the function or the constructor, and the function's result, that are made of nodes. */
  readonly types?: { readonly args?: readonly (NodeType | null)[]; readonly returns?: NodeType | null };
  /** The function's result is its argument at this position, after the call. */
  readonly inPlace?: number;
  /** The solution may use the names that LeetCode provides without an import. */
  readonly siteNames?: true;
}

/** A case holds a linked list as the list of its values, and a tree in level order, with null for a missing child. */
export const NODE_TYPES = ['ListNode', 'TreeNode', 'ListNode[]', 'TreeNode[]'] as const;
export type NodeType = (typeof NODE_TYPES)[number];

export type Files = Readonly<Record<string, Content>>;

/** What a build makes of a source. */
export interface Program {
  /** A hash of the other fields. */
  readonly hash: string;
  readonly language: string;
  /** The source's entry, for messages. */
  readonly entry: string;
  /** The file or the class that is started. */
  readonly main: string;
  readonly libraries: readonly string[];
  readonly files: Files;
  /** The program marks the results of its calls on stdout, as model/calls.ts describes. */
  readonly marksResults?: boolean;
  /** They are no part of the hash. */
  readonly warnings?: readonly CompilerWarning[];
}

export interface CompilerWarning extends SourceLine {
  readonly text: string;
}

export interface Solution {
  readonly problem: string;
  /** The file or folder, relative to the workspace. */
  readonly path: string;
  readonly language: string;
  readonly expected: readonly Verdict[];
  readonly expectedScore?: number;
  /** Read on demand, so that a class need not fit in memory. Throws a `SourceError` if it breaks a rule. */
  readonly readSource: () => Source;
  readonly student?: string;
}

/** The source breaks a rule (its size, a link that leads outside), which makes it a CE. */
export class SourceError extends MessageError {}

export interface BuiltInChecker {
  /** A name from checkers/registry.ts. */
  readonly kind: string;
  readonly ignoreCase?: boolean;
  readonly tolerance?: Tolerance;
}

export interface Tolerance {
  readonly absolute: number;
  /** The largest difference, as a share of the answer. */
  readonly relative: number;
}

/** A program that belongs to the problem. Whatever goes wrong with it is a JE. */
export interface ProblemProgram {
  /** The file or folder, relative to the workspace. */
  readonly path: string;
  readonly args: readonly string[];
  readonly readSource: () => Source;
}

export const GENERATOR_INPUTS = ['seed-and-size', 'seed', 'nothing'] as const;

export interface Generator extends ProblemProgram {
  /** What a search for new inputs calls it with. The default is a seed and a size. */
  readonly takes?: (typeof GENERATOR_INPUTS)[number];
}

/** The arguments for a generator. */
export interface GeneratorCall {
  readonly generate: readonly string[];
  /** The generator's position among the problem's. The default is the first. */
  readonly generator?: number;
}

export const PROTOCOLS = ['testlib', 'kattis'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** A checker program or an interactor. */
export interface CheckerProgram extends ProblemProgram {
  readonly protocol: Protocol;
  /** A checker gets the output and the answer without the white space that ends their lines. */
  readonly trim?: boolean;
}

type Checker = BuiltInChecker | (CheckerProgram & { readonly kind: 'program' });

export type Scoring = 'all' | 'each';

export interface Group {
  readonly name: string;
  readonly points: number;
  readonly scoring: Scoring;
  /** The other groups whose cases count for this group too. It also lists the groups that those include. */
  readonly includes?: readonly string[];
  /** They check every case that counts for this group, besides the problem's own validators. */
  readonly validators?: readonly ProblemProgram[];
}

/** The name of the one group of a problem that declares none. */
export const DEFAULT_GROUP = 'all';

export interface CaseHeading {
  readonly name: string;
  /** Null for a sample that stands outside the declared groups. */
  readonly group: string | null;
  readonly sample: boolean;
  /** Advice for a student who fails the case. */
  readonly hint?: string;
}

/** What a case asks of a run, other than a whole answer. */
export interface CaseDemands {
  /** With this, another exit code is a WA. Without it, any code but 0 is an RE. */
  readonly exit?: number;
  /** Texts that the output must hold. */
  readonly contains?: readonly string[];
  /** Regular expressions, each of which must fit a part of the output. */
  readonly matches?: readonly string[];
}

/** What a case gives a solution besides stdin, and wants from it besides an answer. */
export interface CaseExtras extends CaseDemands {
  readonly argv?: readonly string[];
  /** The files in the solution's working folder, by relative path. */
  readonly files?: Files;
  /** The answers for the files that the solution must write, by relative path. */
  readonly writes?: Files;
  /** The case gives no answer for stdout, so only `contains` and `matches` look at it. */
  readonly ignoresStdout?: boolean;
}

/** A teacher's file of unit tests. The paths of its code and its data start from its folder. */
export interface SuiteFile {
  /** The file, relative to the workspace. */
  readonly path: string;
  readonly language: string;
  readonly framework: Framework;
  readonly entry: string;
  readonly files: Files;
  readonly data: Files;
}

export interface Suite extends SuiteFile, SuiteSource {}

/** An entry of a cases file whose tests have yet to be listed. */
export interface ListedSuite extends Omit<CaseHeading, 'name'> {
  readonly file: SuiteFile;
  /** Patterns that choose tests by name. Without a reference, they are the tests' whole names. */
  readonly tests?: readonly string[];
  readonly solutionName?: string;
  /** The entry's file and line. */
  readonly place: string;
  /** How many of the problem's other cases come before it. */
  readonly after: number;
}

export interface UnitTest {
  readonly suite: Suite;
  readonly name: string;
}

export interface Case extends CaseHeading, CaseExtras {
  /** The test that decides the case, in place of the input and the answer. */
  readonly test?: UnitTest;
  readonly input: Content;
  /** The answer may be empty if the problem has a checker program or an interactor. */
  readonly answer: Content;
  /** The reference has yet to give the answer. With `calls`, it gives only the lines of `answer` at these indexes. */
  readonly needsAnswer?: { readonly raw: boolean; readonly calls?: readonly number[] };
  /** Why the case could not be generated. Such a case is a JE. */
  readonly fault?: Message;
}

/** A case whose input the generator has yet to print. */
export interface GeneratedCase extends CaseHeading, CaseExtras, GeneratorCall {
  /** Without an answer here, the reference gives one. */
  readonly answer?: Content;
  readonly raw: boolean;
}

export type ListedCase = Case | GeneratedCase;

export interface Statement {
  /** The file's path, relative to the workspace. Its images are named from its folder. */
  readonly path: string;
  /** The absolute path of that folder. */
  readonly folder?: string;
  /** The absolute path of the workspace. */
  readonly root?: string;
  readonly content: Content;
}

export interface Problem {
  readonly id: string;
  readonly title: string;
  readonly url?: string;
  /** Whose cases these are, if not the site's own. Nobody here has checked them, so a failure on one is confirmed. */
  readonly origin?: string;
  readonly statement?: Statement;
  readonly limits: ProblemLimits;
  readonly checker: Checker;
  readonly interactor?: CheckerProgram;
  readonly callee?: Callee;
  /** The problem's own main programs, by language id. */
  readonly drivers?: Readonly<Record<string, ProblemProgram>>;
  /** The files that every solution gets, by name. */
  readonly provided?: Files;
  /** The files that a student starts from, by name. */
  readonly starter?: Files;
  readonly ignorePrompts?: boolean;
  /** The names whose use is listed for the teacher. */
  readonly forbid?: readonly string[];
  /** There is always at least one group. */
  readonly groups: readonly Group[];
  /** The tests of `suites` are among them only after `listTests`. */
  readonly cases: readonly ListedCase[];
  readonly suites?: readonly ListedSuite[];
  /** Names the tests that are no cases, because they are skipped for the reference. */
  readonly leftOut?: readonly Message[];
  /** The expected verdicts, by a solution's path relative to `solutions/<id>/`. */
  readonly expect: ReadonlyMap<string, readonly Verdict[]>;
  /** The expected scores, by the same names as `expect`. */
  readonly expectedScores?: ReadonlyMap<string, number>;
  /** The reference's name among the solutions. It has none if it is one of the problem's own programs. */
  readonly reference?: string;
  readonly referenceProgram?: ProblemProgram;
  readonly generators?: readonly Generator[];
  readonly validators?: readonly ProblemProgram[];
}

export function isProgram<Given extends { readonly kind: string }>(
  checker: Given,
): checker is Extract<Given, { readonly kind: 'program' }> {
  return checker.kind === 'program';
}

/** The generators that can print new inputs. */
export function seededGeneratorsOf({ generators = [] }: Problem): Generator[] {
  return generators.filter(({ takes }) => takes !== 'nothing');
}

/** Leaves out the keys that a case lacks, so that they are no part of its key. */
export function demandsOf({ exit, contains, matches }: CaseDemands): CaseDemands {
  return { ...(exit !== undefined && { exit }), ...(contains && { contains }), ...(matches && { matches }) };
}

export function hasDemands(testCase: CaseDemands): boolean {
  return Object.keys(demandsOf(testCase)).length > 0;
}

export function isGenerated(listed: ListedCase): listed is GeneratedCase {
  return 'generate' in listed;
}

export function testOf(listed: ListedCase): UnitTest | undefined {
  return isGenerated(listed) ? undefined : listed.test;
}

export function isAnsweredByReference(listed: ListedCase): boolean {
  return isGenerated(listed) ? !listed.answer && !listed.ignoresStdout : listed.needsAnswer !== undefined;
}
