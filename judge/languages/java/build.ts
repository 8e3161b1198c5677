import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { assertBuilt, type BuildContext, CompileError, OUTPUT_FOLDER, type ToolResult } from '../language.ts';
import { type JavaClass, readJavaClass } from './class-file.ts';

/** This file in the program pairs the name that javac saw for each source with the source's real path. */
export const RENAMED_SOURCES = 'sources.json';

const TREE = '.java';
const PUBLIC_TYPE =
  /[{}]|\bpublic\s+(?:(?:final|abstract|sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;

/** Compiles renamed copies, because javac needs each file named after its public class, in its package's folder. */
export async function compileJava(context: BuildContext, javac: readonly string[]): Promise<string> {
  const { entry } = context.source;
  const originals = new Map<string, string>();
  const others: string[] = [];
  for (const path of new Set([entry, ...context.texts.keys()])) {
    const text = context.texts.get(path) ?? '';
    const filed = pathForJavac(path, text);
    // An IDE's module-info.java would only stop the classes from running on their own.
    if (originals.has(filed) || (path !== entry && basename(path) === 'module-info.java')) continue;
    originals.set(filed, path);
    if (path !== entry && !/\bvoid\s+main\s*\(/.test(codeOf(text))) others.push(filed);
    mkdirSync(dirname(join(context.folder, filed)), { recursive: true });
    writeFileSync(join(context.folder, filed), text);
  }
  const [filedEntry = ''] = originals.keys();

  const compile = async (units: readonly string[]): Promise<ToolResult> => {
    const options = ['-encoding', 'UTF-8', '-proc:none', '-nowarn', '-sourcepath', TREE, '-d', OUTPUT_FOLDER];
    const { ok, output } = await context.run({ argv: [...javac, ...options, ...units] });
    return { ok, output: output.replace(/^\.java\/.+?\.java(?=:)/gm, (filed) => originals.get(filed) ?? filed) };
  };
  const alone = await compile([filedEntry]);
  const needsOthers = !alone.ok && others.length > 0 && alone.output.includes('cannot find symbol');
  assertBuilt(needsOthers ? await compile([filedEntry, ...others]) : alone);

  const output = join(context.folder, OUTPUT_FOLDER);
  const names = [...originals].map(([filed, path]) => [basename(filed), path]).reverse();
  writeFileSync(join(output, RENAMED_SOURCES), JSON.stringify(names));
  return findMainClass(output, basename(filedEntry), entry);
}

function pathForJavac(path: string, text: string): string {
  const code = codeOf(text);
  const packageName = /^\s*package\s+([\p{L}\p{N}_$.]+)\s*;/u.exec(code)?.[1] ?? '';
  const name = findPublicType(code) ?? basename(path).replace(/\.java$/i, '');
  return join(TREE, ...packageName.split('.'), `${name}.java`);
}

function findPublicType(code: string): string | undefined {
  let depth = 0;
  for (const [token, name] of code.matchAll(PUBLIC_TYPE)) {
    if (name === undefined) depth += token === '{' ? 1 : -1;
    else if (depth === 0) return name;
  }
  return undefined;
}

function findMainClass(output: string, sourceFile: string, entry: string): string {
  const rank = ({ name, sourceFile: file }: JavaClass): number => {
    const simpleName = name.split('.').at(-1);
    return 4 * Number(file === sourceFile) + 2 * Number(`${simpleName}.java` === file) + Number(simpleName === 'Main');
  };
  const [best] = readdirSync(output, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.class'))
    .sort()
    .map((path) => readJavaClass(readFileSync(join(output, path))))
    .filter(({ hasMain }) => hasMain)
    .sort((a, b) => rank(b) - rank(a));
  if (!best) throw new CompileError(`${entry}: no class has a method "public static void main(String[] args)"`);
  return best.name;
}
