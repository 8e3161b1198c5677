import { codeOf } from '../../files/code.ts';

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
/** The start of a call that is a whole statement, or the value of a declaration. */
const START = new RegExp(
  String.raw`((?:const|let|var)\s+(${NAME})(?:\s*:\s*[\w[\]]+)?\s*=\s*\+?)?(?:await +)?(?:new +)?(${NAME})`,
  'uy',
);
const MEMBER = new RegExp(String.raw`\s*\??\.\s*${NAME}`, 'uy');
const END = /[ \t]*;|\s*$|[ \t]*[\r\n]\s*(?!(?:in|instanceof|as|satisfies)\b)(?=[\p{ID_Start}_$])/uy;
const BRACKET_OR_BREAK = /[([{]|[)\]}]|[;\n]/g;
const KEYWORD =
  /^(?:if|for|while|switch|catch|with|function|async|await|return|throw|typeof|void|delete|new|import|export|default|extends|in|of|instanceof|case|do|else|const|let|var|class)$/;
const READS_INPUT = /\bprompt\b|\bquestion\w*\(|\bstdin\b|readFileSync\(\s*0/;
const PRINTS_LATER = /^(?=.*\bconsole\.)(?:setTimeout\b|.*\)\s*\.then\()/s;
const HANDLER = 'catch(error){process.stderr.write((error?.message??"")+"\\n")}';

/**
 * Guards each top-level call, and each declaration that reads input, so that a trial that throws does not keep the
 * declarations below it from running. A trial that would print after the file has loaded is turned off. No line is added.
 */
export function guardTrials(text: string): string {
  const code = codeOf(text, 'javascript');
  const inputNames = new Set<string>();
  let edited = '';
  let done = 0;
  for (const start of findStatementStarts(code)) {
    START.lastIndex = start;
    const [head, declaration = '', variable, first = ''] = (start >= done && START.exec(code)) || [];
    const end = head === undefined || KEYWORD.test(first) ? undefined : findCallEnd(code, start + head.length);
    if (end === undefined) continue;
    const from = start + declaration.length;
    const call = text.slice(from, end);
    const callCode = code.slice(from, end);
    if (variable) {
      const usesInput = READS_INPUT.test(call) || callCode.split(/[^\w$]+/).some((word) => inputNames.has(word));
      if (!usesInput || /\bawait\b/.test(callCode)) continue;
      inputNames.add(variable);
      edited += `${text.slice(done, from)}(()=>{try{return ${call}}${HANDLER}})()`;
      done = end;
    } else if (!callCode.startsWith('process.exit')) {
      edited += `${text.slice(done, from)}try{${PRINTS_LATER.test(callCode) && !/\bawait\b/.test(callCode) ? '0&&' : ''}${call}}${HANDLER}`;
      // The semicolon goes, because one after a block would part an `if` from its `else`.
      done = end + (/^[ \t]*;/.exec(code.slice(end, end + 80))?.[0].length ?? 0);
    }
  }
  return edited + text.slice(done);
}

/** Finds the places outside all brackets at which a statement starts for certain. */
function* findStatementStarts(code: string): Generator<number> {
  const blanks = /\s*/y;
  const skipBlanks = (from: number): number => {
    blanks.lastIndex = from;
    return from + (blanks.exec(code)?.[0].length ?? 0);
  };
  let next = skipBlanks(0);
  yield next;
  let depth = 0;
  for (const { 0: sign, index } of code.matchAll(BRACKET_OR_BREAK)) {
    if ('([{'.includes(sign)) depth += 1;
    else if (')]}'.includes(sign)) depth -= 1;
    if (depth !== 0 || index < next || !';}\n'.includes(sign)) continue;
    next = skipBlanks(index + 1);
    const last = /[\w$]+$|\S$/.exec(code.slice(Math.max(0, index - 200), index + 1).trimEnd())?.[0] ?? '';
    if (/^[\w$;)\]}'"]/.test(last) && !KEYWORD.test(last)) yield next;
  }
}

/** Follows members, indexes and calls, and gives their end if they hold a call and the statement ends there. */
function findCallEnd(code: string, from: number): number | undefined {
  let at = from;
  let hasCall = false;
  for (;;) {
    MEMBER.lastIndex = at;
    if (MEMBER.test(code)) at = MEMBER.lastIndex;
    else if (code[at] === '(' || code[at] === '[') {
      hasCall ||= code[at] === '(';
      at = findBracketEnd(code, at);
    } else break;
  }
  END.lastIndex = at;
  return hasCall && at <= code.length && END.test(code) ? at : undefined;
}

function findBracketEnd(code: string, from: number): number {
  let depth = 0;
  for (let at = from; at < code.length; at += 1) {
    if ('([{'.includes(code[at] as string)) depth += 1;
    else if (')]}'.includes(code[at] as string) && --depth === 0) return at + 1;
  }
  return code.length + 1;
}
