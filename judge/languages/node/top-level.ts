import { codeOf } from '../../files/code.ts';
import { plainName, TOP_LEVEL } from './harness/names.ts';

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const ANY_NAME = new RegExp(String.raw`(?<![\p{ID_Continue}$.#])${NAME}`, 'gu');
const DECLARED = new RegExp(
  String.raw`(?<![\w$.])(?:function\s*\*\s*|(?:function|class|(?:const\s+)?enum|const|let|var|namespace)\s+)(${NAME})|(?:^|[,;])[ \t]*(${NAME})[ \t]*=(?![=>])`,
  'gmu',
);
/** Matches the comments and the directives, such as 'use strict', that must stay first. */
const DIRECTIVES = /^(?:\s*(['"]) *\1[ \t]*(?:;|(?=[\r\n])))*\s*/;
const BRACKET_OR_MAIN_CALL = /[([{]|[)\]}]|(?<=(?:^|[;}])[ \t]{0,80})(?=(?:await +|void +)?main *\()/gm;
const UNUSABLE = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export exports
  extends false finally for function if implements import in instanceof interface let module new null package private
  protected public require return static super switch this throw true try typeof var void while with yield async
  __proto__`.split(/\s+/),
);

/**
 * Makes the entry leave a reader for each of its top-level names, since nothing else can see an unexported one. The
 * statement comes first, where a top-level `return` cannot skip it, and adds no line. A name is found by its
 * declaration. The `wanted` ones are also found if they are imported or destructured.
 */
export function exposeTopLevel(text: string, wanted: readonly string[]): string {
  const code = codeOf(text, 'javascript');
  const declared = [...withoutBrackets(code).matchAll(DECLARED)].map(([, name, assigned]) => name ?? assigned ?? '');
  // The first letter must agree, because `Stack` beside `stack` may be an imported type, which has no value.
  const isWanted = (name: string): boolean =>
    wanted.some((other) => other[0] === name[0] && plainName(other) === plainName(name));
  // A built-in such as `Set` must not pass for the student's own.
  const mentioned = [...new Set(code.match(ANY_NAME))].filter((name) => isWanted(name) && !(name in globalThis));
  const names = [...new Set([...declared, ...mentioned])].filter((name) => !UNUSABLE.has(name));
  const readers = names.map((name) => `${name}: () => ${name}`).join(', ');
  const start = endOfDirectives(code);
  return `${text.slice(0, start)};globalThis.${TOP_LEVEL} = { ${readers} };${text.slice(start)}`;
}

export function awaitsAtTopLevel(text: string): boolean {
  return /\bawait\b/.test(withoutBrackets(codeOf(text, 'javascript')));
}

export function endOfDirectives(code: string): number {
  return DIRECTIVES.exec(code)?.[0].length ?? 0;
}

/** Turns off each top-level statement that calls `main`, and adds no line. */
export function disableMainCalls(text: string): string {
  let depth = 0;
  let done = 0;
  let edited = '';
  for (const { 0: bracket, index } of codeOf(text, 'javascript').matchAll(BRACKET_OR_MAIN_CALL)) {
    if (bracket) depth += '([{'.includes(bracket) ? 1 : -1;
    else if (depth === 0) {
      edited += `${text.slice(done, index)}0&&`;
      done = index;
    }
  }
  return edited + text.slice(done);
}

/** Drops all that stands inside brackets of any kind. */
function withoutBrackets(code: string): string {
  let depth = 0;
  return code.replace(/[([{]|[)\]}]|[^()[\]{}]+/g, (part) => {
    if ('([{'.includes(part)) depth += 1;
    else if (')]}'.includes(part)) depth = Math.max(0, depth - 1);
    else return depth === 0 ? part : '';
    return '()';
  });
}
