import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { withoutComments } from '../../files/code.ts';
import { bytesOf } from '../../files/content.ts';
import { type BuildContext, OUTPUT_FOLDER } from '../language.ts';
import { type MapPayload, pathOfSource } from './source-lines.ts';
import { CONFIGURATION } from './sources.ts';

const WORKER_MODULE = /['"`](node:)?worker_threads['"`]/;
const OWN_FOLDER = /__dirname|__filename|import\.meta\.(?!main\b)/;

/** Copies the scripts that a worker thread may load. A bundler misses them, as they are named only by a path. */
export function keepWorkerScripts({ folder, texts, source }: BuildContext): void {
  if (![...texts.values()].some((text) => WORKER_MODULE.test(withoutComments(text, 'javascript')))) return;
  for (const path of texts.keys()) {
    const name = relative(dirname(source.entry), path);
    if (!/\.[cm]?js$/.test(name) || name.startsWith('../') || path === source.entry) continue;
    cpSync(join(folder, path), join(folder, OUTPUT_FOLDER, name), { force: false });
  }
}

/** Copies the provided files, if the solution may open them by a path from its own folder. */
export function keepProvidedFiles({ folder, texts, source }: BuildContext): void {
  if (!source.provided || ![...texts.values()].some((text) => OWN_FOLDER.test(text))) return;
  for (const path of source.provided) {
    const copy = join(folder, OUTPUT_FOLDER, relative(dirname(source.entry), path));
    const file = source.files[path];
    if (!file || CONFIGURATION.test(path) || existsSync(copy)) continue;
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, bytesOf(file));
  }
}

/** Lists the sources that are not the student's in the source map, so that no crash is placed in them. */
export function markOthersSources({ folder, texts, source }: BuildContext, script: string): void {
  const path = join(folder, OUTPUT_FOLDER, `${script}.map`);
  const map = JSON.parse(readFileSync(path, 'utf8')) as MapPayload;
  const isOwn = (file: string): boolean => texts.has(file) && !source.provided?.includes(file);
  const ignoreList = map.sources.flatMap((url, index) => (isOwn(pathOfSource(url)) ? [] : [index]));
  writeFileSync(path, JSON.stringify({ ...map, ignoreList }));
}
