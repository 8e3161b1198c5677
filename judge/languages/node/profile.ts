/// <reference path="../text.d.ts" />
import { SourceMap } from 'node:module';
import { bytesOf, contentOf } from '../../files/content.ts';
import { keyOf } from '../../files/hash.ts';
import type { HotLine } from '../../model/commands/profile.ts';
import { wallLimitMs } from '../../model/judge-run.ts';
import type { Limits, Program } from '../../model/problem.ts';
import profileMain from './harness/profile-main.cjs?text';
import { createLocator } from './source-lines.ts';

/** A profiled program writes this file in its working folder. */
export const PROFILE_FILE = '.judge-profile.json';
const PROFILER = 'judge-profile.cjs';
const SCRIPTS = ['main.cjs', 'main.mjs'];
const GARBAGE_COLLECTOR = '(garbage collector)';

/** A function in V8's tree of calls. */
interface CallNode {
  readonly id: number;
  readonly callFrame: { readonly functionName: string; readonly url: string };
  readonly hitCount?: number;
  readonly children?: readonly number[];
  readonly positionTicks?: readonly { readonly line: number; readonly ticks: number }[];
}

export interface SavedProfile {
  readonly stoppedFor: 'time' | 'memory' | 'output' | null;
  readonly nodes: readonly CallNode[];
}

type Place = Omit<HotLine, 'share'>;

/** The samples that fell on one line of the source, or in something that has only a name. */
export interface Samples {
  readonly where: Place | string;
  readonly count: number;
}

export function canProfile({ files }: Program): boolean {
  return SCRIPTS.some((script) => script in files && `${script}.map` in files);
}

/** Returns a program that runs this one under V8's profiler, and stops it at `limits` with its profile saved. */
export function withProfiler({ hash: _, ...program }: Program, limits: Limits): Program {
  const setup = { ...limits, wallMs: wallLimitMs(limits), main: program.main, file: PROFILE_FILE };
  const profiler = contentOf(`const setup = ${JSON.stringify(setup)};\n${profileMain}`);
  const parts = { ...program, main: PROFILER, files: { ...program.files, [PROFILER]: profiler } };
  return { hash: keyOf(parts), ...parts };
}

/** Places each sample. One place may be listed several times. */
export function placeSamples({ nodes }: SavedProfile, program: Program): Samples[] {
  const script = SCRIPTS.find((name) => name in program.files);
  const placeOf = createPlacer(program, script);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const found: Samples[] = [];
  // `callee` is the function of Node that the solution called, and `inScript` says that the nearest script is its own.
  const pending: { node?: CallNode; inScript: boolean; callee?: string }[] = [{ node: nodes[0], inScript: false }];
  for (const { node, ...caller } of pending) {
    if (!node || node.callFrame.functionName === '(idle)') continue;
    const { url, functionName } = node.callFrame;
    // A built-in function has no script, and V8 gives its samples the line that called it.
    const inScript = url === '' ? caller.inScript : url.endsWith(`/${script}`);
    const callee = (caller.inScript && nameNodeCall(url, functionName)) || caller.callee;
    const ticks = inScript ? (node.positionTicks ?? []) : [];
    const name = functionName === GARBAGE_COLLECTOR ? 'garbage collection' : callee;
    const other = name ?? 'start-up and other work of Node';
    let unplaced = node.hitCount ?? 0;
    for (const { line, ticks: count } of ticks) {
      found.push({ where: placeOf(line) ?? other, count });
      unplaced -= count;
    }
    if (unplaced > 0) found.push({ where: other, count: unplaced });
    for (const id of node.children ?? []) pending.push({ node: byId.get(id), inScript, callee });
  }
  return found;
}

function nameNodeCall(url: string, functionName: string): string | undefined {
  if (functionName === 'consoleCall' || url.startsWith('node:internal/console/')) return 'printing with console';
  if (!url.startsWith('node:')) return undefined;
  if (url.includes('/modules/')) return 'loading modules';
  return `${functionName || 'a function'} of ${url}`;
}

/** V8 counts by the translated line, into which esbuild may have joined several lines of one statement. */
function createPlacer({ files }: Program, script = ''): (line: number) => Place | undefined {
  const read = (name: string): string => bytesOf(files[name] ?? contentOf('')).toString();
  const locate = createLocator(JSON.parse(read(`${script}.map`)), SourceMap);
  const texts = read(script).split('\n');
  return (line) => {
    const text = texts[line - 1] ?? '';
    const start = text.search(/\S/) + 1;
    const columns = [start, Math.ceil((start + text.length) / 2), text.length];
    const [first, middle, last] = columns.map((column) => locate(String(line), String(column)));
    if (!middle) return undefined;
    const lines = [first, middle, last].flatMap((one) => (one?.file === middle.file ? one.line : []));
    return { file: middle.file, line: middle.line, span: [Math.min(...lines), Math.max(...lines)] };
  };
}
