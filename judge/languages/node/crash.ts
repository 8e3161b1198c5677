import { SourceMap } from 'node:module';
import { bytesOf } from '../../files/content.ts';
import type { Measurement, SourceLine } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import type { CrashReport } from '../language.ts';

const PLACE = /(?:file:\/\/)?main\.[cm]js:(\d+)(?::(\d+))?/g;
const NODE_FRAME = /^ {4}at (?=.*\bnode:).*\n/gm;
const UNSETTLED_AWAIT = 13;
const END_OF_LINE = 1e6;

/** Maps the stack to source lines after a crash. `--enable-source-maps` would slow every run. */
export function explainNodeCrash(raw: string, program: Program, { signal, exitCode }: Measurement): CrashReport {
  if (signal && /heap out of memory|Fatal (process|JavaScript) (OOM|out of memory)/i.test(raw)) {
    return { crash: { outOfHeap: true }, stderr: /^FATAL ERROR.*/m.exec(raw)?.[0] };
  }
  if (exitCode === UNSETTLED_AWAIT && program.main.endsWith('.mjs') && raw === '') {
    return { crash: { hint: 'A top-level await never ended: does it wait for more input than there is?' } };
  }
  const locate = createLocator(program);
  const stderr = raw.replace(NODE_FRAME, '').replace(PLACE, (place, line, column) => {
    const found = locate(line, column);
    return found ? `${found.file}:${found.line}` : place;
  });
  if (!/^Node\.js v\d.*\n*$/m.test(raw)) return { crash: {}, stderr };

  // Node prints the throwing line under its place, a caret, the exception, and then the stack.
  const caret = [...raw.matchAll(/^[ \t]*\^+[ \t]*$/gm)].at(-1);
  const start = caret ? caret.index + caret[0].length : 0;
  const rest = raw.slice(start).trimStart();
  // JSON.parse may print its text with no caret.
  const exception = (caret ? undefined : /^\w*Error\b.*/m.exec(rest)?.[0]) ?? /^(?!Node\.js v).+/.exec(rest)?.[0];
  const place = [...rest.matchAll(PLACE)][0] ?? [...raw.slice(0, start).matchAll(PLACE)].at(-1);
  const location = place && locate(place[1], place[2]);
  return { stderr, crash: { exception, location, outOfHeap: exception?.includes('Array buffer allocation failed') } };
}

function createLocator({ files, main }: Program): (line?: string, column?: string) => SourceLine | undefined {
  const file = files[`${main}.map`];
  const map = file && new SourceMap(JSON.parse(bytesOf(file).toString()));
  return (line, column) => {
    const found = map?.findEntry(Number(line) - 1, Number(column ?? END_OF_LINE) - 1);
    if (!found || !('originalSource' in found)) return undefined;
    return { file: decodeURIComponent(found.originalSource).replace(/^\.\.\//, ''), line: found.originalLine + 1 };
  };
}
