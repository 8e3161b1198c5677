import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import type { BuildContext } from '../language.ts';
import { disableMainCalls, exposeTopLevel } from './top-level.ts';
import { guardTrials } from './trials.ts';

export const CONFIGURATION = /(^|\/)(package|[tj]sconfig)\.json$/;
const LEGACY_DECORATOR = /PropertyDescriptor|\bdescriptor\.value\b|\bpropertyKey\b|[(,]\s*@\w/;
const MAIN_TEST = /(?<![\w.$])(?:require\.main\b|module\.parent\b|import\.meta\.main\b|process\.argv\[1\])/g;

/** Prepares the copy for esbuild. It returns a link to the entry, as esbuild interprets `*` and `=` in a name. */
export function prepareSources({ folder, texts, source }: BuildContext, guardsTrials = false): string {
  for (const [path, text] of texts) {
    if (CONFIGURATION.test(path)) rmSync(join(folder, path));
    else if (path !== source.entry && !path.endsWith('.json'))
      writeFileSync(join(folder, path), disableMainTests(text));
  }
  if (source.callee || source.driver || source.suite) {
    const wanted = source.callee ? [source.callee.name, 'Solution'] : [];
    const text = disableMainTests(texts.get(source.entry) ?? '');
    const started = source.driver || source.suite ? disableMainCalls(text) : text;
    writeFileSync(join(folder, source.entry), exposeTopLevel(guardsTrials ? guardTrials(started) : started, wanted));
  }
  // This file stops esbuild from looking for a package.json above the folder.
  writeFileSync(join(folder, 'package.json'), '{}');
  const link = `./.entry${extname(source.entry)}`;
  symlinkSync(source.entry, join(folder, link));
  return link;
}

/** Undoes the edits of `prepareSources`, so that a message quotes the code as its author wrote it. */
export function restoreSources({ folder, texts }: BuildContext): void {
  for (const [path, text] of texts) if (!CONFIGURATION.test(path)) writeFileSync(join(folder, path), text);
}

/** A tsconfig.json gives only the source's aliases. Under these options, most code behaves as it did for its author. */
export function compilerOptionsFor({ texts, source }: BuildContext): { paths: object; [option: string]: unknown } {
  return {
    paths: Object.fromEntries(Object.entries(source.aliases ?? {}).map(([name, path]) => [name, [`./${path}`]])),
    // This lets a field's initialiser use the constructor's parameter properties.
    useDefineForClassFields: false,
    experimentalDecorators: [...texts.values()].some((text) => LEGACY_DECORATOR.test(codeOf(text, 'javascript'))),
  };
}

/** Makes an imported file's "am I the main file?" tests false. In a bundle they would be true in every file. */
export function disableMainTests(text: string): string {
  const code = codeOf(text, 'javascript');
  const knowsItsPath = /import\.meta\.(?!main\b)|__filename/.test(code);
  return text.replace(MAIN_TEST, (written, offset: number) => {
    if (!code.startsWith(written, offset)) return written;
    if (written.startsWith('process')) return knowsItsPath ? 'process.execPath' : written;
    return written.startsWith('import') ? 'false' : 'globalThis';
  });
}
