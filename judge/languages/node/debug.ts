import { readFileSync, writeFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type DebugPlan, type DebugTarget, findPort, LOOPBACK } from '../debugger.ts';
import { type MapPayload, pathOfSource } from './source-lines.ts';

const USUAL_PORT = 9229;
/** A function may be called many times, and only its first call stops. */
const STOP_ONCE = 'if (globalThis.judgeHasStopped ? false : (globalThis.judgeHasStopped = true)) debugger;';
const NO_STATEMENT = /^\s*(#!|\/[/*]|"[^"]*";$|$)/;

export async function debugNode(target: DebugTarget): Promise<DebugPlan> {
  const { program, folder, originals, argv, args } = target;
  const script = join(folder, 'main.mjs' in program.files ? 'main.mjs' : 'main.cjs');
  const map = JSON.parse(readFileSync(`${script}.map`, 'utf8')) as MapPayload;
  const lines = readFileSync(script, 'utf8').split('\n');
  addStop(lines, map, target);
  const sources = map.sources.map((url) => {
    const original = originals.get(pathOfSource(url));
    return original ? pathToFileURL(original).href : url;
  });
  const inline = Buffer.from(JSON.stringify({ ...map, sources })).toString('base64');
  writeFileSync(script, `${lines.join('\n')}\n//# sourceMappingURL=data:application/json;base64,${inline}\n`);
  const port = await findPort(USUAL_PORT);
  const [node = '', ...rest] = argv;
  return {
    advice: `Attach VS Code or chrome://inspect to ${LOOPBACK}:${port}. Ctrl-C ends the program.`,
    program: [node, `--inspect-wait=${LOOPBACK}:${port}`, '--enable-source-maps', ...rest, ...args],
  };
}

/** Stops in the called function if its body can be found, and otherwise at the entry's first line. It adds no line. */
function addStop(lines: string[], payload: MapPayload, { source }: DebugTarget): void {
  const map = new SourceMap(payload);
  const own = lines.flatMap((text, index) => {
    const found = map.findEntry(index, text.search(/\S/));
    const isOwn =
      'originalSource' in found && found.generatedLine === index && pathOfSource(found.originalSource) === source.entry;
    return isOwn && !NO_STATEMENT.test(text) ? [index] : [];
  });
  const name =
    source.callee?.kind === 'class' ? 'constructor' : source.callee?.name.replaceAll('_', '').replaceAll('$', '\\$');
  const head = new RegExp(
    `^\\s*(?:(?:async|function|var|let|const|static) )*${name}(?: = (?:async )?(?:function ?\\w*)?)?\\([^()]*\\)(?: =>)? \\{$`,
    'i',
  );
  const opening = name ? own.find((index) => head.test(lines[index]?.replaceAll('_', '') ?? '')) : undefined;
  const index = own.find((one) => one > (opening ?? -1)) ?? 0;
  const text = lines[index] ?? '';
  const indent = Math.max(0, text.search(/\S/));
  lines[index] = text.slice(0, indent) + STOP_ONCE + text.slice(indent);
  shiftColumns(payload, index, STOP_ONCE.length);
}

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Moves all but the first place of a line to the right, with a segment that repeats the first one's source. */
function shiftColumns(payload: { mappings: string }, line: number, columns: number): void {
  const groups = payload.mappings.split(';');
  // A number in a map is doubled, and written five bits at a time, the lowest first.
  const distance = `${DIGITS[32 + ((2 * columns) % 32)]}${DIGITS[Math.floor(columns / 16)]}`;
  groups[line] = groups[line]?.replace(/^[^,]+/, `$&,${distance}AAA`) ?? '';
  payload.mappings = groups.join(';');
}
