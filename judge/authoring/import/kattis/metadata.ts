import * as z from 'zod';
import { MB } from '../../../model/units.ts';
import { oneLine } from '../../case-entries.ts';
import { adaptedIn, childrenOf, filesAt, type Package, positive, readYaml, refuse, textOf, words } from './package.ts';

const INI = 'domjudge-problem.ini';
const KNOWN_VERSION = /^(legacy(-icpc)?|(2023-07|2025-09)(-draft)?)$/;
const KNOWN_TRAITS = ['default', 'custom', 'pass-fail', 'scoring', 'score', 'interactive'];
const strings = z.record(z.string(), z.string());

const problemSchema = z.object({
  problem_format_version: z.string().default('legacy'),
  name: z.union([z.string(), strings]).optional(),
  type: words.default([]),
  validation: words.default([]),
  validator_flags: words.default([]),
  grading: z.object({ objective: z.string().optional() }).optional(),
  scoring: z.object({ objective: z.string().optional() }).optional(),
  languages: words.default(['all']),
  constants: z.record(z.string(), z.union([z.string(), strings])).default({}),
  limits: z
    .object({
      time_limit: positive.optional(),
      time_multiplier: positive.default(5),
      time_multipliers: z.object({ ac_to_time_limit: positive.default(2) }).prefault({}),
      time_resolution: positive.default(1),
      validation_time: positive.optional(),
      memory: positive.default(2048),
      output: positive.default(8),
    })
    .prefault({}),
});

export interface Metadata {
  readonly isLegacy: boolean;
  readonly title?: string;
  readonly isInteractive: boolean;
  readonly isScoring: boolean;
  readonly hasOwnValidator: boolean;
  /** The package is a legacy one whose validator gives the points. */
  readonly hasOwnScores: boolean;
  readonly validatorFlags: readonly string[];
  readonly constants: ReadonlyMap<string, string>;
  readonly timeMs?: number;
  /** How to compute the time limit from a measured time, when the package gives no limit. */
  readonly timing: { readonly multiplier: number; readonly stepMs: number };
  /** The time that the package guarantees to its output validator, if it states one. */
  readonly validationMs?: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
}

/** Whether the package has the legacy format, in which a file may have any name. */
export function isLegacyPackage(pack: Package): boolean {
  return readYaml(pack, 'problem.yaml', problemSchema).problem_format_version.startsWith('legacy');
}

/** Reads problem.yaml and DOMjudge's additions, and refuses the kinds of problem that cannot be judged here. */
export function readMetadata(pack: Package): Metadata {
  const spec = readYaml(pack, 'problem.yaml', problemSchema);
  const { problem_format_version: version, limits } = spec;
  if (!KNOWN_VERSION.test(version)) refuse('problem.yaml', `The format ${version} is unknown. Use legacy or 2025-09.`);
  const traits = [...spec.type, ...spec.validation];
  const strange = traits.find((trait) => !KNOWN_TRAITS.includes(trait));
  if (strange) refuse('problem.yaml', `A ${strange} problem cannot be judged here, so nothing was imported.`);
  // The adapter of an export turns shares into points, so its scores can be read back.
  const hasOwnScores = traits.includes('score');
  const isAdapted = childrenOf(pack, 'output_validators').some((folder) => adaptedIn(pack, folder));
  if ((hasOwnScores && !isAdapted) || (spec.scoring ?? spec.grading)?.objective === 'min') {
    refuse('problem.yaml', 'Its scores are not shares of a maximum, as they are here, so nothing was imported.');
  }
  if (filesAt(pack, 'include').length > 0) {
    refuse('include', 'Files cannot be added to each submission here. Remove the folder if they can do without.');
  }
  if (!spec.languages.includes('all')) pack.notes.push('Left out "languages": a solution may be in any language.');

  const ini = readIni(pack);
  const isLegacy = isLegacyPackage(pack);
  const isInteractive = traits.includes('interactive') || ini.has('special_run');
  const hasValidator = ['output_validator', 'output_validators'].some((folder) => filesAt(pack, folder).length > 0);
  const isCustom = traits.includes('custom') || ini.has('special_compare');
  const hasOwnValidator = isCustom || isInteractive || (!isLegacy && hasValidator);
  if (hasValidator && !hasOwnValidator) pack.notes.push('Left out the output validator: "validation" is not custom.');
  const statement = textOf(pack, statementOf(pack) ?? '');
  const { name = ini.get('name') ?? /\\problemname\{([^{}\\]+)\}/.exec(statement)?.[1] } = spec;
  const title = typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name;
  const seconds = limits.time_limit ?? domjudgeSeconds(pack, ini);
  return {
    isLegacy,
    isInteractive,
    hasOwnValidator,
    hasOwnScores,
    title: title && oneLine(title),
    isScoring: traits.includes('scoring'),
    validatorFlags:
      spec.validator_flags.length > 0 ? spec.validator_flags : words.parse(ini.get('special_compare_args') ?? ''),
    constants: constantsOf(spec.constants),
    timeMs: seconds && seconds * 1000,
    timing: {
      multiplier: isLegacy ? limits.time_multiplier : limits.time_multipliers.ac_to_time_limit,
      stepMs: limits.time_resolution * 1000,
    },
    validationMs: limits.validation_time && limits.validation_time * 1000,
    memoryBytes: limits.memory * MB,
    outputBytes: limits.output * MB,
  };
}

/** Chooses the statement file. It prefers English, and then the most readable format. */
export function statementOf(pack: Package): string | undefined {
  const candidates = [...pack.files.keys()].filter((path) =>
    /^((problem_)?statement\/)?problem(\.[\w-]+)?\.(md|pdf|html|txt|tex)$/.test(path),
  );
  const rankOf = (path: string): number =>
    // The page for DOMjudge is made from the statement, in whatever language that has.
    (/problem(\.en)?\.\w+$/.test(path) && path !== 'problem.html' ? 0 : 10) +
    ['md', 'pdf', 'html', 'txt', 'tex'].findIndex((one) => path.endsWith(one));
  return candidates.sort((a, b) => rankOf(a) - rankOf(b))[0];
}

function readIni(pack: Package): Map<string, string> {
  const lines = textOf(pack, INI).matchAll(/^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:"(.*)"|'(.*)'|([^;\r\n]*))/gm);
  const pairs = [...lines].map(([, key = '', ...forms]): [string, string] => [key, forms.join('').trim()]);
  return new Map(pairs.filter(([, value]) => value !== ''));
}

function domjudgeSeconds(pack: Package, ini: ReadonlyMap<string, string>): number | undefined {
  const text = ini.get('timelimit') ?? textOf(pack, '.timelimit').trim();
  if (text === '') return undefined;
  const file = ini.has('timelimit') ? INI : '.timelimit';
  return positive.safeParse(text).data ?? refuse(file, 'The time limit cannot be read. Write a number of seconds.');
}

function constantsOf(table: Record<string, string | Record<string, string>>): Map<string, string> {
  const constants = new Map<string, string>();
  for (const [name, given] of Object.entries(table)) {
    for (const [variant, text] of Object.entries(typeof given === 'string' ? { value: given } : given)) {
      constants.set(`${name}.${variant}`, text);
      if (variant === 'value') constants.set(name, text);
    }
  }
  return constants;
}
