// Follows TeX far enough to know which text it would typeset: comments, conditions, macros and the document's bounds.
import { createBudget } from './budget.ts';

interface Macro {
  readonly arity: number;
  /** The default of the first argument, if that one is optional. */
  readonly fallback?: readonly string[];
  readonly body: readonly string[];
}

const TOKEN = new RegExp(
  [
    String.raw`\\begin\{(verbatim\*?|Verbatim|lstlisting|minted)\}[\s\S]*?(?:\\end\{\1\}|$)`,
    String.raw`\\verb\*?([^a-zA-Z\s*])[^\n]*?(?:\2|(?=\n)|$)`,
    String.raw`\\(?:url|href)\{[^{}\s]*\}`,
    String.raw`\\(?:begin|end) ?\{[\w*]+\}`,
    String.raw`%[^\n]*(?:\n(?![ \t]*\n))?|\\[a-zA-Z@]+|\\[\s\S]|#\d|\s+|[^\\%#{}[\]*\s]+|[\s\S]`,
  ].join('|'),
  'g',
);
const LITERAL = /^\\begin\{(?:verbatim\*?|Verbatim|lstlisting|minted)\}(?:\[[^\]\n]*\])?(?:\{\w+\})?\n?/;
const DEFINITION = /^\\((re)?newcommand|providecommand|DeclareRobustCommand|[gex]?def)$/;
/** These commands typeset nothing of their argument. */
const SILENT = /^\\([hv]?phantom|todo|index|typeout|message|wlog|hypersetup|documentclass|usepackage|@gobble)$/;
/** These start with "if", and have no \fi. */
const NO_CONDITION = /^\\if(f|thenelse|toggle|bool)$/;
const MOST_TOKENS = 2_000_000;

/** Returns prose and verbatim text in turn, starting with prose. */
export function splitTypeset(source: string): string[] {
  return new Typesetter(source).run();
}

class Typesetter {
  /** The tokens to come, with the next one last. */
  private readonly input: string[];
  private readonly spend = createBudget(MOST_TOKENS, 'Its macros expand without end, or to too much text.');
  private readonly macros = new Map<string, Macro>();
  private readonly conditions = new Map([['\\iftrue', true]]);
  private readonly excluded = new Set(['comment', 'filecontents', 'filecontents*', 'CCSXML']);
  private parts: string[] = [];
  private prose = '';
  private isAfterCommand = false;

  constructor(source: string) {
    const tokens = (source.match(TOKEN) ?? []).filter((token) => !token.startsWith('%'));
    this.input = tokens.map((token) => token.replace(/^\\(begin|end) /, '\\$1')).reverse();
  }

  run(): string[] {
    for (let token = this.input.pop(); token !== undefined; token = this.input.pop()) {
      if (token === '\\end{document}' || token === '\\endinput') break;
      if (token.startsWith('\\')) this.obey(token);
      else this.write(token);
    }
    return [...this.parts, this.prose];
  }

  private obey(token: string): void {
    const macro = this.macros.get(token);
    const environment = /^\\begin\{([\w*]+)\}$/.exec(token)?.[1] ?? '';
    const [, flag, value] = /^\\(\w+)(true|false)$/.exec(token) ?? [];
    if (this.excluded.has(environment)) this.readUntil(`\\end{${environment}}`);
    else if (macro) this.expand(macro);
    else if (environment === 'document') [this.parts, this.prose] = [[], ''];
    else if (LITERAL.test(token)) this.addLiteral(token);
    else if (DEFINITION.test(token)) this.defineMacro(token);
    else if (/^\\((re)?newenvironment|NewEnviron)$/.test(token)) this.defineEnvironment(token);
    else if (token === '\\excludecomment' || token === '\\excludeversion')
      this.excluded.add(this.readArgument().join(''));
    else if (token === '\\includecomment') this.excluded.delete(this.readArgument().join(''));
    else if (token === '\\newif') this.conditions.set(this.readArgument().join(''), false);
    else if (this.conditions.has(`\\if${flag}`)) this.conditions.set(`\\if${flag}`, value === 'true');
    else if (/^\\((toggle|bool)(true|false)|set(boolean|toggle|bool))$/.test(token)) this.setSwitch(token);
    else if (/^\\if(thenelse|toggle|bool)$/.test(token)) this.chooseArgument();
    else if (isCondition(token)) this.choose(token);
    else if (token === '\\else') this.skipBranch();
    else if (SILENT.test(token)) this.expand({ arity: 2, fallback: [], body: [] });
    else if (token !== '\\fi' && token !== '\\long') this.write(token);
  }

  /** A macro's text must not lengthen the name of the command before it. */
  private write(token: string): void {
    this.prose += this.isAfterCommand && /^[a-z]/i.test(token) ? ` ${token}` : token;
    this.isAfterCommand = /^\\[a-z]+$/i.test(token);
  }

  private setSwitch(command: string): void {
    const name = this.readArgument().join('');
    const value = command.startsWith('\\set') ? this.readArgument().join('') : command;
    this.conditions.set(`\\if${name}`, value.endsWith('true'));
  }

  private chooseArgument(): void {
    const name = this.readArgument()
      .join('')
      .replace(/^\\boolean\{(\w+)\}$/, '$1');
    this.expand({ arity: 2, body: [this.conditions.get(`\\if${name}`) ? '#1' : '#2'] });
  }

  private addLiteral(token: string): void {
    this.parts.push(this.prose, token.replace(LITERAL, '').replace(/\\end\{[\w*]+\}$/, ''));
    this.prose = '';
  }

  /** A condition that cannot be decided here counts as false, as a switch for showing solutions usually is. */
  private choose(token: string): void {
    if (!this.conditions.get(token)) this.skipBranch();
  }

  private skipBranch(): void {
    for (let depth = 0, token = this.input.pop(); token !== undefined; token = this.input.pop()) {
      if (isCondition(token)) depth++;
      else if (token === '\\fi' ? depth-- === 0 : token === '\\else' && depth === 0) return;
    }
  }

  private defineMacro(command: string): void {
    this.take('*');
    const name = this.readArgument().join('').trim();
    if (!command.endsWith('def')) {
      this.macros.set(name, { ...this.readParameters(), body: this.readArgument() });
      return;
    }
    const arity = this.readUntil('{').filter((token) => /^#\d/.test(token)).length;
    this.macros.set(name, { arity, body: this.readUntil('}') });
  }

  private defineEnvironment(command: string): void {
    const name = this.readArgument().join('');
    const parameters = this.readParameters();
    const body = this.readArgument();
    if (command === '\\NewEnviron') {
      if (!body.includes('\\BODY')) this.excluded.add(name);
      return;
    }
    if (body.some((token) => /^\\(comment|iffalse|setbox|begin\{comment\})$/.test(token))) this.excluded.add(name);
    this.macros.set(`\\begin{${name}}`, { ...parameters, body });
    this.macros.set(`\\end{${name}}`, { arity: 0, body: this.readArgument() });
  }

  private readParameters(): Omit<Macro, 'body'> {
    return { arity: Math.min(9, Number(this.readOption()?.join('')) || 0), fallback: this.readOption() };
  }

  private expand({ arity, fallback, body }: Macro): void {
    const values = Array.from({ length: arity }, (_, index) =>
      index === 0 && fallback ? (this.readOption() ?? fallback) : this.readArgument(),
    );
    for (const token of body.toReversed()) {
      this.spend();
      for (const one of (/^#\d/.test(token) ? (values[Number(token[1]) - 1] ?? []) : [token]).toReversed()) {
        this.spend(one.length);
        this.input.push(one);
      }
    }
  }

  private readArgument(): string[] {
    return this.take('{') ? this.readUntil('}') : this.input.splice(-1);
  }

  private readOption(): string[] | undefined {
    return this.take('[') ? this.readUntil(']') : undefined;
  }

  private take(token: string): boolean {
    while (this.input.at(-1)?.trim() === '') this.input.pop();
    return this.input.at(-1) === token && this.input.pop() !== undefined;
  }

  /** Takes the tokens before `end`, and drops `end`. Braces pair up, except in an environment that is left out. */
  private readUntil(end: string): string[] {
    const tokens: string[] = [];
    for (let depth = 0, token = this.input.pop(); token !== undefined; token = this.input.pop()) {
      if (token === end && (depth === 0 || end.length > 1)) break;
      if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
      tokens.push(token);
    }
    return tokens;
  }
}

function isCondition(token: string): boolean {
  return token.startsWith('\\if') && !NO_CONDITION.test(token);
}
