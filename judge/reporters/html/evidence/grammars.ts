// Every pattern either has a bounded length or always matches once it has begun, so that colouring takes linear time.

import { once } from '../../../model/memoize.ts';

export interface Grammar {
  /** Matches one token. The name of the group that matched is the token's kind. */
  readonly token: RegExp;
  readonly keywords: ReadonlySet<string>;
}

const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const DOUBLE_QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"?/;
const SINGLE_QUOTED = /'(?:[^'\\\n]|\\[\s\S])*'?/;
const TRIPLE_QUOTED = /(?<quotes>"""|''')(?:[^\\]|\\[\s\S]?)*?(?:\k<quotes>|$)/;
/** This leaves a Rust lifetime alone. */
const CHARACTER = /'(?:[^'\\\n]|\\.[^'\n]{0,8})'/;
const TEMPLATE = /`(?:[^`\\]|\\[\s\S])*`?/;
const REGEX_LITERAL = /(?<=[(,=:[!&|?] ?)\/(?:[^/\\\n]|\\.){1,200}\//;
const CPP_RAW = /R"(?<fence>\w{0,16})\([\s\S]*?(?:\)\k<fence>"|$)/;
const INCLUDED = /(?<=#include ?)<[\w./+]{1,80}>/;
const RUST_RAW = /r(?<fence>#{0,8})"[\s\S]*?(?:"\k<fence>|$)/;
const RUST_STRING = /"(?:[^"\\]|\\[\s\S])*"?/;
const NUMBER = /\d(?:[eE][+-]\d|\w|[.']\d)*/;
const WORD = /#?[\p{L}_$][\p{L}\p{N}_$]*/u;

const C = `auto bool break case char const continue default do double else enum extern false float for goto if inline
  int long NULL register return short signed sizeof static struct switch true typedef union unsigned void volatile while
  #define #elif #else #endif #if #ifdef #ifndef #include #pragma #undef`;
const CPP = `${C} catch class concept consteval constexpr decltype delete explicit friend mutable namespace new noexcept
  nullptr operator override private protected public requires static_assert static_cast template this throw try typename
  using virtual`;
const JAVA = `abstract assert boolean break byte case catch char class continue default do double else enum extends false
  final finally float for if implements import instanceof int interface long new null package private protected public
  record return short static super switch synchronized this throw throws true try var void volatile while yield`;
const JAVASCRIPT = `async await break case catch class const continue default delete do else export extends false finally
  for from function if import in instanceof let new null of return static super switch this throw true try typeof
  undefined var void while yield`;
const TYPESCRIPT = `${JAVASCRIPT} abstract any as bigint boolean declare enum implements interface keyof namespace never
  number private protected public readonly satisfies string type unknown`;
const PYTHON = `and as assert async await break class continue def del elif else except False finally for from global if
  import in is lambda None nonlocal not or pass raise return True try while with yield`;
const RUST = `as async await bool break char const continue crate dyn else enum extern f32 f64 false fn for i8 i16 i32 i64
  i128 if impl in isize let loop match mod move mut pub ref return self Self static str struct super trait true type u8 u16
  u32 u64 u128 unsafe use usize where while`;

const SCRIPT_STRINGS = [DOUBLE_QUOTED, SINGLE_QUOTED, TEMPLATE, REGEX_LITERAL];

const GRAMMARS: ReadonlyMap<string, () => Grammar> = new Map([
  ['c', grammarOnUse(C, SLASH_COMMENT, [DOUBLE_QUOTED, CHARACTER, INCLUDED])],
  ['cpp', grammarOnUse(CPP, SLASH_COMMENT, [CPP_RAW, DOUBLE_QUOTED, CHARACTER, INCLUDED])],
  ['java', grammarOnUse(JAVA, SLASH_COMMENT, [TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER])],
  ['javascript', grammarOnUse(JAVASCRIPT, SLASH_COMMENT, SCRIPT_STRINGS)],
  ['typescript', grammarOnUse(TYPESCRIPT, SLASH_COMMENT, SCRIPT_STRINGS)],
  ['python', grammarOnUse(PYTHON, /#.*/, [TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED])],
  ['rust', grammarOnUse(RUST, SLASH_COMMENT, [RUST_RAW, RUST_STRING, CHARACTER])],
]);

const EXTENSIONS: Readonly<Record<string, RegExp>> = {
  c: /\.c$/i,
  cpp: /\.(?:cpp|cc|cxx|c\+\+|h|hh|hpp)$/i,
  java: /\.java$/i,
  javascript: /\.[mc]?js$/i,
  typescript: /\.[mc]?ts$/i,
  python: /\.py$/i,
  rust: /\.rs$/i,
};

/** Finds a grammar by a language's id or by a file's name. */
export function findGrammar(languageOrPath: string): Grammar | undefined {
  const byExtension = Object.entries(EXTENSIONS).find(([, extension]) => extension.test(languageOrPath));
  return GRAMMARS.get(byExtension?.[0] ?? languageOrPath)?.();
}

/** Making every grammar would slow the start of each run. */
function grammarOnUse(...parts: Parameters<typeof createGrammar>): () => Grammar {
  return once(() => createGrammar(...parts));
}

function createGrammar(keywords: string, comment: RegExp, strings: readonly RegExp[]): Grammar {
  const string = strings.map(({ source }) => source).join('|');
  const kinds = { comment: comment.source, string, number: NUMBER.source, word: WORD.source };
  const groups = Object.entries(kinds).map(([kind, source]) => `(?<${kind}>${source})`);
  return { token: new RegExp(groups.join('|'), 'gu'), keywords: new Set(keywords.split(/\s+/)) };
}
