import type * as z from 'zod';
import { didYouMean, suggest } from '../../model/suggest.ts';

export type KeyPath = readonly PropertyKey[];

interface SchemaDiagnostic {
  readonly path: KeyPath;
  readonly message: string;
  /** For a mistyped key: the path of the key that was meant. */
  readonly meant?: KeyPath;
}

type Issue = z.core.$ZodIssue;
type ValueAt = (path: KeyPath) => unknown;

const KEY_SEPARATOR = ', ';
const KINDS: Readonly<Record<string, string>> = {
  string: 'text',
  array: 'a list',
  object: 'a table of keys',
  record: 'a table of keys',
};

/** Checks a value read from YAML, and turns each of zod's issues into a message with a cause and a fix. */
export function checkSchema<T>(schema: z.ZodType<T>, valueAt: ValueAt): { value?: T; diagnostics: SchemaDiagnostic[] } {
  // Compiling a schema takes longer than checking an ordinary file without doing so.
  const result = schema.safeParse(valueAt([]), { error: messageFor, jitless: true });
  return result.success
    ? { value: result.data, diagnostics: [] }
    : { diagnostics: describeAll(result.error.issues, [], valueAt) };
}

/** Quotes a value for a message. The result is short, on one line, and has no control characters. */
export function quoted(value: unknown): string {
  const text = String(value);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function pathKey(path: KeyPath): string {
  return JSON.stringify(path);
}

function messageFor(issue: z.core.$ZodRawIssue): string | undefined {
  // `wrongChoice` writes this message, and adds the schema's own message, if there is one, as a hint.
  if (issue.code === 'invalid_value') return '';
  if (issue.code !== 'unrecognized_keys') return undefined;
  // A finished issue has no link to its schema, so its message carries the keys that the schema allows.
  return Object.keys((issue.inst as z.ZodObject).shape).join(KEY_SEPARATOR);
}

function describeAll(issues: readonly Issue[], base: KeyPath, valueAt: ValueAt): SchemaDiagnostic[] {
  const diagnostics = issues.flatMap((issue) => describe(issue, [...base, ...issue.path], valueAt));
  // A mistyped key gives one diagnostic. The correct key is not also reported as missing.
  const meant = new Set(diagnostics.flatMap((diagnostic) => (diagnostic.meant ? [pathKey(diagnostic.meant)] : [])));
  return diagnostics.filter(({ path }) => !meant.has(pathKey(path)) || valueAt(path) !== undefined);
}

function describe(issue: Issue, path: KeyPath, valueAt: ValueAt): SchemaDiagnostic[] {
  const value = valueAt(path);
  const name = nameOf(path);
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => unknownKey(path, key, issue.message.split(KEY_SEPARATOR), valueAt));
  }
  if (value === undefined && issue.code !== 'custom') {
    const message = typeof path.at(-1) === 'number' ? 'is empty. Fill it in or remove it.' : 'needs a value. Add one.';
    return [{ path, message: `${name} ${message}${decimalCommaHint(path, valueAt)}` }];
  }
  switch (issue.code) {
    case 'invalid_type':
      if (path.length === 0 && Array.isArray(value) && value.some((item) => item?.input ?? item?.inputFile)) {
        return [{ path, message: 'The list of cases needs its key. Put a line "cases:" above it.' }];
      }
      return [{ path, message: wrongKind(name, [issue.expected], value) }];
    case 'invalid_value':
      if (typeof value !== 'string') return [{ path, message: wrongKind(name, ['string'], value) }];
      return [{ path, message: wrongChoice(name, issue.values.map(String), value, issue.message) }];
    case 'invalid_union':
      return describeUnion(issue.errors, path, valueAt);
    default:
      return [{ path, message: `${name}: ${issue.message}` }];
  }
}

/** Reports the branch that the user probably meant: one of the value's kind, with the fewest errors. */
function describeUnion(branches: readonly (readonly Issue[])[], path: KeyPath, valueAt: ValueAt): SchemaDiagnostic[] {
  const value = valueAt(path);
  const wanted = branches.map((issues) => otherKindWanted(issues, value));
  const [best] = branches
    .filter((_issues, index) => wanted[index] === undefined)
    .map((issues) => describeAll(issues, path, valueAt))
    .sort((a, b) => a.length - b.length);
  const kinds = wanted.filter((kind) => kind !== undefined);
  return best ?? [{ path, message: wrongKind(nameOf(path), kinds, value) }];
}

function otherKindWanted(issues: readonly Issue[], value: unknown): string | undefined {
  const issue = issues.find(({ path }) => path.length === 0);
  if (issue?.code === 'invalid_type') return issue.expected;
  return issue?.code === 'invalid_value' && typeof value !== 'string' ? 'string' : undefined;
}

function unknownKey(parent: KeyPath, key: string, known: readonly string[], valueAt: ValueAt): SchemaDiagnostic {
  const path = [...parent, key];
  const bare = valueAt(path) === undefined;
  const meant = suggest(bare ? key.replace(/:.*/s, '') : key, known);
  let fix = meant ? `Did you mean "${meant}"?` : `The keys here are ${known.join(KEY_SEPARATOR)}.`;
  const comma = bare && decimalCommaHint(path, valueAt);
  if (bare && /:\S/.test(key)) fix = 'Put a space after the colon.';
  else if (comma) fix = comma.trim();
  else if (bare && !meant) fix += " Inside { }, a comma ends a value, unless the value is in 'quotes'.";
  return { path, message: `Unknown key ${quoted(key)}. ${fix}`, ...(meant && { meant: [...parent, meant] }) };
}

/** YAML reads `{ style: 2,5 }` as a 2, and a key 5 that has no value. */
function decimalCommaHint(path: KeyPath, valueAt: ValueAt): string {
  const key = path.at(-1);
  if (typeof key !== 'string' || !/^\d{1,2}[a-z%]*$/i.test(key)) return '';
  const hasWholeNumber = Object.values(valueAt(path.slice(0, -1)) ?? {}).some((value) =>
    /^[-+]?\d+$/.test(String(value)),
  );
  return hasWholeNumber ? ' If it follows a decimal comma, write a point instead, as in 2.5.' : '';
}

function wrongKind(name: string, expected: readonly string[], value: unknown): string {
  const wanted = [...new Set(expected.map((kind) => KINDS[kind] ?? kind))].join(' or ');
  const found = typeof value === 'string' ? quoted(value) : KINDS[Array.isArray(value) ? 'array' : 'object'];
  let fix = 'Write "key: value" lines, with a space after each colon and no "- " before them.';
  if (expected.includes('array')) fix = 'Start each item with "- ".';
  if (expected.includes('string')) fix = "If it is text that starts with { or [, put it in 'single quotes'.";
  return `${name} must be ${wanted}, not ${found}. ${fix}`;
}

function wrongChoice(name: string, choices: readonly string[], value: string, hint: string): string {
  const parts = value.split(/[,|/]|\bor\b/).map((part) => part.trim());
  const several = parts.length > 1 && parts.every((part) => choices.includes(part));
  const fix = several ? ` Write a list: [${parts.join(', ')}].` : didYouMean(value, choices, hint && ` ${hint}`);
  return `${name} cannot be ${quoted(value)}. The choices are ${choices.join(', ')}.${fix}`;
}

/** Names a value by its keys after the last list. The line number shows which item it is in. */
function nameOf(path: KeyPath): string {
  if (path.length === 0) return 'The file';
  if (typeof path.at(-1) === 'number') return `Item ${Number(path.at(-1)) + 1} of ${nameOf(path.slice(0, -1))}`;
  return quoted(path.slice(path.findLastIndex((key) => typeof key === 'number') + 1).join('.'));
}
