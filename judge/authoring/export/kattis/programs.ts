import { posix } from 'node:path';
import { bytesOf, contentOf } from '../../../files/content.ts';
import type { BuiltInChecker, CheckerProgram, Problem, ProblemProgram } from '../../../model/problem.ts';
import { isProgram } from '../../../model/problem.ts';
import {
  ADAPTER_FILES,
  type AdaptedProgram,
  type AdaptedPrograms,
  LINES_VALIDATOR,
  writeAdapter,
} from '../../adapter/adapter.ts';
import { firstFree } from '../../case-entries.ts';
import { type ExportDraft, refuseExport } from '../export.ts';
import { plainName } from '../names.ts';
import { COMPILERS, commandsFor } from './commands.ts';
import {
  type FlatSource,
  flattenSource,
  isKattisName,
  NODE_LANGUAGES,
  renameEntry,
  translateSource,
} from './sources.ts';
import type { Version } from './versions.ts';

const ACCEPTS_ALL = '# The problem has no rules for its inputs.\nraise SystemExit(42)\n';
const GIVES_CREDIT = {
  testlib: /quitp|\b_pc\b|\b_points\b|["'`]points|partially correct/,
  kattis: /score(_multiplier)?\.txt|accept_with_score/,
};

type Role = keyof AdaptedPrograms;

/** Whether the source of the checker or the interactor speaks of partial credit. */
export function mayGiveCredit(problem: Problem): boolean {
  return judgingPrograms(problem).some(([, program]) => sourceMatches(program, GIVES_CREDIT[program.protocol]));
}

/** Whether a program gives points in `score.txt`, whose meaning depends on the group that a case is in. */
export function mayGivePoints(problem: Problem): boolean {
  return judgingPrograms(problem).some(([, program]) => sourceMatches(program, /score\.txt|accept_with_score/));
}

/** Adds an output validator if the default one would judge otherwise. It returns the validator's arguments. */
export async function addOutputValidator(draft: ExportDraft, version: Version): Promise<readonly string[]> {
  const { problem, files } = draft;
  const folder = version.outputValidatorFolder;
  const programs = judgingPrograms(problem);
  const [first] = programs;
  if (!first) return addBuiltInChecker(draft, folder, problem.checker);
  const [, only] = first;
  const source = only.readSource();
  const flat = flattenSource(source);
  const scoreFile = mayGiveCredit(problem) ? version.scoreFile : undefined;
  // The legacy format splits arguments at white space, and wants points for every accepted output.
  const needsAdapter = version.isLegacy && (scoreFile || only.args.some((word) => !/^\S+$/.test(word)));
  if (only.protocol === 'kattis' && !needsAdapter && typeof flat !== 'string' && runsOnKattis(source.language, flat)) {
    for (const [path, content] of Object.entries(flat.files)) files.set(`${folder}/${path}`, content);
    return only.args;
  }
  if (programs.length > 1 && programs.some(([, { protocol }]) => protocol === 'kattis')) {
    refuseExport(problem, ['An interactor and a checker can be exported together only if both use testlib.']);
  }
  const adapted: AdaptedPrograms = {};
  for (const [role, program] of programs) {
    const added = await addProgram(draft, folder, role, program, programs.length === 1);
    if (typeof added === 'string')
      refuseExport(problem, [`No verdict can be given without ${program.path}, and ${added}.`]);
    adapted[role] = { ...added, protocol: program.protocol, scoreFile };
  }
  addAdapter(draft, folder, adapted);
  return [];
}

/** Adds the validators of the problem and its groups. It returns the names of the groups' validators. */
export async function addInputValidators(draft: ExportDraft): Promise<Map<ProblemProgram, string>> {
  const { problem, files, notes } = draft;
  const ofGroups = problem.groups.flatMap(({ validators = [] }) => validators);
  const names = new Map<ProblemProgram, string>();
  for (const program of [...(problem.validators ?? []), ...ofGroups]) {
    const taken = [...names.values()].map((name) => name.toLowerCase());
    const wish = plainName(posix.parse(program.path).name) || 'validator';
    const name = firstFree(wish, (one) => !taken.includes(one.toLowerCase()));
    const folder = `input_validators/${name}`;
    const added = await addProgram(draft, folder, 'validator', program);
    if (typeof added === 'string') {
      notes.push(`Left out the validator ${program.path}: ${added}.`);
      continue;
    }
    addAdapter(draft, folder, { validator: { ...added, forGroups: ofGroups.includes(program) && name } });
    names.set(program, name);
  }
  if (names.size === 0) {
    files.set('input_validators/accept_all.py', contentOf(ACCEPTS_ALL));
    notes.push('Kattis requires an input validator, so the package has one that accepts every input.');
  }
  return new Map([...names].filter(([program]) => ofGroups.includes(program)));
}

function judgingPrograms({ interactor, checker }: Problem): [Role, CheckerProgram][] {
  const programs: [Role, CheckerProgram][] = interactor ? [['interactor', interactor]] : [];
  return isProgram(checker) ? [...programs, ['checker', checker]] : programs;
}

/** The headers testlib.h and validate.h define ways to give credit, whether or not the program uses them. */
function sourceMatches(program: ProblemProgram, pattern: RegExp): boolean {
  return Object.entries(program.readSource().files).some(
    ([path, content]) => !/(^|\/)(testlib|validate)\.h$/.test(path) && pattern.test(bytesOf(content).toString()),
  );
}

function addBuiltInChecker(
  { problem, files, notes }: ExportDraft,
  folder: string,
  { kind, ignoreCase, tolerance }: BuiltInChecker,
): string[] {
  if (kind === 'exact') return ['case_sensitive', 'space_change_sensitive'];
  if (kind === 'exact-any-case') return ['space_change_sensitive'];
  if (kind === 'lines') {
    // The default validator would accept other line breaks, or else reject a space at the end of a line.
    files.set(`${folder}/lines.py`, contentOf(LINES_VALIDATOR));
    return [];
  }
  if (kind === 'boj') {
    notes.push('Kattis ignores all white space between tokens, so it accepts a little more than "checker: boj".');
    return ['case_sensitive'];
  }
  if (kind !== 'tokens') refuseExport(problem, [`Kattis has no validator like the "${kind}" checker.`]);
  const args = ignoreCase ? [] : ['case_sensitive'];
  if (!tolerance) return args;
  const { absolute, relative } = tolerance;
  return [...args, 'float_absolute_tolerance', String(absolute), 'float_relative_tolerance', String(relative)];
}

/** Without scripts, Kattis builds one Python file, or C or C++ files. */
function runsOnKattis(language: string, { entry, files }: FlatSource): boolean {
  const isKnown = language in COMPILERS || (language === 'python' && Object.keys(files).length === 1);
  return isKnown && isKattisName(entry) && Object.keys(files).every((path) => path === entry || /\.h(pp)?$/.test(path));
}

function addAdapter({ files }: ExportDraft, folder: string, programs: AdaptedPrograms): void {
  for (const [name, text] of Object.entries(writeAdapter(programs))) files.set(`${folder}/${name}`, contentOf(text));
}

/** Adds a program's files below an adapter's folder, or returns the reason why it cannot. */
async function addProgram(
  draft: ExportDraft,
  folder: string,
  role: Role,
  program: ProblemProgram,
  isAlone = true,
): Promise<AdaptedProgram | string> {
  const source = program.readSource();
  const isNode = NODE_LANGUAGES.includes(source.language);
  const whole = isNode ? await translateSource(draft, source) : flattenSource(source);
  if (typeof whole === 'string') return whole;
  const flat = isKattisName(whole.entry)
    ? whole
    : renameEntry(whole, `main${posix.extname(whole.entry).replaceAll('+', 'p')}`);
  if (typeof flat === 'string') return flat;
  // BAPCtools cannot build a validator that has subfolders, so a program lies beside its adapter where it can.
  const place = isAlone && !ADAPTER_FILES.some((name) => name in flat.files) ? '.' : role;
  const commands = commandsFor(source.language, place, flat, source.standard);
  if (typeof commands === 'string') return commands;
  for (const [path, content] of Object.entries(flat.files)) draft.files.set(posix.join(folder, place, path), content);
  const note = `The package's validators need ${isNode ? 'Node' : source.language} on the machine that judges.`;
  const isAssumed = source.language in COMPILERS || source.language === 'python';
  if (!isAssumed && !draft.notes.includes(note)) draft.notes.push(note);
  if ('trim' in program) draft.notes.push('Left out "trim". The checker also sees the white space at line ends.');
  const isFile = isNode || posix.basename(program.path) === posix.basename(source.entry);
  return { path: posix.join(place, isFile ? flat.entry : ''), ...commands, args: [...program.args] };
}
