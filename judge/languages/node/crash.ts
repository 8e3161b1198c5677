import { SourceMap } from 'node:module';
import { bytesOf } from '../../files/content.ts';
import { HINTS } from '../../messages/cases.ts';
import type { Measurement } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import type { CrashReport } from '../language.ts';
import { HARNESS_FILE } from './calls.ts';
import { BRIDGE_FOLDER, DRIVER_FOLDER } from './driver.ts';
import { createLocator, findOwnLine, type Locator, PLACE, withPlainNames } from './source-lines.ts';
import { SUITE_HARNESS } from './suite.ts';

const FRAME = /^ {4}at .*\n/gm;
/** Matches the place, the code and the caret that Node prints above an exception. A very long line has no caret. */
const QUOTED_LINE = /^(\S*\.[cm]js:\d+)\n.*\n[ \t]*\^*[ \t]*\n/gm;
/** Matches the code that a failed `assert` with no message quotes, before the frame that it stands in. */
const QUOTED_ASSERTION = /(?<=evaluated to a falsy value):\n\n(?: {2}(?! {2}at ).*\n)+\n(?=( {4}at .*))/g;
const UNSETTLED_AWAIT = 13;

/** Maps the stack to source lines after a crash. `--enable-source-maps` would slow every run. */
export function explainNodeCrash(raw: string, program: Program, { signal, exitCode }: Measurement): CrashReport {
  if (signal && /heap out of memory|Fatal (process|JavaScript) (OOM|out of memory)/i.test(raw)) {
    return { crash: { outOfHeap: true }, stderr: /^FATAL ERROR.*/m.exec(raw)?.[0] };
  }
  if (exitCode === UNSETTLED_AWAIT && program.main.endsWith('.mjs') && raw === '') {
    return { crash: { hint: HINTS.topLevelAwait() } };
  }
  const locate = locatorOf(program);
  const stderr = hideOthersCode(raw, locate).replace(PLACE, (place, line, column) => {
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
  const quotedPlace = raw.slice(0, start).match(PLACE)?.at(-1) ?? '';
  const location = findOwnLine(rest, locate) ?? findOwnLine(quotedPlace, locate);
  const outOfHeap = exception?.includes('Array buffer allocation failed');
  return { stderr, crash: { exception: exception && withPlainNames(exception), location, outOfHeap } };
}

function locatorOf({ files }: Program): Locator {
  const file = files['main.cjs.map'] ?? files['main.mjs.map'];
  return file ? createLocator(JSON.parse(bytesOf(file).toString()), SourceMap) : () => undefined;
}

/** Removes the frames and the quoted code of Node, of the harness and of a driver. */
function hideOthersCode(stderr: string, locate: Locator): string {
  const isHidden = (text: string): boolean => {
    const [place] = text.matchAll(PLACE);
    if (!place) return [HARNESS_FILE, SUITE_HARNESS].some((file) => text.includes(`${file}:`));
    const file = locate(place[1], place[2])?.file ?? '';
    return file.startsWith(DRIVER_FOLDER) || file.startsWith(BRIDGE_FOLDER);
  };
  return withPlainNames(stderr)
    .replace(QUOTED_LINE, (quote, place: string) => (isHidden(place) ? '' : quote))
    .replace(QUOTED_ASSERTION, (quote, frame: string) => (isHidden(frame) ? '\n' : quote))
    .replace(FRAME, (frame) => (/\bnode:/.test(frame) || isHidden(frame) ? '' : frame));
}
