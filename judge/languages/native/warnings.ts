import { posix } from 'node:path';
import type { CompilerWarning } from '../../model/problem.ts';
import { restoreSolutionPaths } from '../driver-files.ts';
import type { BuildContext } from '../language.ts';
import type { Compiler } from './compiler.ts';

/** These warnings nearly always mean a mistake. Those about style are left out. */
const SHARED = ['uninitialized', 'format', 'return-type', 'parentheses', 'empty-body', 'array-bounds', 'unused-value'];
const ASKED = {
  gcc: [...SHARED, 'maybe-uninitialized', 'address', 'sequence-point', 'misleading-indentation', 'bool-compare'],
  clang: [...SHARED, 'sometimes-uninitialized', 'infinite-recursion', 'misleading-indentation'],
};
const ASKED_IN_C = ['implicit-function-declaration', 'int-conversion', 'incompatible-pointer-types'];
/** A compiler gives these unasked, or as parts of those above. */
const ALSO_SHOWN = [
  ...['div-by-zero', 'division-by-zero', 'overflow', 'integer-overflow', 'constant-conversion', 'multichar'],
  ...['return-local-addr', 'return-stack-address', 'free-nonheap-object', 'sizeof-array-argument', 'string-compare'],
  ...['aggressive-loop-optimizations', 'stringop-overflow', 'format-overflow', 'fortify-source', 'format-extra-args'],
  ...['format-insufficient-args', 'format-invalid-specifier', 'unsequenced', 'unused-comparison', 'return-mismatch'],
  'tautological-constant-out-of-range-compare',
];
const SHOWN = new Set([...ASKED.gcc, ...ASKED.clang, ...ASKED_IN_C, ...ALSO_SHOWN]);
/** Right programs get these too: advice on brackets, and a `sprintf` that only might overflow. */
const NOISE = /suggest (?:parentheses around (?!assignment)|explicit braces)|may write|writing (?:between|up to)/;
const WARNING = /^([^:\n]{1,300}):(\d+):\d+: warning: (.{1,400}) \[-W([\w-]+)=?\d?\]$/gm;
const UNSET_VALUE = /uninitialized|non-void/;
const MAX_WARNINGS = 10;

export function warningFlags({ isGcc, isClang, language }: Compiler): string[] {
  const known = isGcc ? ASKED.gcc : isClang ? ASKED.clang : SHARED;
  const names = [...known, ...(language === 'c' ? ASKED_IN_C : [])];
  return names.flatMap((name) => [`-W${name}`, `-Wno-error=${name}`]);
}

/** Picks the useful warnings about the solution's own files, in the order of their lines. */
export function readWarnings(output: string, context: BuildContext): CompilerWarning[] {
  return findOwnWarnings(output, context)
    .sort((a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line)
    .slice(0, MAX_WARNINGS);
}

/** Whether the solution may use a variable that it never set, or a result that it never returned. */
export function warnsOfUnsetValue(output: string, context: BuildContext): boolean {
  return findOwnWarnings(output, context).some(({ text }) => UNSET_VALUE.test(text));
}

function findOwnWarnings(output: string, { source, texts }: BuildContext): CompilerWarning[] {
  const { entry, provided = [], libraries } = source;
  const isInLibrary = (file: string): boolean => libraries.some((one) => one === '.' || file.startsWith(`${one}/`));
  const isOwn = (file: string): boolean =>
    file === entry || (texts.has(file) && !provided.includes(file) && !isInLibrary(file));
  const found = new Map<string, CompilerWarning>();
  for (const [, path = '', line, text = '', name = ''] of restoreSolutionPaths(output).matchAll(WARNING)) {
    const warning = { file: posix.normalize(path), line: Number(line), text };
    const isUseful = SHOWN.has(name) && !NOISE.test(text) && warning.line > 0;
    if (isUseful && isOwn(warning.file)) found.set(JSON.stringify(warning), warning);
  }
  return [...found.values()];
}
