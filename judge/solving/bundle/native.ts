import { posix } from 'node:path';
import { importedBy, type Reach } from '../../discovery/imports.ts';
import { codeOf, withoutComments } from '../../files/code.ts';
import { findUnits, hasMain } from '../../languages/native/units.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { Source } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { formatBytes, MB } from '../../model/units.ts';

type Texts = ReadonlyMap<string, string>;

const DIRECTIVE = /^[ \t]*#[ \t]*(\w+)[^\r\n]*/gm;
const INCLUDE = /^\s*#\s*include\s*(?:"[^"]+"|<[^>]+>)/;
const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;
const GUARD = /^\s*#\s*(?:ifndef\s+|if\s+!\s*defined[\s(]*)(\w+)[\s)]*#\s*define\s+\1\b/;
const MAX_LENGTH = MB;

/** Gives the entry with its headers. If there are other units, a second text has them too, for when symbols are missing. */
export function bundleNative(source: Source, texts: Texts, kind: SourceKind): string[] {
  const units = findUnits(texts, source.entry, kind.extensions).filter((path) => !hasMain(texts.get(path) ?? ''));
  // The build searches the libraries, and then any folder that holds a header.
  const folders = [...texts.keys()].filter((path) => /\.h\w*$/i.test(path)).map((path) => posix.dirname(path));
  const reach: Reach = {
    entry: source.entry,
    libraries: [...new Set([...source.libraries, ...folders])],
    locate: (path) => (texts.has(path) ? path : undefined),
    read: (path) => texts.get(path) ?? '',
  };
  const inliner = new Inliner(texts, (path, text) => importedBy({ path, text }, kind, reach).files[0]);
  const alone = inliner.inline(source.entry);
  if (units.length === 0) return [alone];
  return [alone, [alone, ...units.map((unit) => `\n// ${unit}\n${inliner.inline(unit)}`)].join('')];
}

class Inliner {
  /** The guarded headers that the compiler is sure to have read, because no `#if` is around them. */
  readonly #included = new Set<string>();
  /** A `#pragma once` header within an `#if` may be needed again, so its copies share a macro. */
  readonly #macros = new Map<string, string>();

  constructor(
    private readonly texts: Texts,
    private readonly findHeader: (from: string, directive: string) => string | undefined,
  ) {}

  inline(path: string, includers: readonly string[] = [], isConditional = false): string {
    const text = this.texts.get(path) ?? '';
    const code = codeOf(text);
    const written = withoutComments(text);
    let depth = hasGuard(code) ? -1 : 0;
    let result = '';
    let copied = 0;
    for (const { 0: line, 1: name = '', index } of code.matchAll(DIRECTIVE)) {
      if (name.startsWith('if')) depth += 1;
      if (name === 'endif') depth -= 1;
      const include = INCLUDE.exec(written.slice(index, index + line.length));
      const header = include ? this.findHeader(path, include[0]) : undefined;
      const replaced = header === undefined ? PRAGMA_ONCE.exec(line) : include;
      if (!replaced) continue;
      // A comment may end before the # on its line, or start after the directive.
      result += text.slice(copied, index + line.indexOf('#'));
      if (header !== undefined) result += this.#include(header, [...includers, path], isConditional || depth > 0);
      copied = index + replaced[0].length;
      if (result.length > MAX_LENGTH) throw new InputError(`The bundle is larger than ${formatBytes(MAX_LENGTH)}.`);
    }
    return `${(result + text.slice(copied)).trimEnd()}\n`;
  }

  #include(path: string, includers: readonly string[], isConditional: boolean): string {
    const code = codeOf(this.texts.get(path) ?? '');
    const isGuarded = hasGuard(code);
    const isOnce = isGuarded || PRAGMA_ONCE.test(code);
    if (this.#included.has(path) || (isOnce && includers.includes(path))) return '';
    if (includers.includes(path)) throw new InputError(`${path} includes itself. Add #pragma once at its top.`);
    if (isOnce && !isConditional) this.#included.add(path);
    if (isOnce && !isGuarded && isConditional && !this.#macros.has(path)) {
      this.#macros.set(path, `BUNDLED_HEADER_${this.#macros.size + 1}`);
    }
    const macro = this.#macros.get(path);
    const body = this.inline(path, includers, isConditional).replace(/^\s*\n/, '');
    return `// ${path}\n${macro ? `#ifndef ${macro}\n#define ${macro}\n${body}#endif\n` : body}// end of ${path}\n`;
  }
}

/** Whether the whole file lies within one `#ifndef NAME`, `#define NAME` and `#endif`. */
function hasGuard(code: string): boolean {
  if (!GUARD.test(code)) return false;
  let depth = 0;
  for (const { 0: line, 1: name = '', index } of code.matchAll(DIRECTIVE)) {
    if (name.startsWith('if')) depth += 1;
    if (name.startsWith('el') && depth === 1) return false;
    if (name === 'endif' && --depth === 0) return code.slice(index + line.length).trim() === '';
  }
  return false;
}
