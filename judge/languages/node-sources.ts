import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { BuildSite } from './language.ts';

const CONFIGURATION = /(^|\/)(package|[tj]sconfig)\.json$/;
const LEGACY_DECORATOR = /PropertyDescriptor|\bdescriptor\.value\b|\bpropertyKey\b|[(,]\s*@\w/;

/** Readies the copy for esbuild, and gives a name for the entry in which esbuild finds no `*` or `=` to interpret. */
export function prepareSources({ folder, texts, source }: BuildSite): string {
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
export function compilerOptionsFor({ texts }: BuildSite): object {
  return {
    // Lets a field's initialiser use the constructor's parameter properties.
    useDefineForClassFields: false,
    experimentalDecorators: [...texts.values()].some((text) => LEGACY_DECORATOR.test(text)),
  };
}

/** In one bundle, every file would take itself for the main one. */
function asImported(text: string): string {
  const plain = text
    .replace(/(?<![\w.$])(require\.main|module\.parent)\b/g, 'globalThis')
    .replace(/\bimport\.meta\.main\b/g, 'false');
  return /import\.meta\.|__filename/.test(plain) ? plain.replaceAll('process.argv[1]', 'process.execPath') : plain;
}
