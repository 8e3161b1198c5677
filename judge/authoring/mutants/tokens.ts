import { type CodeSyntax, codeOf } from '../../files/code.ts';

export interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Counted from 1. */
  readonly line: number;
}

/** Stands for code that must not change. It is a token, but neither an operand nor an operator. */
const HIDDEN = '@';
const TOKEN =
  /\n|@+|\d[\w']*(?:\.(?![.a-df-zA-DF-Z_])\w*)?(?:(?<=\d[eE])[-+]\d+)?|[\p{L}_$][\p{L}\p{N}_$]*|[=!]==|>>>=?|<=>|(?:<<|>>|\*\*|\/\/|&&|\|\||\?\?)=?|\.\.[.=]?|\+\+|--|->|=>|::|\?\.|[-+*/%&|^<>=!]=|\S/gu;
const RUST_LIFETIME = /'(?=[A-Za-z_]\w{0,40}(?![\w']))/g;
const DECLARATION =
  /^[ \t]*(?:#(?!define\b)[ \t]*[a-z[!]|(?:import|package|use|using|typedef)[ \t]|from[ \t]+\S+[ \t]+import\b|(?:export[ \t]+)?type[ \t]+\w|if[ \t]+__name__\b).*/gm;
/** The innermost type arguments after a name. A comparison has an operator or a word before the next `>`. */
const TYPE_ARGUMENTS =
  /(?<=[\w:.]|\btemplate )<(?![<=])(?:(?!\b(?:and|or)\b)[\w \t,:.*[\]@]|(?<=[<,] ?)\?|&(?!&)| \| |\([\w \t,:*&[\]@]{0,80}\)){0,200}>/g;
const DEEPEST_TYPE = 6;

/** Splits a source into tokens. It leaves out comments, the insides of literals, imports and type arguments. */
export function tokenise(text: string, language: string, syntax: CodeSyntax): Token[] {
  const hide = (code: string): string => HIDDEN.repeat(code.length);
  let code = codeOf(language === 'rust' ? text.replace(RUST_LIFETIME, ' ') : text, syntax).replace(DECLARATION, hide);
  for (let depth = 0; syntax !== 'python' && depth < DEEPEST_TYPE; depth++) code = code.replace(TYPE_ARGUMENTS, hide);
  const tokens: Token[] = [];
  let line = 1;
  for (const { 0: found, index } of code.matchAll(TOKEN)) {
    if (found === '\n') line++;
    else tokens.push({ text: found, start: index, end: index + found.length, line });
  }
  return tokens;
}
