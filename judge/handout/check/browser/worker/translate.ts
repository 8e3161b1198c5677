// Turns a file into a function, with the meaning that languages/node/build.ts gives it.
import { transform } from 'sucrase';
import { codeOf } from '../../../../files/code.ts';
import type { BuiltIns, Dialect, SourceFile } from '../../data.ts';
import { refuse } from '../node/refuse.ts';
import { dialectOf, isJavaScript, refuseUnread } from './dialect.ts';

/** The names that a file's code gets. */
export interface Scope {
  readonly require: (name: string) => unknown;
  readonly module: { exports: unknown };
  readonly exports: unknown;
  readonly __filename: string;
  readonly __dirname: string;
  readonly judgeMeta: object;
  readonly judgeCaught: (thrown: unknown) => void;
}

export interface Translation {
  /** Runs the file. With a top-level `await`, it returns a promise. */
  readonly run: (scope: Scope) => unknown;
  readonly awaits: boolean;
}

const STRICT = '"use strict";';
const REWRITTEN = /(?<![\w$.])(?:import\.meta\b|catch\s*(?:\(\s*([\w$]+)\s*(?::\s*\w+\s*)?\)\s*)?\{)/g;
/** Sucrase drops a namespace without a word. */
const NAMESPACE = /(?<![\w$.]|declare\s+)(?:namespace|module)[ \t]+[\w$.]+\s*\{/;
const NAMES = '{ require, module, exports, __filename, __dirname, judgeMeta, judgeCaught }';
/** A stack names the solution's own code so. Its first line is the file's first. */
const OWN_CODE = 'judge-solution';

// biome-ignore lint/security/noGlobalEval: running the solution is the worker's job.
export const evaluate = eval;

export function translate(file: Required<SourceFile>, isEntry: boolean, node: BuiltIns): Translation {
  const text = file.text.replace(/^#!/, '//');
  const code = codeOf(text, 'javascript');
  if (NAMESPACE.test(code)) refuse('feature', 'namespace');
  const rewritten = text.replace(REWRITTEN, (written, name: string | undefined, offset: number) => {
    if (code[offset] !== written[0]) return written;
    if (written.startsWith('import')) return 'judgeMeta';
    // A solution's own `catch` must not hide that the browser's stack was too small.
    return name
      ? `${written}judgeCaught(${name});`
      : `catch (judgeThrown) ${written.slice(5)}judgeCaught(judgeThrown);`;
  });
  try {
    const body = toCommonJs(rewritten, dialectOf(file)).replace(STRICT, '');
    if (!isJavaScript(body, node.edition) && isJavaScript(body, 'latest')) refuse('newer', node.version);
    const compile = (kind: string, isStrict: boolean): Translation['run'] => {
      const inner = `${kind} () {${isStrict ? STRICT : ''}${body}\n}`;
      return evaluate(`(${NAMES}) => (${inner}).call(exports)\n//# sourceURL=${isEntry ? OWN_CODE : 'provided'}`);
    };
    // Only a file that needs to be an ES module is strict without asking for it.
    const codeStart = /^\s*/.exec(code)?.[0].length;
    const isStrict = /^['"]use strict['"]/.test(text.slice(codeStart)) || /import\.meta(?!\.main)/.test(code);
    try {
      return { run: compile('function', isStrict), awaits: false };
    } catch {
      return { run: compile('async function', true), awaits: true };
    }
  } catch (error) {
    return refuseUnread(text, String(error));
  }
}

function toCommonJs(text: string, dialect: Dialect): string {
  const asJavaScript = (): string => transform(text, { transforms: ['imports'], disableESTransforms: true }).code;
  if (dialect === 'javascript') return asJavaScript();
  return transform(text, { transforms: ['typescript', 'imports'] }).code;
}

/** Finds the innermost line of the solution's own file on a stack. */
export function findOwnLine(stack: string): number | undefined {
  const line = new RegExp(`${OWN_CODE}:(\\d+)`).exec(stack)?.[1];
  return line === undefined ? undefined : Number(line);
}
