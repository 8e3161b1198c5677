import { type CodeSyntax, codeOf, type Token, tokensIn } from '../../files/code.ts';

/** Stands for code that must not change. It is a token, but neither an operand nor an operator. */
const HIDDEN = '@';
const DECLARATION =
  /^[ \t]*(?:#(?!define\b)[ \t]*[a-z[!]|(?:import|package|use|using|typedef)[ \t]|from[ \t]+\S+[ \t]+import\b|(?:export[ \t]+)?type[ \t]+\w|if[ \t]+__name__\b).*/gm;
/** The innermost type arguments after a name. A comparison has an operator or a word before the next `>`. */
const TYPE_ARGUMENTS =
  /(?<=[\w:.]|\btemplate )<(?![<=])(?:(?!\b(?:and|or)\b)[\w \t,:.*[\]@]|(?<=[<,] ?)\?|'(?=[a-z_])|&(?!&)| \| |\([\w \t,:*&[\]@]{0,80}\)){0,200}>/g;
const DEEPEST_TYPE = 6;

/** Splits a source into tokens. It leaves out comments, the insides of literals, imports and type arguments. */
export function tokenise(text: string, syntax: CodeSyntax): Token[] {
  const hide = (code: string): string => HIDDEN.repeat(code.length);
  let code = codeOf(text, syntax).replace(DECLARATION, hide);
  for (let depth = 0; syntax !== 'python' && depth < DEEPEST_TYPE; depth++) code = code.replace(TYPE_ARGUMENTS, hide);
  return [...tokensIn(code)];
}
