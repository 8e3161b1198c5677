import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import type { BuildContext } from '../language.ts';

const CONFIGURATION = /(^|\/)(package|[tj]sconfig)\.json$/;
const LEGACY_DECORATOR = /PropertyDescriptor|\bdescriptor\.value\b|\bpropertyKey\b|[(,]\s*@\w/;
const MAIN_TEST = /(?<![\w.$])(?:require\.main\b|module\.parent\b|import\.meta\.main\b|process\.argv\[1\])/g;

/** Readies the copy for esbuild, and gives a name for the entry in which esbuild finds no `*` or `=` to interpret. */
export function prepareSources({ folder, texts, source }: BuildContext): string {
  for (const [path, text] of texts) {
    if (CONFIGURATION.test(path)) rmSync(join(folder, path));
    else if (path !== source.entry && !path.endsWith('.json')) writeFileSync(join(folder, path), asImported(text));
  }
  // Ends esbuild's search for a package.json above the folder.
  writeFileSync(join(folder, 'package.json'), '{}');
  const link = `./.entry${extname(source.entry)}`;
  symlinkSync(source.entry, join(folder, link));
  return link;
}

/** With no tsconfig.json to go by, these are the choices under which the most code does what its author saw. */
export function compilerOptionsFor({ texts }: BuildContext): object {
  return {
    // Lets a field's initialiser use the constructor's parameter properties.
    useDefineForClassFields: false,
    experimentalDecorators: [...texts.values()].some((text) => LEGACY_DECORATOR.test(codeOf(text, 'javascript'))),
  };
}

/** In one bundle, every file would take itself for the main one. */
function asImported(text: string): string {
  const code = codeOf(text, 'javascript');
  const knowsItsPath = /import\.meta\.(?!main\b)|__filename/.test(code);
  return text.replace(MAIN_TEST, (written, offset: number) => {
    if (!code.startsWith(written, offset)) return written;
    if (written.startsWith('process')) return knowsItsPath ? 'process.execPath' : written;
    return written.startsWith('import') ? 'false' : 'globalThis';
  });
}
