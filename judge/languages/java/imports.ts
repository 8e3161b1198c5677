import { codeOf } from '../../files/code.ts';
import type { Import, ImportRules } from '../../model/settings.ts';
import { pathsOfDottedName } from '../imports.ts';

const NAME = /[\p{L}\p{N}_$]+(?:\.[\p{L}\p{N}_$]+)*/gu;
const DECLARED = /(?<!\.)\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;
const PACKAGE = /^\s*package\s+([\p{L}\p{N}_$.]+)\s*;/u;
const WHOLE_PACKAGE = /\bimport\s+(?!javax?\.)([\p{L}\p{N}_$.]+)\.\*/gu;
/** Each word is looked for in each package that is imported whole, so their number needs a bound. */
const MOST_WHOLE_PACKAGES = 64;

export const JAVA_IMPORTS: ImportRules = {
  style: 'classes',
  declaredIn: (text) => classesIn(codeOf(text)),
  importsIn(text) {
    const code = codeOf(text);
    const declared = new Set(classesIn(code));
    const names = [...new Set(code.match(NAME))];
    const words = [...new Set(names.flatMap((name) => name.split('.')))].filter((word) => !declared.has(word));
    const root = '../'.repeat(packageFoldersOf(code).length);
    const whole = [...new Set([...code.matchAll(WHOLE_PACKAGE)].map(([, name = '']) => name.replaceAll('.', '/')))];
    const folders = [...(root ? ['.'] : []), ...whole.slice(0, MOST_WHOLE_PACKAGES).map((folder) => root + folder)];
    const inPackages = (name: string, stems: readonly string[]): Import => {
      return { name, start: 'file', paths: stems.map((stem) => `${stem}.java`), isWide: true };
    };
    return [
      ...words.map((name): Import => ({ name, start: 'file', paths: [], units: [`${name}.java`] })),
      ...words.map((name) =>
        inPackages(
          name,
          folders.map((folder) => `${folder}/${name}`),
        ),
      ),
      ...names.map((name) =>
        inPackages(
          name,
          pathsOfDottedName(name)
            .slice(1)
            .map((stem) => root + stem),
        ),
      ),
    ];
  },
};

/** The folders that the `package` line of some code names. */
export function packageFoldersOf(code: string): string[] {
  return PACKAGE.exec(code)?.[1]?.split('.') ?? [];
}

function classesIn(code: string): string[] {
  return [...code.matchAll(DECLARED)].map(([, name = '']) => name);
}
